import type { Engine } from "@ostrakon/crypto-lib";
import type { Election } from "../../election.js";
import { demand } from "../../refusal.js";
import type { Target } from "../../schemes/scheme.js";
import type { ElectionState, Link, Phase } from "../state.js";

/** What a rule's proofs are checked with. */
export interface Tools {
  readonly engine: Engine;
  /** What is to be decrypted, computed from the closed board. */
  targets(): Promise<readonly Target[]>;
}

/** A message that fits the state. It may go on the board once its proofs hold. */
export interface Step {
  /** The costly checks, which refuse by throwing. A ballot's do not read the state, so they can run beside others. */
  prove?(tools: Tools): Promise<void>;
  apply(entry: Link): void;
}

/** The quick checks of one kind of message, at the box's `time`. It refuses by throwing, and changes nothing. */
export type Rule = (state: ElectionState, body: unknown, time: string) => Step;

export function demandPhase({ phase }: ElectionState, ...allowed: Phase[]): void {
  demand(allowed.includes(phase), "out-of-turn", `This message has no place while the election's phase is "${phase}".`);
}

export function electionOf({ election }: ElectionState): Election {
  demand(election, "out-of-turn", "Not every guardian has published a key.");
  return election;
}

export function demandUnspoken(guardian: number, spoken: { has(guardian: number): boolean }): void {
  demand(!spoken.has(guardian), "duplicate", `Guardian ${guardian} has sent this kind of message already.`);
}
