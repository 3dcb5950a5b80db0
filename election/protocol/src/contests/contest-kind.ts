import type { MethodName } from "@ostrakon/counting";
import type { Flaw, JsonPath } from "../encoding/flaws.js";
import type { Contest } from "../manifest/manifest.js";
import type { TallyName } from "../schemes/traits.js";

/** A voter's answer to one contest: ids of its options. */
export type Answer = readonly string[];

/** What differs between kinds of contest. Schemes, tallies and pages ask here, and do not test a contest's `type`. */
export interface ContestKind {
  /** The tallies that can count it: by sums, by shuffling, or both. */
  readonly tallies: readonly TallyName[];
  /** The method of election/counting that turns its counts into an outcome. */
  readonly method: MethodName;
  /** Which of the booth's widgets asks for the answer. */
  readonly widget: "choose" | "approve";
  /** What is wrong with the contest's settings. `at` is its place in the manifest. */
  findFlaws(contest: Contest, at: JsonPath): Iterable<Flaw>;
  /** Whether an answer, of the contest's own options and with none repeated, is a complete vote. */
  isValid(contest: Contest, answer: Answer): boolean;
  /** The numbers that a scheme encrypts, one for each option. The answer may be unfinished. */
  encode(contest: Contest, answer: Answer): number[];
  /** The answer that `encode` gave these numbers for. */
  decode(contest: Contest, marks: readonly number[]): Answer;
}
