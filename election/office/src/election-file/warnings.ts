/** What an election file allows, but its author has probably not meant. */
import { counted, listInWords, timeInWords } from "@ostrakon/intl";
import { blankOf, candidatesOf, certificatePolicyOf, showsBlanks, type Contest, type Text } from "@ostrakon/protocol";
import type { Draft } from "./draft.js";
import { localTimeOf } from "./local-time.js";

type Warning = string | false | undefined;

const HOUR_MS = 3_600_000;
const SHORT_HOURS = 24;
const PLACES_NAMED = 3;
/** Names that tell a voter, in the languages of the booth, that the choice is neither for nor against anything. */
const ABSTENTION = /blan[kc]|abst|enthalt|leer|بيضاء|امتناع/i;

const guardianWarnings = ({ guardians: { count, quorum } }: Draft): Warning[] => [
  count === 1 &&
    "A single guardian can read every vote, and if that one key is lost, so is the result. Take 3 guardians with a quorum of 2.",
  count > 1 &&
    quorum === count &&
    `All ${count} guardians are needed to decrypt, so one lost key loses the result. Take a quorum below the count, such as 2 of 3.`,
];

function timeWarnings(draft: Draft, now: Date): Warning[] {
  const { opens, closes, timezone } = draft;
  const clock = localTimeOf(Date.parse(closes), timezone).slice(-5);
  const minutes = Math.round((Date.parse(closes) - Date.parse(opens)) / 60_000);
  const period = minutes % 60 === 0 ? counted(minutes / 60, "hour") : counted(minutes, "minute");
  const eve = localTimeOf(Date.parse(closes) - 60_000, timezone);
  const isOver = Date.parse(closes) <= now.getTime();
  return [
    isOver && `The closing time has passed: ${timeInWords(closes, timezone)}. Nobody could vote.`,
    !isOver &&
      Date.parse(opens) < now.getTime() &&
      `The opening time has passed: ${timeInWords(opens, timezone)}. Voting begins as soon as you open the election.`,
    clock === "00:00" &&
      `Voting closes at 00:00, as that day begins, and voters may think that they have all of it. ${eve} is clearer.`,
    clock === "12:00" && "Voting closes at 12:00, which is noon. For the end of that day, write 23:59.",
    minutes * 60_000 < SHORT_HOURS * HOUR_MS &&
      `Voting is open for only ${period}, which leaves little time to replace a lost ${certificatePolicyOf(draft) ? "certificate" : "code"}.`,
  ];
}

function textsOf(draft: Draft): { place: string; text: Text }[] {
  const own = (owner: object, place: string): { place: string; text: Text }[] =>
    (Object.entries(owner) as [string, Text | undefined][]).flatMap(([key, text]) =>
      text && ["title", "description", "name", "party"].includes(key)
        ? [{ place: `the ${key} of ${place}`, text }]
        : [],
    );
  return [
    ...own(draft, "the election"),
    ...draft.contests.flatMap((contest) => {
      const options = contest.options.flatMap((option) => own(option, `"${option.id}" in "${contest.id}"`));
      // People's names are the same in every language, so only a list with some translated names lacks the others.
      const isName = ({ place }: { place: string }): boolean => /^the (name|party)/.test(place);
      const translated = candidatesOf(contest).some(({ name }) => Object.keys(name).length > 1);
      const needed = ({ text }: { text: Text }): boolean =>
        translated || contest.type === "yes-no" || text === blankOf(contest)?.name;
      return [...own(contest, `"${contest.id}"`), ...options.filter((each) => !isName(each) || needed(each))];
    }),
  ];
}

function languageWarnings(draft: Draft): Warning[] {
  const texts = textsOf(draft);
  return draft.languages.map((tag) => {
    const places = texts.filter(({ text }) => !(tag in text)).map(({ place }) => place);
    const named =
      places.length > PLACES_NAMED
        ? [...places.slice(0, PLACES_NAMED), `${places.length - PLACES_NAMED} more`]
        : places;
    return (
      places.length > 0 &&
      `There is no text in ${tag} for ${listInWords(named)}. Voters see those in ${draft.languages[0]}.`
    );
  });
}

function contestWarnings(contest: Contest, [language]: readonly string[]): Warning[] {
  const { id, type, seats, choose, majority } = contest;
  const candidates = candidatesOf(contest);
  const labels = candidates.map(({ name, party }) => `${name[language]} ${party?.[language] ?? ""}`.trim());
  const twice = labels.find((label, i) => labels.indexOf(label) < i);
  const share = majority ? majority.numerator / majority.denominator : undefined;
  const blankNames = Object.values(blankOf(contest)?.name ?? {});
  const warnings = [
    !type &&
      choose.max !== seats &&
      `has ${counted(seats, "seat")}, but a voter may choose ${choose.max > seats ? "up to" : "only"} ${choose.max}. seats is how many win, and choose is how many a voter marks.`,
    !type && !majority && seats === candidates.length && "has a seat for every option, so one vote is enough to win.",
    twice && `has two options named "${twice}", which voters cannot tell apart.`,
    blankNames.length > 0 &&
      !blankNames.some((name) => ABSTENTION.test(name)) &&
      `calls its blank "${blankNames[0]}". A blank wins nothing, even with the most votes. If this choice should be able to win, list it under options${type === "yes-no" ? " of a contest without type: yes-no" : ""}.`,
    blankOf(contest) && choose.min === 0 && "can also be left empty, which is not counted as a blank. Set min to 1.",
    majority?.of === "ballots" &&
      !showsBlanks(contest) &&
      "counts empty ballots towards its majority's base. To leave them out, add blank: true and a minimum of 1.",
    share !== undefined &&
      Math.abs(share - 2 / 3) < 0.01 &&
      3 * (majority?.numerator ?? 0) !== 2 * (majority?.denominator ?? 0) &&
      "requires a majority that is not exactly two thirds. If you mean that, write 2/3.",
    type === "yes-no" &&
      majority?.of === "votes" &&
      (share ?? 1) < 1 / 2 &&
      "is accepted only with more yes than no, so a majority below half changes nothing.",
  ];
  return warnings.map((warning) => warning && `Contest "${id}" ${warning}`);
}

/** Whole sentences. They hold the officer's own texts, so a terminal needs them made printable. */
export const warningsOf = (draft: Draft, now: Date): string[] =>
  [
    ...guardianWarnings(draft),
    ...timeWarnings(draft, now),
    ...languageWarnings(draft),
    ...draft.contests.flatMap((contest) => contestWarnings(contest, draft.languages)),
  ].filter((warning) => typeof warning === "string");
