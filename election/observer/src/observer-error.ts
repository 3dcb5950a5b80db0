import { ProblemError } from "@ostrakon/intl";
import type { Problem } from "@ostrakon/locales/observer";

/** The monitor or the mirror cannot do its work. The catalogue `observer` has a sentence for each cause. */
export class ObserverError extends ProblemError<Problem> {
  override readonly name = "ObserverError";
}
