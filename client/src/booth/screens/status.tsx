/** What has gone wrong, and whether a vote counts. A screen has both parts, and they never say the same thing twice. */
import type { ComponentChildren, JSX } from "preact";
import { Alert } from "../../ui/focus.js";
import type { Booth } from "../booth.js";
import type { ProblemCode } from "../session/api.js";
import type { State } from "../state.js";
import { statementsOf } from "../statements.js";
import { words } from "../words.js";

/** These mark the code's field as invalid. After any other problem, such as a lost connection, that would mislead. */
const CODE_PROBLEMS: readonly ProblemCode[] = [
  "wrong-length",
  "wrong-character",
  "mistyped",
  "unknown-credential",
  "bad-confirmation-code",
];

export const hasWrongCode = ({ failure }: State): boolean => !!failure && CODE_PROBLEMS.includes(failure.problem);

/** This alert stands above the news, and not by the button, since the voter reads on from it. */
export const hasNews = ({ failure }: State): boolean => failure?.problem === "news";

/** The alert takes the focus, so it must also say whether the vote counts, unless the voter has only mistyped. */
const isInAlert = (state: State): boolean => !!state.failure && !hasWrongCode(state);

export const describeVoteStatus = (state: State): string =>
  statementsOf(state)
    .map((statement) => words.statements[statement])
    .join(" ");

export function ProblemAlert({ booth: { state } }: { booth: Booth }): JSX.Element | undefined {
  const { failure, overview } = state;
  const offersSheet = failure?.problem === "no-codes" && overview?.manifest.format !== 1;
  return (
    failure && (
      <Alert occurrence={failure}>
        {words.problems[failure.problem]} {offersSheet && `${words.newSheet} `}
        {isInAlert(state) && describeVoteStatus(state)}
      </Alert>
    )
  );
}

interface VoteStatusNoticeProps {
  readonly booth: Booth;
  /** What to do next. */
  readonly children?: ComponentChildren;
}

export function VoteStatusNotice({ booth: { state }, children }: VoteStatusNoticeProps): JSX.Element | null {
  const text = isInAlert(state) ? "" : describeVoteStatus(state);
  const isGood = text !== "" && statementsOf(state).includes("counts");
  return text || children ? (
    <p class={isGood ? "notice good" : "notice"} aria-live="polite">
      {text && <strong>{text}</strong>} {children}
    </p>
  ) : null;
}
