/** All that a guardian is told is data. The command and the page word it from locales/en/guardian.yaml. */
import { ProblemError } from "@ostrakon/intl";
import type { Messages, Problem } from "@ostrakon/locales/guardian";
import { Refusal } from "@ostrakon/protocol";
import { UnavailableError } from "@ostrakon/transport";

/** A failure, a warning, a task or a piece of news. */
export type Notice = Problem<Exclude<keyof Messages, "terms" | "headlines" | "steps" | "standings">>;

/** A row of a table. Its code has a term under `terms`, and a value at the top of the catalogue. */
export type Fact = Problem<keyof Messages["terms"]>;

export type OnTask = (task: Notice, done: number, total: number) => void;

/** The guardian's input, its files or the ballot box cannot be used. */
export class GuardianError extends ProblemError<Notice> {
  override readonly name = "GuardianError";
}

/** The ballot box or another guardian has done something wrong, which everybody should hear of. */
export class FailedCheckError extends GuardianError {}

export function check(
  condition: unknown,
  code: Extract<Notice, { params: Record<string, never> }>["code"],
): asserts condition {
  if (!condition) throw new FailedCheckError({ code, params: {} } as Notice);
}

/** Gives the failures of the protocol and the transport the guardian's shape too. Any other error is thrown again. */
export function asGuardianError(error: unknown): GuardianError {
  if (error instanceof GuardianError) return error;
  if (error instanceof Refusal)
    return new FailedCheckError({ code: "board-refused", params: { detail: error.message } });
  if (error instanceof UnavailableError)
    return new GuardianError({ code: "box-unavailable", params: { detail: error.message } });
  throw error;
}
