import type { ElectionState } from "../board/state.js";
import { awaitedIn } from "./steps.js";

const ROLL_CALL_MS = 60 * 24 * 3_600_000;

export const isRecent = (presence: string, now: string): boolean =>
  Date.parse(now) - Date.parse(presence) <= ROLL_CALL_MS;

/** The guardians who have confirmed the key, and have not loaded it for 60 days. They may have lost it since. */
export const absentGuardians = ({ presences }: ElectionState, now: string): number[] =>
  [...presences].flatMap(([guardian, time]) => (isRecent(time, now) ? [] : guardian)).sort((a, b) => a - b);

/** The guardians whose turn it is. */
export function awaitedGuardians(state: ElectionState, now: string): number[] {
  const { phase, tally, guardians, guardianKeys, shares, confirmed, attested } = state;
  const everyone = guardians.map((_, i) => i + 1);
  if (phase === "closed") return tally ? tally.awaited() : awaitedIn(everyone, [attested]);
  if (phase !== "setup") return [];
  const inCeremony = awaitedIn(everyone, [guardianKeys, shares, confirmed]);
  return inCeremony.length > 0 ? inCeremony : absentGuardians(state, now);
}
