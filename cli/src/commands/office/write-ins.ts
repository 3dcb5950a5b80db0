/** The commands with which the officer sees what voters have written in, and merges its spellings. */
import { counted } from "@ostrakon/intl";
import { describeProblem, MAX_MERGE_TABLE_BYTES } from "@ostrakon/office";
import type { CountAs, MergePlan, MergeSource, WrittenNames } from "@ostrakon/office";
import type { Spelling } from "@ostrakon/protocol";
import { UsageError } from "../../errors.js";
import { readInput } from "../../files/input-file.js";
import { writeNew } from "../../files/output-file.js";
import { asArgument } from "../../terminal/shell-argument.js";
import { askYesOrNo, mayAsk, type AskingFlags } from "./asking.js";
import { describeNextSteps } from "./next-steps.js";
import { runInOffice, type OfficeFlags, type Paragraph, type View } from "./session.js";
import { printOverview } from "./status.js";

/** With its own quotes escaped, a voter's text cannot pass for the words around it. */
const quoted = (text: string): string => JSON.stringify(text);

/** A contest's heading, and the names of its options. */
function wordsFor({ manifest: { contests, languages } }: View, id: string) {
  const contest = contests.find((each) => each.id === id);
  const nameOf = (option: string): string =>
    contest?.options.find((each) => each.id === option)?.name[languages[0]] ?? option;
  return {
    heading: `${contest?.title[languages[0]] ?? id} (${id})`,
    listed: (option: string): string => `the listed option ${quoted(nameOf(option))}`,
  };
}

function describeSpellings({ contest, spellings }: WrittenNames["contests"][number], view: View): Paragraph {
  const { heading, listed } = wordsFor(view, contest);
  const advise = (countAs: CountAs): string =>
    "void" in countAs ? "void it" : `count it as ${"name" in countAs ? quoted(countAs.name) : listed(countAs.option)}`;
  const lines = spellings.map(({ text, votes, suggestion, note }) =>
    [
      `  ${quoted(text)}: ${counted(votes, "vote")}.`,
      ...(suggestion ? [`Suggested: ${advise(suggestion)}.`] : []),
      ...(note ? [describeProblem(note)] : []),
    ].join(" "),
  );
  return [`Written in for ${heading}:`, ...lines];
}

function describeWays(file: string | undefined, { suggest }: View): Paragraph {
  if (file !== undefined)
    return [
      `Next: open ${file} in a spreadsheet, and change only the column "count as".`,
      "  Write a candidate's name, or void. With an empty cell, the spelling is a candidate of its own.",
      `Save it as CSV UTF-8 or as .xlsx, and run: ${suggest("election merge", asArgument(file))}`,
    ];
  return [
    "Next: merge the spellings in one of these ways. The result waits for that.",
    `  Decide each in a spreadsheet: ${suggest("election write-ins", "FILE.csv")}`,
    `  Take the suggestions: ${suggest("election merge", "--suggested")}`,
    `  Count each spelling by itself: ${suggest("election merge", "--as-written")}`,
  ];
}

export const listWriteIns = (file: string | undefined, flags: OfficeFlags): Promise<void> =>
  runInOffice(
    flags,
    (office) => office.listWriteIns({ saveTable: file === undefined ? undefined : (rows) => writeNew(file, rows) }),
    ({ contests, next }, view) => {
      if (contests.length > 0) {
        view.print(...contests.map((each) => describeSpellings(each, view)), describeWays(file, view));
        return;
      }
      const none = `No spellings are waiting to be merged${file === undefined ? "" : ", so no table was written"}.`;
      view.print([none], describeNextSteps(next, view));
    },
  );

function describePlan({ contest, candidates, options, void: voided }: MergePlan, view: View): Paragraph {
  const { heading, listed } = wordsFor(view, contest);
  const isSeveral = view.manifest.contests.some(({ id, writeIns = 0 }) => id === contest && writeIns > 1);
  const sources = (spellings: readonly Spelling[]): string =>
    spellings.map(({ text, votes }) => `${quoted(text)} (${votes})`).join(", ");
  return [
    `The merge for ${heading}:`,
    ...options.map(
      ({ option, votes, spellings }) =>
        `  ${counted(votes, "more vote")} for ${listed(option)}, from ${sources(spellings)}`,
    ),
    ...candidates.map(({ name, votes, spellings }) => {
      const origin = spellings.every(({ text }) => text === name) ? "as written" : `from ${sources(spellings)}`;
      // A ballot that has two of the spellings counts once.
      const bound = isSeveral && spellings.length > 1 ? "At most " : "";
      return `  ${bound}${counted(votes, "vote")} for ${quoted(name)}, ${origin}`;
    }),
    voided.length > 0 && `  Void: ${sources(voided)}`,
  ];
}

interface MergeFlags extends AskingFlags {
  readonly suggested?: boolean;
  readonly asWritten?: boolean;
}

async function sourceOf(file: string | undefined, { suggested, asWritten }: MergeFlags): Promise<MergeSource> {
  if ([file, suggested, asWritten].filter((each) => each !== undefined).length !== 1)
    throw new UsageError(
      "Give either a table that ostrakon election write-ins has made, or --suggested, or --as-written.",
    );
  if (file === undefined) return suggested ? "suggested" : "as-written";
  return { table: await readInput(file, "a table of spellings", MAX_MERGE_TABLE_BYTES) };
}

export async function merge(file: string | undefined, flags: MergeFlags): Promise<void> {
  const source = await sourceOf(file, flags);
  await runInOffice(
    flags,
    (office, view) =>
      office.mergeWriteIns(source, {
        confirm(plans) {
          if (flags.json) return true;
          view.print(...plans.map((plan) => describePlan(plan, view)), ["A merge is public, and cannot be changed."]);
          console.log("");
          return !mayAsk(flags) || askYesOrNo("Sign this?");
        },
      }),
    (overview, view) => {
      const { length } = overview.merged;
      console.log(length > 0 ? `Signed ${counted(length, "merge")}.\n` : "This merge was signed already.\n");
      printOverview(overview, view);
    },
  );
}
