import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { blankOf, contestKindOf, type Contest } from "@ostrakon/protocol";
import { Alert, Heading } from "../../ui/focus.js";
import { Form } from "../../ui/form.js";
import { translate, Translated } from "../../ui/translated.js";
import { withdrawnFrom } from "../news.js";
import { chosenIn } from "../state.js";
import { voteStatusIn } from "../statements.js";
import { words } from "../words.js";
import { Consent } from "./consent.js";
import { OptionList } from "./option-list.js";
import type { BallotProps } from "./props.js";
import { StepBar } from "./step-bar.js";
import { ReceiptCard } from "./receipt.js";
import { ProblemAlert, VoteStatusNotice } from "./status.js";

const isApproval = (contest: Contest): boolean => contestKindOf(contest).widget === "approve";

function ruleOf(contest: Contest): string {
  const { min, max } = contest.choose;
  if (max === 1) return min === 1 || blankOf(contest) ? words.chooseOne : words.chooseOneOrNone;
  if (isApproval(contest) && min <= 1) return words.chooseApproved;
  if (min === max) return words.chooseExactly({ count: max });
  return min === 0 ? words.chooseUpTo({ max }) : words.chooseBetween({ min, max });
}

function countOf(contest: Contest, chosen: readonly string[]): string {
  if (chosen.some((id) => id === blankOf(contest)?.id)) return words.chosenBlank;
  const tally = { count: chosen.length, max: contest.choose.max };
  return isApproval(contest) ? words.chosen(tally) : words.chosenOf(tally);
}

/** Asks for a set of options. */
export function SelectionScreen({ booth, manifest, contests, at }: BallotProps & { at: number }): JSX.Element {
  const contest = contests[at];
  const { min, max } = contest.choose;
  const chosen = chosenIn(booth.state, contest);
  const blank = blankOf(contest);
  /** Both hold a new object for each occurrence, so that a repeated alert takes the focus again. */
  const tooFew = useSignal<object | undefined>(undefined);
  const refused = useSignal<{ readonly option: string } | undefined>(undefined);
  const status = voteStatusIn(booth.state);
  const consent = booth.consent.value;
  /** Once the voter is choosing, the consent question would move the rows, so it waits for the next screen. */
  const mayAsk = useRef(true);

  function toggle(option: string, wanted: boolean): boolean {
    if (!booth.consent.value) mayAsk.current = false;
    const isAlone = max === 1 || option === blank?.id;
    const others = isAlone ? [] : chosenIn(booth.state, contest).filter((id) => id !== option && id !== blank?.id);
    const allowed = !wanted || others.length < max;
    tooFew.value = undefined;
    refused.value = allowed ? undefined : { option };
    if (allowed)
      booth.dispatch({ type: "choose", contest: contest.id, options: wanted ? [...others, option] : others });
    return allowed;
  }

  function submit(): void {
    if (!contestKindOf(contest).isValid(contest, chosen)) tooFew.value = {};
    else booth.dispatch({ type: "proceed" });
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
          {ruleOf(contest)}
        </p>
        <OptionList
          manifest={manifest}
          contest={contest}
          chosen={chosen}
          withdrawn={withdrawnFrom(booth.state, contest)}
          refused={refused}
          toggle={toggle}
        />
        {max === 1 && min === 0 && chosen.length > 0 && (
          <button
            type="button"
            class="plain"
            onClick={({ currentTarget }) => {
              // This button is about to go, and would take the focus with it.
              currentTarget.form?.querySelector<HTMLElement>("input:checked")?.focus({ preventScroll: true });
              toggle(chosen[0], false);
            }}
          >
            {words.clear}
          </button>
        )}
      </fieldset>
      <div class="dock">
        {tooFew.value && (
          <Alert occurrence={tooFew.value}>
            {blank
              ? words.tooFewOrBlank({ min, blank: `\u2068${translate(manifest, blank.name)}\u2069` })
              : words.tooFew({ min })}
          </Alert>
        )}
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
            {countOf(contest, chosen)}
          </span>
        </div>
      </div>
    </Form>
  );
}
