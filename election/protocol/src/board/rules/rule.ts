import type { Election } from "../../election.js";
import { demand } from "../../refusal.js";
import type { ElectionState, Phase } from "../state.js";
import type { Step } from "../step.js";

/**
 * The quick checks of one kind of message, at the box's `time`. It refuses by throwing, and changes nothing. `bodyJson`
 * is the whole body of a ballot that came without its content.
 */
export type Rule = (state: ElectionState, body: unknown, time: string, bodyJson?: string) => Step;

export function demandPhase({ phase }: ElectionState, ...allowed: Phase[]): void {
  demand(allowed.includes(phase), "out-of-turn", `This message has no place while the election's phase is "${phase}".`);
}

export function electionOf({ election }: ElectionState): Election {
  demand(election, "out-of-turn", "Not every guardian has published a key.");
  return election;
}
