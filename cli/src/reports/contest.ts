/** A contest said back in words: what a voter does, how it is counted, and what the record shows of it. */
import type { Threshold } from "@ostrakon/counting";
import { counted, listInWords } from "@ostrakon/intl";
import { en as outcome } from "@ostrakon/locales/outcome";
import type { Draft } from "@ostrakon/office";
import { blankOf, candidatesOf, contestKindOf, isPlain, mostSummedRanksOf, tallyOf } from "@ostrakon/protocol";
import { thresholdParams, type Base, type Contest, type Text } from "@ostrakon/protocol";

/** Gives a text in the election's first language, fit for a terminal. */
export type Wording = (text: Text) => string;

const OPTIONS_NAMED = 20;

const METHODS: Readonly<Record<NonNullable<Contest["method"]>, string>> = {
  irv: "by instant run-off: the option with the fewest votes drops out, and its ballots pass on, until one has most of those left",
  stv: "by single transferable vote, under the Scottish rules",
  meek: "by single transferable vote, under Meek's rule",
  schulze: "by Schulze's method, which compares every two options",
  total: "by the highest total. The worst grade is worth 0, and each better one 1 more",
  "majority-judgment": "by majority judgment: the best median grade. A ballot without any grade is left out",
};

function describeRange({ choose: { min, max } }: Contest, of: string): string {
  if (min === max || max === 1) return `${max > 1 ? "exactly " : ""}${max} ${of}`;
  return min === 0 ? `up to ${max} ${of}` : `${min} to ${max} ${of}`;
}

function describeChoice(contest: Contest): string {
  const { choose, writeIns } = contest;
  const { method, widget } = contestKindOf(contest);
  if (method === "motion") return "yes or no";
  const { min, max } = choose;
  if (writeIns) {
    const count = min === max || max === 1 ? `${max}` : min === 0 ? `up to ${max}` : `${min} to ${max}`;
    return `${count}, from the options or by writing in ${writeIns === 1 ? "one name" : `up to ${writeIns} names`}`;
  }
  const of = `of ${counted(candidatesOf(contest).length, "option")}`;
  return widget === "approve" && min <= 1 ? `any number ${of}` : describeRange(contest, of);
}

const describeShare = ({ maxWeight }: Draft, share: Threshold, of: Base): string =>
  `${outcome.threshold(thresholdParams(share))} of ${outcome.base({ of, weighted: maxWeight > 1 })}`;

function describeChoosing(draft: Draft, contest: Contest, text: Wording): string[] {
  const { seats, choose, majority } = contest;
  const blank = blankOf(contest);
  const share = majority && describeShare(draft, majority, majority.of);
  const winners = seats === 1 ? "The option with the most votes wins" : `The ${seats} options with the most votes win`;
  return [
    `A voter chooses ${describeChoice(contest)}${blank ? `, or "${text(blank.name)}" alone` : ""}, and ${choose.min === 0 ? "may" : "cannot"} leave it empty.`,
    contestKindOf(contest).method === "motion"
      ? `It is accepted with more yes than no${share ? `, if yes has ${share}` : ""}.`
      : `${winners}${share ? `, if ${seats === 1 ? "it" : "each"} has ${share}` : ""}.`,
  ];
}

function describeRanking(contest: Contest): string[] {
  const { method, options, choose, blank } = contest;
  const ranked = describeRange(contest, `of ${counted(options.length, "option")}`);
  return [
    `A voter ranks ${ranked}, and ${choose.min === 0 || blank ? "may" : "cannot"} leave it empty.`,
    ...(method === "schulze" ? ["Options may share a rank, and those that are not ranked come equally last."] : []),
  ];
}

function describeGrading({ grades = [] }: Contest, text: Wording): string[] {
  const names = grades.map((grade) => `"${text(grade)}"`);
  return [
    `Grades, from the worst to the best: ${names.join(", ")}.`,
    `A voter may grade each option. ${names[names.length - 1]} is the best, and an option without a grade gets ${names[0]}.`,
  ];
}

function describeSeats({ seats, options }: Contest, method: keyof typeof METHODS, text: Wording): string[] {
  const reopen = options.find((option) => option.reopen);
  const wins = seats === 1 ? "can win, and the seat then stays" : "can win one seat or several, which then stay";
  return [
    `${seats === 1 ? "The seat is" : `The ${seats} seats are`} filled ${METHODS[method]}.`,
    ...(reopen ? [`"${text(reopen.name)}" ${wins} empty.`] : []),
  ];
}

function describeTies({ method, ties, writeIns }: Contest): string {
  const tie = method && method !== "total" ? "A tie that the method does not settle" : "A tie";
  if (ties) return `${tie} goes to a lot that anybody can repeat.`;
  return `${tie} is reported${writeIns ? ", since a contest with write-ins cannot have a lot" : ""}.`;
}

function describeDisclosure(draft: Draft, contest: Contest): string {
  if (contest.writeIns)
    return "The choices are summed. The names are shuffled, and opened only if they could change who wins. You then merge their spellings.";
  if (tallyOf(draft, contest) === "sums") return "Only the sums are decrypted.";
  if (isPlain(contest)) return "The votes are shuffled, and then published.";
  const limit = ` In this group, Schulze's method is summed only up to ${mostSummedRanksOf(draft)} options.`;
  return `The rankings are shuffled, and then published.${contest.method === "schulze" ? limit : ""}`;
}

export function describeContest(draft: Draft, contest: Contest, text: Wording): string[] {
  const { id, title, type, method, turnout } = contest;
  const names = candidatesOf(contest).map(({ name }) => `"${text(name)}"`);
  const more = names.length > OPTIONS_NAMED ? [`${names.length - OPTIONS_NAMED} more`] : [];
  const voting = type === "ranked" ? describeRanking(contest) : describeGrading(contest, text);
  const rules = [
    `Options: ${listInWords([...names.slice(0, OPTIONS_NAMED), ...more]) || "none"}.`,
    ...(method ? [...voting, ...describeSeats(contest, method, text)] : describeChoosing(draft, contest, text)),
    ...(contest.ties || !isPlain(contest) ? [describeTies(contest)] : []),
    ...(turnout ? [`Nothing is decided without a turnout of ${describeShare(draft, turnout, "voters")}.`] : []),
    ...(draft.contests.every(isPlain) ? [] : [describeDisclosure(draft, contest)]),
  ];
  return ["", `${text(title)} (${id})`, ...rules.map((rule) => `  ${rule}`)];
}
