import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { blankOf, MAX_NAME_BYTES, namesIn, selectedIn, tidyName, type Manifest } from "@ostrakon/protocol";
import { Alert } from "../../ui/focus.js";
import { Field } from "../../ui/form.js";
import type { ContestProps } from "../screens/props.js";
import { SelectionScreen } from "../screens/selection.js";
import { answerIn } from "../state.js";
import { isolated, words } from "./words.js";
import { findProblem, type NameProblem } from "./written-names.js";

/** Keeps what is typed from the browser's memory of forms, and from services that check or complete text. */
const PRIVATE = { autocomplete: "off", autocorrect: false, spellcheck: false, writingsuggestions: "false" } as object;

function explain(manifest: Manifest, problem: NameProblem): string {
  if (problem.is === "too-long") return words.tooLong({ count: problem.excess });
  return problem.is === "listed" ? words.listed({ option: isolated(manifest, problem.option.name) }) : words.repeated;
}

/** A selection with fields for names. A field that holds a name is a choice, and needs no tick. */
export function WriteInScreen(props: ContestProps): JSX.Element {
  const { booth, manifest, contests, at } = props;
  const contest = contests[at];
  const { writeIns = 0, choose } = contest;
  const answer = answerIn(booth.state, contest);
  const ticked = selectedIn(answer).filter((id) => id !== blankOf(contest)?.id);
  const written = namesIn(answer).length;
  /** The fields as they were typed. The answer has their tidy forms, without the empty ones. */
  const typed = useSignal(Array.from({ length: writeIns }, (_, line) => namesIn(answer).at(line) ?? ""));
  const fields = typed.value;
  const problems = useMemo(
    () => fields.map(tidyName).map((name, line, names) => findProblem(contest, name, names.slice(0, line))),
    [contest, fields],
  );
  const refused = useSignal<{ readonly line: number } | undefined>(undefined);
  const wereCleared = useSignal(false);
  // A tick that stands alone has taken the names' place, and a field must never show a name that does not count.
  useLayoutEffect(() => {
    wereCleared.value = written === 0 && typed.peek().some(tidyName);
    if (wereCleared.peek()) typed.value = typed.peek().map(() => "");
  }, [written, typed, wereCleared]);
  // With one choice, a name replaces the tick as another tick would.
  const isFull = choose.max > 1 && ticked.length + written >= choose.max;

  function write(line: number, text: string, options = selectedIn(answer)): void {
    typed.value = fields.map((each, i) => (i === line ? text : each));
    refused.value = undefined;
    const names = typed.value.map(tidyName).filter(Boolean);
    const kept =
      names.length === 0 ? options : choose.max === 1 ? [] : options.filter((id) => id !== blankOf(contest)?.id);
    booth.dispatch({ type: "choose", contest: contest.id, answer: { options: kept, names } });
  }

  function mayLeave(): boolean {
    const line = problems.findIndex(Boolean);
    refused.value = line < 0 ? undefined : { line };
    return line < 0;
  }

  function field(text: string, line: number): JSX.Element {
    const [id, problem] = [`written-${line}`, problems[line]];
    const [noteId, isLocked] = [`${id}-note`, isFull && !tidyName(text)];
    const listed = problem?.is === "listed" && !problem.option.blank ? problem.option : undefined;
    return (
      <div key={line}>
        <Field
          {...PRIVATE}
          id={id}
          label={writeIns === 1 ? words.onlyName : words.nthName({ nth: line + 1 })}
          hint={isLocked ? words.noChoiceLeft : undefined}
          invalid={problem !== undefined}
          alertId={noteId}
          type="text"
          dir={text ? "auto" : undefined}
          autocapitalize="words"
          readOnly={isLocked}
          value={text}
          onInput={({ currentTarget }) => {
            write(line, currentTarget.value);
          }}
        />
        <div aria-live="polite">
          {problem &&
            (refused.value?.line === line ? (
              <Alert id={noteId} occurrence={refused.value}>
                {explain(manifest, problem)}
              </Alert>
            ) : (
              <p id={noteId} class="notice problem">
                {explain(manifest, problem)}
              </p>
            ))}
        </div>
        {listed && (
          <button
            type="button"
            onClick={() => {
              // This button is about to go, and would take the focus with it.
              document.getElementById(id)?.focus();
              write(line, "", [...new Set([...ticked, listed.id])]);
            }}
          >
            {words.tickInstead({ option: isolated(manifest, listed.name) })}
          </button>
        )}
      </div>
    );
  }

  return (
    <SelectionScreen
      {...props}
      mayLeave={mayLeave}
      tooMany={written > 0 ? words.tooManyWithNames({ max: choose.max }) : undefined}
    >
      <fieldset class="write-ins" aria-describedby="write-in-hint write-in-length">
        <legend>
          <h2>{words.writeIn({ count: writeIns })}</h2>
        </legend>
        <p id="write-in-hint" class="soft small">
          {choose.max === 1 ? words.nameIsTheChoice : words.nameIsAChoice} {words.namesPublished} {words.stayAnonymous}
        </p>
        {fields.map(field)}
        <p id="write-in-length" class="soft small">
          {words.nameLength({ count: MAX_NAME_BYTES })}
        </p>
        <p class="unseen" role="status">
          {wereCleared.value && words.namesCleared}
        </p>
      </fieldset>
    </SelectionScreen>
  );
}
