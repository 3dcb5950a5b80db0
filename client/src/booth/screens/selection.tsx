import type { ComponentChildren, JSX } from "preact";
import {
  blankOf,
  contestKindOf,
  countChoices,
  namesIn,
  selectedIn,
  type Answer,
  type Contest,
} from "@ostrakon/protocol";
import { translate } from "../../ui/translated.js";
import { answerIn, chosenIn } from "../state.js";
import { words } from "../words.js";
import { ContestForm } from "./contest-form.js";
import { OptionList } from "./option-list.js";
import type { ContestProps } from "./props.js";

const isApproval = (contest: Contest): boolean => contestKindOf(contest).widget === "approve";

function ruleOf(contest: Contest): string {
  const { min, max } = contest.choose;
  if (max === 1) return min === 1 || blankOf(contest) ? words.chooseOne : words.chooseOneOrNone;
  if (isApproval(contest) && min <= 1) return words.chooseApproved;
  if (min === max) return words.chooseExactly({ count: max });
  return min === 0 ? words.chooseUpTo({ max }) : words.chooseBetween({ min, max });
}

function countOf(contest: Contest, answer: Answer): string {
  if (selectedIn(answer).some((id) => id === blankOf(contest)?.id)) return words.chosenBlank;
  const tally = { count: countChoices(answer), max: contest.choose.max };
  return isApproval(contest) ? words.chosen(tally) : words.chosenOf(tally);
}

/** These are for a contest with write-ins. */
interface SelectionProps extends ContestProps {
  readonly children?: ComponentChildren;
  readonly mayLeave?: () => boolean;
  readonly tooMany?: string;
}

/** Asks for a set of options. */
export function SelectionScreen({ children, tooMany, ...props }: SelectionProps): JSX.Element {
  const { booth, manifest, contests, at } = props;
  const contest = contests[at];
  const { min, max } = contest.choose;
  const chosen = chosenIn(booth.state, contest);
  const blank = blankOf(contest);

  function toggle(option: string, wanted: boolean): boolean {
    const kept = max === 1 || option === blank?.id ? [] : answerIn(booth.state, contest);
    const [others, names] = [selectedIn(kept).filter((id) => id !== option && id !== blank?.id), namesIn(kept)];
    if (wanted && others.length + names.length >= max) return false;
    const options = wanted ? [...others, option] : others;
    booth.dispatch({ type: "choose", contest: contest.id, answer: contest.writeIns ? { options, names } : options });
    return true;
  }

  return (
    <ContestForm
      {...props}
      rule={ruleOf(contest)}
      count={countOf(contest, answerIn(booth.state, contest))}
      tooFew={
        blank
          ? words.tooFewOrBlank({ min, blank: `\u2068${translate(manifest, blank.name)}\u2069` })
          : words.tooFew({ min })
      }
    >
      <OptionList {...props} contest={contest} toggle={toggle} tooMany={tooMany ?? words.tooMany({ max })}>
        {children}
      </OptionList>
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
    </ContestForm>
  );
}
