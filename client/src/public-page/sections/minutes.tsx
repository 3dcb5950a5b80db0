/** The sections that only the printed minutes have. The rest of the minutes is the page itself, in its print style. */
import type { JSX } from "preact";
import { en } from "@ostrakon/locales/public";
import { fillSlot, SLOT } from "../../ui/slot.js";
import { statementOf } from "../verification/statement.js";
import { Card, StatementBox, Time, type SectionProps } from "./parts.js";

const words = en.minutes;

export function Signatures({ page, shown: { manifest, report } }: SectionProps): JSX.Element {
  const verdict = page.verification.verdict.value;
  const exposed = page.lookUp.exposed.value;
  const statement = verdict && statementOf(verdict, report, exposed);
  const signers = [words.placeAndDate, words.office, ...report.guardians.map(({ name }) => name)];
  return (
    <>
      <Card id="verified" title={words.verification} only="paper">
        {statement ? (
          <StatementBox {...statement}>
            <p class="soft">
              {fillSlot(words.checkedOn({ time: SLOT }), <Time manifest={manifest} instant={verdict.finished} />)}
            </p>
          </StatementBox>
        ) : (
          <p>
            {words.notVerified} {exposed && en.verify.exposed}
          </p>
        )}
      </Card>
      <Card id="signatures" title={words.signatures} only="paper">
        <ul class="signatures">
          {signers.map((signer, i) => (
            <li key={i}>
              <bdi>{signer}</bdi>
              {i > 1 && <span class="soft"> {words.guardian}</span>}
            </li>
          ))}
        </ul>
      </Card>
    </>
  );
}
