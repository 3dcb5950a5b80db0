import { useSignal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Answer } from "@ostrakon/protocol";
import { Alert, Heading } from "../../ui/focus.js";
import { Form } from "../../ui/form.js";
import { Translated } from "../../ui/translated.js";
import { answerIn, isAnswered } from "../state.js";
import { voteStatusIn } from "../statements.js";
import { words } from "../words.js";
import { Consent } from "./consent.js";
import type { ContestProps } from "./props.js";
import { ReceiptCard } from "./receipt.js";
import { ProblemAlert, VoteStatusNotice } from "./status.js";
import { StepBar } from "./step-bar.js";

interface ContestFormProps extends ContestProps {
  readonly rule: string;
  /** How much is chosen so far. */
  readonly count: string;
  /** Keeps a voter from going on with an unfinished answer. */
  readonly tooFew?: string;
  /** Is asked first, and says itself what is wrong. */
  readonly mayLeave?: () => boolean;
  readonly children: ComponentChildren;
}

/** All of a contest's screen but the inputs, which are its `children`. */
export function ContestForm(props: ContestFormProps): JSX.Element {
  const { booth, manifest, contests, at, rule, count, tooFew, mayLeave, children } = props;
  const contest = contests[at];
  const answer = answerIn(booth.state, contest);
  /** A new object for each occurrence, so that a repeated alert takes the focus again. */
  const refused = useSignal<{ readonly answer: Answer } | undefined>(undefined);
  const status = voteStatusIn(booth.state);
  const consent = booth.consent.value;
  /** Once the voter is choosing, the consent question would move the rows, so it waits for the next screen. */
  const mayAsk = useRef(true);
  const firstAnswer = useRef(answer);
  if (!consent && answer !== firstAnswer.current) mayAsk.current = false;

  function submit(): void {
    if (mayLeave?.() === false) return;
    if (isAnswered(booth.state, contest)) booth.dispatch({ type: "proceed" });
    else refused.value = { answer };
  }

  return (
    <Form onSubmit={submit}>
      <StepBar step={at + 1} contests={contests} />
      <ProblemAlert booth={booth} />
      {at === 0 && status && status.is !== "none" && (
        <>
          <VoteStatusNotice booth={booth}>{"vote" in status && words.mayReplace}</VoteStatusNotice>
          {!booth.state.hasReviewed && <ReceiptCard booth={booth} manifest={manifest} />}
        </>
      )}
      {consent && mayAsk.current && <Consent answer={consent} focusNext="h1" />}
      <fieldset aria-describedby="rule">
        <legend>
          <Heading>
            <Translated manifest={manifest} text={contest.title} />
          </Heading>
        </legend>
        {contest.description && (
          <p class="prose">
            <Translated manifest={manifest} text={contest.description} />
          </p>
        )}
        <p id="rule" class="soft">
          {rule}
        </p>
        {children}
      </fieldset>
      <div class="dock">
        {refused.value?.answer === answer && <Alert occurrence={refused.value}>{tooFew}</Alert>}
        <div class="actions">
          <button type="submit" class="main">
            {words.next}
          </button>
          {at > 0 && (
            <button type="button" class="plain" onClick={booth.on({ type: "go", place: at - 1 })}>
              {words.back}
            </button>
          )}
          <span class="count" role="status">
            {count}
          </span>
        </div>
      </div>
    </Form>
  );
}
