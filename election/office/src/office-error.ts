import { describe, ProblemError, type ZonedTime } from "@ostrakon/intl";
import { en as merge, type Problem as MergeProblem } from "@ostrakon/locales/merge";
import { en as office, type Messages, type Problem } from "@ostrakon/locales/office";
import { en as revocations, type Problem as RevocationProblem } from "@ostrakon/locales/revocations";
import { en as upkeep, type Problem as UpkeepProblem } from "@ostrakon/locales/upkeep";
import type { Manifest, Receipt } from "@ostrakon/protocol";
import { toProblem, type CodeAndParams } from "@ostrakon/protocol/encoding";
import { outageOf, StorageError } from "@ostrakon/server-kit/database";
import { UnavailableError, type Outcome } from "@ostrakon/transport";
import { describeInputProblem } from "./file-problem-words.js";
import type { InputProblem } from "./file-problem.js";

type OwnProblem = Problem<Exclude<keyof Messages, "tasks">> | MergeProblem | RevocationProblem | UpkeepProblem;

const en = { ...office, ...merge, ...revocations, ...upkeep };

/** A failure or a warning. A code that is not about the officer's input has its sentence in one of those catalogues. */
export type OfficeProblem = OwnProblem | InputProblem;

export type ProblemArguments = CodeAndParams<OwnProblem>;

export const problemOf = toProblem<OwnProblem>;

const isOwn = (problem: OfficeProblem): problem is OwnProblem => problem.code in en;

/** The problem in English. A problem with input gets the full stop that it lacks in a list of a file's lines. */
export const describeProblem = (problem: OfficeProblem): string =>
  isOwn(problem) ? describe(en, problem) : describeInputProblem(problem).replace(/(?<![.?])$/, ".");

/** The officer's step cannot be taken. The message is the problem in English. */
export class OfficeError extends ProblemError<OfficeProblem> {
  override readonly name = "OfficeError";

  constructor(...cause: ProblemArguments | [OfficeProblem]) {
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
