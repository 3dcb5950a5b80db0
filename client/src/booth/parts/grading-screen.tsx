import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { gradesIn, type Contest } from "@ostrakon/protocol";
import type { Option } from "../../ui/options.js";
import { translate, Translated } from "../../ui/translated.js";
import { withdrawnFrom } from "../news.js";
import { ContestForm } from "../screens/contest-form.js";
import type { ContestProps, ScreenProps } from "../screens/props.js";
import { answerIn } from "../state.js";
import { fullNameOf, OptionText } from "./option-text.js";
import { isolated, words } from "./words.js";

/** Grades with no longer names than this, such as numbers, stand side by side. */
const SHORT_GRADE = 3;

interface GradesProps extends ScreenProps {
  readonly contest: Contest;
  readonly option: Option;
  readonly given?: number;
  readonly isWithdrawn: boolean;
}

function Grades({ booth, manifest, contest, option, given, isWithdrawn }: GradesProps): JSX.Element {
  const { id, description, reopen } = option;
  const { grades = [] } = contest;
  const areShort = grades.every((name) => translate(manifest, name).length <= SHORT_GRADE);
  const aboutId = (description ?? reopen) && `about-${id}`;

  function give(grade?: number): void {
    const all = new Map(gradesIn(answerIn(booth.state, contest)));
    if (grade === undefined) all.delete(id);
    else all.set(id, grade);
    booth.dispatch({ type: "choose", contest: contest.id, answer: { grades: Object.fromEntries(all) } });
  }

  return (
    <fieldset class="graded" aria-describedby={aboutId}>
      <legend>
        <h2>
          <OptionText manifest={manifest} option={option} isWithdrawn={isWithdrawn} />
        </h2>
      </legend>
      {aboutId && (
        <p id={aboutId} class="prose soft small">
          {description && <Translated manifest={manifest} text={description} />} {reopen && words.reopen}
        </p>
      )}
      <div class={areShort ? "grades short" : "grades"}>
        {grades.map((name, grade) => (
          <label key={grade} class="option">
            <input
              type="radio"
              name={`grade-${id}`}
              checked={grade === given}
              onChange={() => {
                give(grade);
              }}
            />
            <Translated manifest={manifest} text={name} />
          </label>
        ))}
      </div>
      {/* Its room is kept while it is hidden, so that a tap moves no row. */}
      <button
        type="button"
        class={given === undefined ? "plain idle" : "plain"}
        onClick={({ currentTarget }) => {
          // This button is about to go, and would take the focus with it.
          currentTarget.parentElement?.querySelector<HTMLElement>("input:checked")?.focus({ preventScroll: true });
          give(undefined);
        }}
      >
        {words.clearGrade}
        <span class="unseen">: {fullNameOf(manifest, option)}</span>
      </button>
    </fieldset>
  );
}

/** Preact skips an element that it is given again, so a tap redraws one option's grades and not those of hundreds. */
function CachedGrades({ booth, manifest, contest, option, given, isWithdrawn }: GradesProps): JSX.Element {
  return useMemo(
    () => <Grades {...{ booth, manifest, contest, option, given, isWithdrawn }} />,
    [booth, manifest, contest, option, given, isWithdrawn],
  );
}

/** Asks for a grade for each option. */
export function GradingScreen(props: ContestProps): JSX.Element {
  const { booth, manifest, contests, at } = props;
  const contest = contests[at];
  const { options, grades = [], method } = contest;
  const [given, withdrawn] = [gradesIn(answerIn(booth.state, contest)), withdrawnFrom(booth.state, contest)];
  const [lowest, highest] = [0, grades.length - 1].map((grade) => isolated(manifest, grades[grade]));
  return (
    <ContestForm
      {...props}
      rule={`${words.gradeHint({ lowest, highest })} ${words.ungraded({ lowest })}`}
      count={words.graded({ count: given.size, max: options.length })}
    >
      <p class="soft small">{method === "total" ? words.total : words.majorityJudgment}</p>
      {options.map((option) => (
        <CachedGrades
          key={option.id}
          {...{ booth, manifest, contest, option }}
          given={given.get(option.id)}
          isWithdrawn={withdrawn.includes(option)}
        />
      ))}
    </ContestForm>
  );
}
