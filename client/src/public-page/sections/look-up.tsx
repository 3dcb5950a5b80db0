import type { JSX } from "preact";
import { describe } from "@ostrakon/intl";
import { en as fateWords } from "@ostrakon/locales/fates";
import { en } from "@ostrakon/locales/public";
import type { Manifest } from "@ostrakon/protocol";
import { isKept } from "@ostrakon/protocol/verification";
import { Facts } from "../../ui/facts.js";
import { Field, Form } from "../../ui/form.js";
import { Hash } from "../../ui/hash.js";
import type { FoundBallot } from "../look-up.js";
import { Card, FileButton, StatementBox, Time, type Fact, type SectionProps } from "./parts.js";

const words = en.lookUp;

function Found({ fate, verified, manifest }: FoundBallot & { manifest: Manifest }): JSX.Element {
  const { standing, tracker, position, time, replacedAt, annulledAt } = fate;
  // Signatures alone do not show that a ballot counts, since one that the box has dropped still has them.
  const { headline, detail } = standing === "counts" && !verified ? words.countsUnverified : fateWords[standing];
  const tone =
    standing === "counts" && verified ? "good" : isKept(fate) || standing === "other-election" ? "plain" : "bad";
  const basis = verified ? words.fromRecord : isKept(fate) && words.fromBox;
  const facts: Fact[] = [[words.tracker, <Hash hash={tracker} />]];
  if (time) facts.push([words.stored, <Time manifest={manifest} instant={time} />]);
  if (position !== undefined) facts.push([words.entry, position]);
  if (replacedAt !== undefined) facts.push([words.replacedBy, replacedAt]);
  if (annulledAt !== undefined) facts.push([words.annulledBy, annulledAt]);
  return (
    <StatementBox tone={tone} headline={headline} details={[detail]}>
      <Facts facts={facts} />
      {basis && <p class="soft small">{basis}</p>}
    </StatementBox>
  );
}

export function BallotLookUp({ page: { lookUp }, shown }: SectionProps): JSX.Element | null {
  if (shown.report.phase === "setup") return null;
  const answer = lookUp.answer.value;
  return (
    <Card id="look-up" title={words.title} only="screen">
      <Form onSubmit={() => lookUp.byTracker()}>
        <Field
          id="tracker"
          label={words.tracker}
          hint={words.hint}
          class="code"
          type="text"
          autocomplete="off"
          autocapitalize="none"
          spellcheck={false}
          value={lookUp.typed.value}
          onInput={({ currentTarget }) => (lookUp.typed.value = currentTarget.value)}
        />
        <div class="actions">
          <button type="submit">{words.submit}</button>
          <FileButton label={words.chooseReceipt} onFile={(file) => lookUp.byReceipt(file)} />
        </div>
      </Form>
      <div role="status">
        {answer?.state === "searching" && <p class="soft">{words.searching}</p>}
        {answer?.state === "failed" && (
          <StatementBox tone="plain" headline={describe(en, answer.problem)} details={[]} />
        )}
        {answer?.state === "found" && <Found {...answer} manifest={shown.manifest} />}
      </div>
    </Card>
  );
}
