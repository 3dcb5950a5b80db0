import { counted, listInWords } from "@ostrakon/intl";
import { differencesBetween, type Report } from "@ostrakon/protocol";
import type { WrongFile } from "./saved-file.js";
import type { Stage } from "./verification.js";

export interface Statement {
  readonly tone: "good" | "bad" | "plain";
  readonly headline: string;
  readonly details: readonly string[];
}

const KEEP_IT = "Download the record, keep it, and show it to the election's office and guardians.";

const WRONG_FILES: Readonly<Record<WrongFile, readonly [headline: string, advice: string]>> = {
  receipt: ["That file is a receipt, not a record.", "Use “Check a saved receipt”, under “Find your ballot”."],
  "not-a-record": [
    "That file is not an election's record, or its beginning is damaged.",
    "Choose the file that “Download the record” saves. It is called board.jsonl.",
  ],
  "other-election": ["That file is the record of another election.", "Verify it on that election's own page."],
  "cut-off": ["The file is cut off, so it proves no result.", "Download the record again."],
};

function ofChecked(stage: Extract<Stage, { name: "checked" }>, shown: Report, exposed: boolean): Statement {
  const { complete, differences, index, request } = stage;
  const entries = counted(index.entries, "entry", "entries");
  if (differences.length > 0) {
    return {
      tone: "bad",
      headline: "This page does NOT show what the record says.",
      details: [
        `The record is in order, with ${entries}, but the ballot box told this page something else about ${listInWords(differences)}.`,
        `Do not rely on this page. ${KEEP_IT}`,
      ],
    };
  }
  if (exposed) {
    return {
      tone: "bad",
      headline: "The record is NOT valid.",
      details: ["It agrees with itself, but not with a receipt that the ballot box signed.", KEEP_IT],
    };
  }
  if (!complete && request.file) {
    return {
      tone: "plain",
      headline: "The file ends before the result.",
      details: [`It is in order, with ${entries}, but it was cut off, or saved before the count. It proves no result.`],
    };
  }
  const isStale = differencesBetween(shown, request.shown).length > 0;
  const since = isStale ? ["The page has changed since this check. Verify again to include what is new."] : [];
  if (!complete) {
    return {
      tone: "plain",
      headline: "The board is in order so far.",
      details: [
        `This browser checked its ${entries}. They hold no result yet, so no result has been verified.`,
        ...since,
      ],
    };
  }
  return {
    tone: "good",
    headline: "The record is valid.",
    details: [
      `This browser checked all ${entries}: every signature, every ballot's proofs, and the decryption. The result and the figures on this page are the record's.`,
    ],
  };
}

/** The verdict of a check that has ended. `exposed`: a receipt has proved that the box cheated. */
export function statementOf(stage: Stage, shown: Report, exposed: boolean): Statement | undefined {
  switch (stage.name) {
    case "checked":
      return ofChecked(stage, shown, exposed);
    case "invalid":
      return {
        tone: "bad",
        headline: stage.request.file ? "The record in the file is NOT valid." : "The record is NOT valid.",
        details: [
          stage.verdict.message,
          stage.request.file
            ? "Keep the file. Press Verify to check the record that the ballot box has."
            : `Do not rely on this page. ${KEEP_IT}`,
        ],
      };
    case "wrong-file": {
      const [headline, advice] = WRONG_FILES[stage.reason];
      return { tone: "plain", headline, details: [advice] };
    }
    case "failed":
      return {
        tone: "plain",
        headline: "The check could not be finished.",
        details: [stage.message, "That does not mean that the record is wrong. Try again."],
      };
    case "cancelled":
      return { tone: "plain", headline: "The check was cancelled.", details: [] };
    case "idle":
    case "running":
      return undefined;
  }
}
