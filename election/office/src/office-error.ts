import { describe, ProblemError, type ZonedTime } from "@ostrakon/intl";
import { en, type Messages, type Problem } from "@ostrakon/locales/office";
import type { Manifest, Receipt } from "@ostrakon/protocol";
import { toProblem, type CodeAndParams } from "@ostrakon/protocol/encoding";
import { outageOf, StorageError } from "@ostrakon/server-kit/database";
import { UnavailableError, type Outcome } from "@ostrakon/transport";
import { describeInputProblem } from "./file-problem-words.js";
import type { InputProblem } from "./file-problem.js";

type Code = Exclude<keyof Messages, "tasks">;

/** A failure or a warning. locales/en/office.yaml has a sentence for each code that is not about the officer's input. */
export type OfficeProblem = Problem<Code> | InputProblem;

export type ProblemArguments = CodeAndParams<Problem<Code>>;

export const problemOf = toProblem<Problem<Code>>;

const isOwn = (problem: OfficeProblem): problem is Problem<Code> => problem.code in en;

/** The problem in English. A problem with input gets the full stop that it lacks in a list of a file's lines. */
export const describeProblem = (problem: OfficeProblem): string =>
  isOwn(problem) ? describe(en, problem) : describeInputProblem(problem).replace(/(?<![.?])$/, ".");

/** The officer's step cannot be taken. The message is the problem in English. */
export class OfficeError extends ProblemError<OfficeProblem> {
  override readonly name = "OfficeError";

  constructor(...cause: ProblemArguments | [InputProblem]) {
    super(typeof cause[0] === "string" ? problemOf(...cause) : cause[0]);
    this.message = describeProblem(this.problem);
  }
}

export const hasCode = (error: unknown, ...codes: OfficeProblem["code"][]): error is OfficeError =>
  error instanceof OfficeError && codes.includes(error.problem.code);

/** Gives a code to a failure of a server or of the office's database, and leaves any other error as it is. */
export function withCode(error: unknown): unknown {
  if (error instanceof UnavailableError) return new OfficeError("server-unavailable", { detail: error.message });
  const storage = error instanceof StorageError ? error : outageOf(error);
  return storage ? new OfficeError("storage-failed", { detail: storage.message }) : error;
}

/** An instant as a problem's param, to be read in the election's time zone. */
export const zoned = ({ timezone }: Pick<Manifest, "timezone">, instant: string): ZonedTime => ({
  instant,
  timeZone: timezone,
});

/** Returns the receipt, or throws the box's refusal. */
export function demandAccepted(outcome: Outcome): Receipt {
  if (!outcome.accepted) throw new OfficeError("box-refused", { reason: outcome.reason, detail: outcome.detail });
  return outcome.receipt;
}
