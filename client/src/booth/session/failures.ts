import { KernelUnavailableError } from "@ostrakon/crypto-lib";
import { Refusal, type Manifest } from "@ostrakon/protocol";
import { UnavailableError, type Refused } from "@ostrakon/transport";
import type { Failure, ProblemCode } from "./api.js";

/** The refusals that a voter can act on. Any other means that booth and box disagree. */
const SHOWN_TO_VOTERS: readonly ProblemCode[] = [
  "not-open",
  "closed",
  "unknown-credential",
  "too-many-votes",
  "superseded",
  "already-sent",
  "revoked-certificate",
];

export function failureOfRefusal({ reason }: Refused, { format }: Manifest): Failure {
  if (reason === "too-many-votes" && format !== 1) return { problem: "too-soon" };
  if (reason === "wrong-confirmation-code") return { problem: "bad-confirmation-code" };
  if (reason === "clock-wrong") return { problem: "box-down" };
  return { problem: SHOWN_TO_VOTERS.find((problem) => problem === reason) ?? "refused" };
}

/** What a foreseen error means to the voter. `ifUnanswered` is the problem if a server gave no usable answer. */
export function failureOfError(error: unknown, ifUnanswered: ProblemCode = "unreachable"): Failure {
  if (error instanceof UnavailableError) return { problem: ifUnanswered };
  if (error instanceof KernelUnavailableError) return { problem: "kernel-unavailable" };
  if (error instanceof Refusal) return { problem: "wrong-election" };
  throw error;
}
