/** Puts the outcome of a check into words. */
import { describe } from "@ostrakon/intl";
import { en as findingWords } from "@ostrakon/locales/findings";
import { en } from "@ostrakon/locales/public";
import { differencesBetween, type Report } from "@ostrakon/protocol/verification";
import type { Stage } from "./verification.js";

const words = en.verdicts;
const DISTRUST_PAGE = `${words.distrustPage} ${words.keepRecord}`;

export interface Statement {
  readonly tone: "good" | "bad" | "plain";
  readonly headline: string;
  readonly details: readonly string[];
}

function statementOfChecked(stage: Extract<Stage, { name: "checked" }>, shown: Report, exposed: boolean): Statement {
  const { complete, differences, index, request } = stage;
  const { entries } = index;
  const { pageDiffers, invalid, valid, fileWithoutResult, validSoFar } = words;
  if (differences.length > 0) {
    const detail = pageDiffers.detail({ entries, fields: differences.map((field) => en.fields[field]) });
    return { tone: "bad", headline: pageDiffers.headline, details: [detail, DISTRUST_PAGE] };
  }
  if (exposed)
    return { tone: "bad", headline: invalid.headline, details: [invalid.contradictsReceipt, words.keepRecord] };
  if (complete) {
    const detail = index.isCancelled ? valid.cancelled({ entries }) : valid.detail({ entries });
    return { tone: "good", headline: valid.headline, details: [detail] };
  }
  if (request.file)
    return { tone: "plain", headline: fileWithoutResult.headline, details: [fileWithoutResult.detail({ entries })] };
  const stale = differencesBetween(shown, request.shown).length > 0 ? [validSoFar.stale] : [];
  return { tone: "plain", headline: validSoFar.headline, details: [validSoFar.detail({ entries }), ...stale] };
}

/** Gives undefined unless the check has ended. `exposed` says that a receipt has proved that the box cheated. */
export function statementOf(stage: Stage, shown: Report, exposed: boolean): Statement | undefined {
  switch (stage.name) {
    case "checked":
      return statementOfChecked(stage, shown, exposed);
    case "invalid": {
      const finding = describe(findingWords, stage.verdict.problem);
      return stage.request.file
        ? { tone: "bad", headline: words.invalidFile.headline, details: [finding, words.invalidFile.advice] }
        : { tone: "bad", headline: words.invalid.headline, details: [finding, DISTRUST_PAGE] };
    }
    case "wrong-file": {
      const { headline, advice } = en.wrongFiles[stage.reason];
      return { tone: "plain", headline, details: [advice] };
    }
    case "failed": {
      const { headline, advice } = words.failed;
      return { tone: "plain", headline, details: [describe(en, stage.problem), advice] };
    }
    case "cancelled":
      return { tone: "plain", headline: words.cancelled, details: [] };
    case "idle":
    case "running":
      return undefined;
  }
}
