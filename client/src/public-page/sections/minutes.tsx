/** What only the printed page has. The rest of the minutes is the page itself, under its print style. */
import type { JSX } from "preact";
import { statementOf } from "../verification/statement.js";
import { Card, Finding, Time, type SectionProps } from "./parts.js";

export function Signatures({ page, shown: { manifest, report } }: SectionProps): JSX.Element {
  const verdict = page.verification.verdict.value;
  const exposed = page.lookUp.exposed.value;
  const statement = verdict && statementOf(verdict, report, exposed);
  const signers = ["Place and date", "For the election's office", ...report.guardians.map(({ name }) => name)];
  return (
    <>
      <Card id="verified" title="Verification" only="paper">
        {statement ? (
          <Finding {...statement}>
            <p class="soft">
              Checked on <Time manifest={manifest} instant={verdict.finished} />, by this device&apos;s clock.
            </p>
          </Finding>
        ) : (
          <p>
            The browser that printed these minutes has NOT verified the record. They repeat what the ballot box reports.
            {exposed && " A receipt that the ballot box signed contradicts its board."}
          </p>
        )}
      </Card>
      <Card id="signatures" title="Signatures" only="paper">
        <ul class="signatures">
          {signers.map((signer, i) => (
            <li key={i}>
              <bdi>{signer}</bdi>
              {i > 1 && <span class="soft"> (guardian)</span>}
            </li>
          ))}
        </ul>
      </Card>
    </>
  );
}
