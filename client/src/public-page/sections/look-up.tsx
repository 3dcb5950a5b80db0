import type { JSX } from "preact";
import { en as fateWords } from "@ostrakon/locales/fates";
import { isKept } from "@ostrakon/protocol";
import { Facts } from "../../ui/facts.js";
import { Field, Form } from "../../ui/form.js";
import { Hash } from "../../ui/hash.js";
import type { Answer } from "../look-up.js";
import type { Shown } from "../watch.js";
import { Card, FileButton, Finding, Time, type SectionProps } from "./parts.js";

const ON_THE_BOXS_WORD = {
  headline: "The ballot box says that the ballot counts.",
  detail: "It has signed for it, and shows no later ballot in its place.",
};

function Found({
  answer: { fate, verified },
  shown,
}: {
  answer: Extract<Answer, { state: "found" }>;
  shown: Shown;
}): JSX.Element {
  const { standing, tracker, position, time, replacedAt } = fate;
  // A ballot that the box has dropped still has its signatures.
  const { headline, detail } = standing === "counts" && !verified ? ON_THE_BOXS_WORD : fateWords[standing];
  const tone =
    standing === "counts" && verified ? "good" : isKept(fate) || standing === "other-election" ? "plain" : "bad";
  const basis = verified
    ? "Checked against the record that this browser verified."
    : isKept(fate) &&
      "This browser has checked the entry's signatures. To check that the board holds it, verify the election after the close.";
  return (
    <Finding tone={tone} headline={headline} details={[detail]}>
      <Facts
        facts={[
          ["Tracker", <Hash key="tracker" hash={tracker} />],
          ...(time ? [["Stored", <Time key="time" manifest={shown.manifest} instant={time} />] as const] : []),
          ...(position === undefined ? [] : [["Entry", position] as const]),
          ...(replacedAt === undefined ? [] : [["Replaced by entry", replacedAt] as const]),
        ]}
      />
      {basis && <p class="soft small">{basis}</p>}
    </Finding>
  );
}

export function BallotLookUp({ page: { lookUp }, shown }: SectionProps): JSX.Element | null {
  if (shown.report.phase === "setup") return null;
  const answer = lookUp.answer.value;
  return (
    <Card id="look-up" title="Find your ballot" only="screen">
      <Form onSubmit={() => lookUp.byTracker()}>
        <Field
          id="tracker"
          label="Tracker"
          hint="It is on your receipt, and does not show how you voted."
          class="code"
          type="text"
          autocomplete="off"
          autocapitalize="none"
          spellcheck={false}
          value={lookUp.typed.value}
          onInput={({ currentTarget }) => (lookUp.typed.value = currentTarget.value)}
        />
        <div class="actions">
          <button type="submit">Look up</button>
          <FileButton label="Check a saved receipt" onFile={(file) => lookUp.byReceipt(file)} />
        </div>
      </Form>
      <div role="status">
        {answer?.state === "searching" && <p class="soft">Looking…</p>}
        {answer?.state === "failed" && <Finding tone="plain" headline={answer.message} details={[]} />}
        {answer?.state === "found" && <Found answer={answer} shown={shown} />}
      </div>
    </Card>
  );
}
