/** What has gone wrong, and whether a vote counts. A screen has both parts, and they never say the same thing twice. */
import type { ComponentChildren, JSX } from "preact";
import { Alert } from "../../ui/focus.js";
import type { Booth } from "../booth.js";
import type { Problem } from "../session/api.js";
import type { State } from "../state.js";
import { statementsOf } from "../statements.js";
import { words } from "../words.js";

/** After any other problem, such as a lost connection, a field marked as wrong would mislead. */
const FAULTS_OF_A_CODE: readonly Problem[] = [
  "wrong-length",
  "wrong-character",
  "mistyped",
  "unknown-credential",
  "bad-confirmation-code",
];

export const hasWrongCode = ({ failure }: State): boolean => !!failure && FAULTS_OF_A_CODE.includes(failure.problem);

/** The alert takes the focus, so it is there that a voter who is worried must hear about the vote. */
const isInAlert = (state: State): boolean => !!state.failure && !hasWrongCode(state);

export const standingInWords = (state: State): string =>
  statementsOf(state)
    .map((statement) => words.statements[statement])
    .join(" ");

export function ProblemAlert({ booth: { state } }: { booth: Booth }): JSX.Element | undefined {
  const { failure } = state;
  return (
    failure && (
      <Alert occurrence={failure}>
        {words.problems[failure.problem]} {isInAlert(state) && standingInWords(state)}
      </Alert>
    )
  );
}

interface StandingNoticeProps {
  readonly booth: Booth;
  /** What to do next. */
  readonly children?: ComponentChildren;
}

export function StandingNotice({ booth: { state }, children }: StandingNoticeProps): JSX.Element | null {
  const text = isInAlert(state) ? "" : standingInWords(state);
  const isGood = text !== "" && statementsOf(state).includes("counts");
  return text || children ? (
    <p class={isGood ? "notice good" : "notice"} aria-live="polite">
      {text && <strong>{text}</strong>} {children}
    </p>
  ) : null;
}
