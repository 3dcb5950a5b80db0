/** Chooses the sentences that describe the vote's status. No other part of the booth says whether a vote counts. */
import type { Messages } from "@ostrakon/locales/booth";
import { traitsOf } from "@ostrakon/protocol";
import { voteStatusOf, type VoteStatus } from "./knowledge.js";
import { isBusy, type State } from "./state.js";

export type Statement = keyof Messages["statements"];

/** Undefined until the booth knows who the voter is. */
export const voteStatusIn = ({ knowledge, overview }: State): VoteStatus | undefined =>
  knowledge && overview && voteStatusOf(knowledge, overview);

export function statementsOf(state: State): Statement[] {
  const { screen, knowledge, overview } = state;
  const status = voteStatusIn(state);
  if (overview?.cancellation) return ["cancelled"];
  if (!status || !knowledge) return [];
  if (status.is === "unknown") {
    if (isBusy(state) && !["sign-in", "review"].includes(screen.name) && status.sent) return ["sending"];
    if (!status.sent) return ["asking"];
    return [status.isAbsent ? `${status.sent}-absent` : "maybe-cast"];
  }
  if (state.failure?.problem === "finalisation-refused") return ["disputed"];
  const { latest, own, changed } = knowledge;
  const isReviewing = ["review", "challenge"].includes(screen.name);
  const hasUncast = latest ? changed === true || latest !== own : isReviewing;
  const isClosed = overview?.voting === "closed";
  if (status.is === "annulled") {
    if (isClosed) return hasUncast ? ["annulled", "choices-too-late"] : ["annulled"];
    return ["annulled", isReviewing ? "not-cast" : "may-vote-again"];
  }
  if (status.is === "none") {
    if (!isClosed) return [status.isUnconfirmed && screen.name === "sign-in" ? "unconfirmed" : "not-cast"];
    return [status.isUnconfirmed ? "never-confirmed" : hasUncast ? "too-late" : "none-counts"];
  }
  // With return codes a voter has one ballot.
  const isOver = isClosed || (overview !== undefined && traitsOf(overview.manifest).hasReturnCodes);
  const mayVoteAgain = !isOver && screen.name !== "receipt";
  const vote = status.is === "replaced" ? "replaced" : hasUncast || mayVoteAgain ? "earlier-counts" : "counts";
  if (!hasUncast) return [vote];
  return [vote, isOver ? "choices-too-late" : "choices-not-cast"];
}
