import type { Problem } from "@ostrakon/locales/findings";
import type { Reason } from "../refusal.js";

/** What is wrong with a record. The catalogue `findings` has a sentence for each code. */
export type RecordProblem = Problem;

/** The published `reason` of each finding (docs/verifying.md, "Why a record fails"). A broken rule keeps its own. */
export const REASON_OF_FINDING = {
  "wrong-election": "wrong-election",
  incomplete: "incomplete",
  "cut-off": "cut-off",
  "manifest-changed": "manifest-changed",
  "signed-for-other-manifest": "bad-signature",
  "voters-added": "voter-added",
  "roll-changed": "roll-changed",
  "ballot-altered": "ballot-altered",
  "ballot-after-close": "ballot-added",
  "ballot-without-voter": "ballot-added",
  "ballot-repeated": "ballot-added",
  "replaced-ballot-missing": "ballot-dropped",
  "confirmation-after-close": "ballot-added",
  "confirmed-ballot-missing": "ballot-dropped",
  "attested-more-ballots": "ballot-dropped",
  "attested-fewer-ballots": "ballot-added",
  "attested-other-board": "board-changed",
  "closed-other-board": "board-changed",
  "confirmation-dropped": "board-changed",
  "counted-other-board": "board-changed",
  "count-never-began": "board-changed",
  "receipt-missing": "ballot-dropped",
  "receipt-rewritten": "board-changed",
} as const;

/** A finding that says more than the broken rule does. */
export type Diagnosis = Problem<keyof typeof REASON_OF_FINDING>;

export type RecordReason = Reason | (typeof REASON_OF_FINDING)[Diagnosis["code"]];
