/** What a guardian has done in one election, and what they will be called back for. */
import type { ElectionState } from "@ostrakon/protocol";
import type { Notice } from "../messages.js";
import { isOver } from "./progress.js";

/** The catalogue names each step under `steps`, and each standing under `standings`. */
export interface GuardianStep {
  readonly step: "join" | "make-key" | "attest" | "decrypt";
  readonly standing: "done" | "to-come" | "not-needed";
}

function hasDecrypted({ tally, phase }: ElectionState, own: number): boolean {
  if (tally?.decrypters) return tally.decrypters().includes(own);
  return phase === "counted" && tally?.quorum?.includes(own) === true;
}

export function stepsOf(state: ElectionState, own: number): GuardianStep[] {
  const done = {
    join: true,
    "make-key": state.confirmed.has(own),
    attest: state.attested.has(own),
    decrypt: hasDecrypted(state, own),
  };
  return (Object.keys(done) as GuardianStep["step"][]).map((step) => ({
    step,
    standing: done[step] ? "done" : isOver(state.phase) ? "not-needed" : "to-come",
  }));
}

/** For a guardian who has done all that is their turn. `now` is the time by the ballot box's clock. */
export function outlookOf(state: ElectionState, own: number, now: string): Notice {
  const { phase, setup, guardians, confirmed } = state;
  const { manifest } = setup;
  const zoned = (instant: string) => ({ instant, timeZone: manifest.timezone });
  if (isOver(phase)) {
    if (manifest.format === 1 || !confirmed.has(own)) return { code: "delete-key", params: {} };
    const { expires } = manifest.team;
    return { code: now < expires ? "keep-key-for-term" : "delete-key-after-term", params: { expires: zoned(expires) } };
  }
  if (!confirmed.has(own)) return { code: "back-for-key", params: { isAppointed: guardians.length > 0 } };
  if (phase !== "closed") return { code: "back-after-close", params: { closes: zoned(state.closes) } };
  const writeIns = state.tally?.writeIns;
  if (hasDecrypted(state, own) || writeIns?.unmerged)
    return { code: writeIns?.mayFollow ? "back-for-write-ins" : "not-needed-again", params: {} };
  return { code: manifest.format === 1 ? "back-for-round" : "back-to-decrypt", params: {} };
}
