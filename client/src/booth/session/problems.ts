import { KernelUnavailableError } from "@ostrakon/crypto-lib";
import { Refusal } from "@ostrakon/protocol";
import { UnavailableError, type Refused } from "@ostrakon/transport";
import type { Failure, Problem } from "./api.js";

/** The refusals that a voter can act on. Any other means that booth and box disagree. */
const TOLD_AS_THEY_ARE: readonly Problem[] = [
  "not-open",
  "closed",
  "unknown-credential",
  "too-many-votes",
  "superseded",
  "already-sent",
];

export function problemIn({ reason }: Refused): Failure {
  if (reason === "wrong-confirmation-code") return { problem: "bad-confirmation-code" };
  if (reason === "clock-wrong") return { problem: "box-down" };
  return { problem: TOLD_AS_THEY_ARE.find((problem) => problem === reason) ?? "refused" };
}

/** What a foreseen error means to the voter. `silence` is the problem if a server gave no usable answer. */
export function problemOf(error: unknown, silence: Problem = "unreachable"): Failure {
  if (error instanceof UnavailableError) return { problem: silence };
  if (error instanceof KernelUnavailableError) return { problem: "kernel-unavailable" };
  if (error instanceof Refusal) return { problem: "wrong-election" };
  throw error;
}
