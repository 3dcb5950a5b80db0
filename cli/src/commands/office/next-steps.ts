import { counted, listInWords } from "@ostrakon/intl";
import type { NextStep } from "@ostrakon/office";
import { ownPages } from "../../servers/own-pages.js";
import { asArgument } from "../../terminal/shell-argument.js";
import type { Paragraph, View } from "./session.js";

const ATTEND = 'with "ostrakon guardian attend" or on their page';

const GUARDIAN_TASKS = {
  "make-key": `make the key, ${ATTEND}. It is the turn of`,
  "roll-call": `show that they still have their keys, ${ATTEND}. Not seen for 60 days:`,
  attest: `check and sign the closed board, ${ATTEND}. Yet to sign:`,
  decrypt: `decrypt, ${ATTEND}. It is the turn of`,
  "open-names": `come once more, to open the names that were written in, ${ATTEND}. It is the turn of`,
};

/** Guardians save their page before the board has the pages' hashes, so only the officer can tell them this one. */
const guardianPageHash = (): string => ownPages().list.find(({ name }) => name === "guardian.html")?.sha256 ?? "";

function describeStep(
  step: NextStep,
  isFirst: boolean,
  { manifest, hasSheets, certificates, suggest }: View,
): Paragraph {
  const { count, quorum } = manifest.guardians;
  const run = (ifLater: string, command: string): Paragraph => [`${isFirst ? "Next" : ifLater}: ${command}`];
  switch (step.kind) {
    case "correct-clock":
      return [`Next: have the wrong clock put right, and then run: ${suggest("election status")}`];
    case "appoint-guardians":
      return [
        `Next: send this link to ${step.count === 1 ? "the guardian" : `each of the ${step.count} guardians`}, who will send you a card.`,
        `  ${step.link}`,
        "Tell them too that the page which they save must have this SHA-256:",
        `  ${guardianPageHash()}`,
        `With all the cards, run: ${suggest("election appoint", "CARD...")}`,
      ];
    case "take-over":
      return [
        `Next: taking the team was interrupted. Run the same command again, with --like ${asArgument(step.folder)}`,
      ];
    case "update":
      return [
        `Next: the closing time has passed. Write a later one into the file, and run: ${suggest("election update", "FILE")}`,
      ];
    case "await-guardians": {
      const isCounting = manifest.format !== 1 && step.task !== "make-key" && step.task !== "roll-call";
      const afterwards =
        step.task === "open-names"
          ? "You then merge the spellings."
          : manifest.contests.some(({ writeIns }) => writeIns)
            ? "If names that were written in could change who wins, they come once more to open those, and you then merge the spellings."
            : "You need do nothing more.";
      return [
        `Next: the guardians ${GUARDIAN_TASKS[step.task]} ${listInWords(step.names)}.`,
        isCounting &&
          `${quorum < count ? `Any ${quorum} of the ${count} will do. ` : ""}${afterwards} See how it stands with: ${suggest("election status")}`,
      ];
    }
    case "merge-write-ins":
      return [
        `Next: see what was written in ${listInWords(step.contests.map((id) => `"${id}"`))}, and how to merge it: ${suggest("election write-ins")}`,
      ];
    case "start":
      return run("When voting is to begin, run", suggest("election start"));
    case "import-voters":
      return run("Meanwhile you can run", suggest("voters import", "FILE"));
    case "open":
      return run("When they are done, run", suggest("election open"));
    case "deliver-codes":
      return [
        `Next: get ${certificates ? "the voting link" : "their codes"} to the ${counted(step.count, "voter")} without one, in any of these ways.`,
        `  ${suggest("codes print", "FOLDER")}`,
        `  ${suggest("codes export", "FILE")}`,
        step.byMail && `  ${suggest("codes mail", "--smtp URL --from ADDRESS")}${hasSheets ? " --attach-sheets" : ""}`,
      ];
    case "remind":
      return [`Next: remind voters with ${suggest("codes remind")}`];
    case "close":
      return [
        `${isFirst ? "Next: voting has ended, so" : "After the closing time,"} run: ${suggest("election close")}`,
      ];
    case "begin-tally":
      return run(`When ${quorum} ${quorum === 1 ? "has" : "have"} signed, run`, suggest("election tally"));
    case "restart-tally":
      return [
        `If one cannot come, begin anew with others: ${suggest("election tally")}${" --guardian NAME".repeat(quorum)}`,
      ];
    case "await-count":
      return [`Next: the ballot box is counting. See the result with: ${suggest("election status")}`];
    case "finish":
      return [`Once nobody can contest it any more, erase this folder's secrets: ${suggest("election finish")}`];
    case "export-record":
      return [
        `Next: save the record, and verify it before you announce anything: ${suggest("election export", "FOLDER")}`,
      ];
  }
}

export const describeNextSteps = (steps: readonly NextStep[], view: View): Paragraph =>
  steps.flatMap((step, i) => describeStep(step, i === 0, view));
