import type { ElectionState } from "../board/state.js";
import { awaitedIn } from "./steps.js";

/** The guardians whose turn it is. Until a round begins, that is all who have not signed the closed board. */
export function awaitedGuardians(state: ElectionState): number[] {
  const { phase, tally, guardians, guardianKeys, shares, confirmed, attested } = state;
  if (phase === "closed" && tally) return tally.awaited();
  const steps = phase === "setup" ? [guardianKeys, shares, confirmed] : phase === "closed" ? [attested] : [];
  return awaitedIn(
    guardians.map((_, i) => i + 1),
    steps,
  );
}
