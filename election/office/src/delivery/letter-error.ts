import { ProblemError } from "@ostrakon/intl";
import type { Problem } from "@ostrakon/locales/letter-problems";

/** No letter or sheet can be written, or the officer's template cannot be used. */
export class LetterError extends ProblemError<Problem> {
  override readonly name = "LetterError";
}
