/** Puts the standing into sentences. No other part of the booth says whether a vote counts. */
import { standingOf, type Standing } from "./knowledge.js";
import { isBusy, type State } from "./state.js";

/** The page has a sentence for each. */
export type Statement =
  | "not-cast"
  | "unconfirmed"
  | "counts"
  | "earlier-counts"
  | "replaced"
  | "choices-not-cast"
  | "none-counts"
  | "never-confirmed"
  | "too-late"
  | "choices-too-late"
  | "sending"
  | "maybe-cast"
  | "ballot-absent"
  | "confirmation-absent"
  | "asking";

/** Undefined until the booth knows who the voter is. */
export const standingIn = ({ knowledge, overview }: State): Standing | undefined =>
  knowledge && overview && standingOf(knowledge, overview);

export function statementsOf(state: State): Statement[] {
  const { screen, knowledge, overview } = state;
  const standing = standingIn(state);
  if (!standing || !knowledge) return [];
  if (standing.is === "unknown") {
    if (isBusy(state) && screen.name !== "sign-in" && standing.sent) return ["sending"];
    if (!standing.sent) return ["asking"];
    return [standing.isAbsent ? `${standing.sent}-absent` : "maybe-cast"];
  }
  const { latest, own, changed } = knowledge;
  const hasUncast = latest ? changed === true || latest !== own : ["review", "challenge"].includes(screen.name);
  const isClosed = overview?.voting === "closed";
  if (standing.is === "none") {
    if (!isClosed) return [standing.isUnconfirmed && screen.name === "sign-in" ? "unconfirmed" : "not-cast"];
    return [standing.isUnconfirmed ? "never-confirmed" : hasUncast ? "too-late" : "none-counts"];
  }
  // With return codes a voter has one ballot.
  const isOver = isClosed || overview?.manifest.codeService !== undefined;
  const mayVoteAgain = !isOver && screen.name !== "receipt";
  const vote = standing.is === "replaced" ? "replaced" : hasUncast || mayVoteAgain ? "earlier-counts" : "counts";
  if (!hasUncast) return [vote];
  return [vote, isOver ? "choices-too-late" : "choices-not-cast"];
}
