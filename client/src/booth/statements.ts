/** Puts the standing into sentences. No other part of the booth says whether a vote counts. */
import type { Messages } from "@ostrakon/locales/booth";
import { standingOf, type Standing } from "./knowledge.js";
import { isBusy, type State } from "./state.js";

export type Statement = keyof Messages["statements"];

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
