import type { MethodName } from "@ostrakon/counting";
import type { Flaw, JsonPath } from "../encoding/flaws.js";
import type { Contest } from "../manifest/manifest.js";
import type { Answer } from "./answer.js";

/** What differs between kinds of contest. Schemes, tallies and pages ask here, and do not test a contest's `type`. */
export interface ContestKind {
  /** The method of election/counting that turns its counts into an outcome, unless the contest names its own. */
  readonly method?: MethodName;
  /** Which of the booth's widgets asks for the answer. */
  readonly widget: "choose" | "approve" | "rank" | "grade";
  /** What is wrong with the contest's settings. `at` is its place in the manifest. */
  findFlaws(contest: Contest, at: JsonPath): Iterable<Flaw>;
  /** Whether an answer, of the contest's own options and with none repeated, is a complete vote. */
  isValid(contest: Contest, answer: Answer): boolean;
  /**
   * The answer's marks: bytes whose number depends only on the contest. The answer may be unfinished, and what does not
   * belong in it is left out.
   */
  encode(contest: Contest, answer: Answer): number[];
  /** The answer that `encode` gave these marks for. For any other bytes, some answer that has other marks. */
  decode(contest: Contest, marks: readonly number[]): Answer;
}
