/** What an election file allows, but its author has probably not meant. */
import {
  blankOf,
  candidatesOf,
  contestKindOf,
  showsBlanks,
  tallyOf,
  type Contest,
  type Text,
} from "@ostrakon/protocol";
import { findAuthorityWarnings } from "../certificates/authority-report.js";
import { abridge, problem, type InputProblem } from "../file-problem.js";
import { hasIdleExpServers } from "./default-group.js";
import type { Draft } from "./draft.js";
import { formatLocalTime } from "./local-time.js";
import { openingAt } from "./voting-period.js";

const MINUTE_MS = 60_000;
const MINUTES_PER_DAY = 24 * 60;
const MAX_TEXTS_NAMED = 3;
/** Names that tell a voter, in the languages of the booth, that the choice is neither for nor against anything. */
const ABSTENTION = /blan[kc]|abst|enthalt|leer|بيضاء|امتناع/i;

function* findGuardianWarnings({ guardians: { count, quorum } }: Draft): Iterable<InputProblem> {
  if (count === 1) yield problem("single-guardian");
  else if (quorum === count) yield problem("all-guardians-needed", { count });
}

function* findTimeWarnings(draft: Draft, now: Date): Iterable<InputProblem> {
  const timeZone = draft.timezone;
  const [opens, closes] = [Date.parse(draft.opens), Date.parse(draft.closes)];
  // The file was read a moment before `now`, and `opens: now` is no mistake.
  const isLongPast = draft.opens < openingAt(new Date(now.getTime() - MINUTE_MS));
  if (closes <= now.getTime()) yield problem("closes-in-the-past", { closes: { instant: draft.closes, timeZone } });
  else if (isLongPast) yield problem("opens-in-the-past", { opens: { instant: draft.opens, timeZone } });

  const clock = formatLocalTime(closes, timeZone).slice(-5);
  if (clock === "00:00")
    yield problem("closes-at-midnight", { clearer: formatLocalTime(closes - MINUTE_MS, timeZone) });
  if (clock === "12:00") yield problem("closes-at-noon");

  const begins = isLongPast || closes <= now.getTime() ? opens : Math.max(opens, now.getTime());
  const minutes = Math.round((closes - begins) / MINUTE_MS);
  const period = minutes % 60 === 0 ? { count: minutes / 60, unit: "hour" } : { count: minutes, unit: "minute" };
  // Voters who wait for a cue are together in a meeting.
  if (minutes < MINUTES_PER_DAY && !draft.onCue)
    yield problem("short-voting-period", { ...period, credential: draft.credentials[0].kind });
}

function* findSecrecyWarnings({ minimumBallots, weightedTotals, maxWeight, contests }: Draft): Iterable<InputProblem> {
  const isWeighted = maxWeight > 1;
  if (minimumBallots === 1) yield problem("lone-ballot-shown", { isWeighted });
  if (minimumBallots === 2) yield problem("two-ballots-shown");
  if (weightedTotals === "always") yield problem(isWeighted ? "totals-may-show-votes" : "totals-without-weights");
  if (weightedTotals === "always" || !isWeighted || minimumBallots === 1) return;
  const [motions, others] = [true, false].map((wanted) =>
    contests.filter(({ type }) => (type === "yes-no") === wanted).map(({ id }) => id),
  );
  if (others.length > 0) yield problem("weights-may-bar-opening", abridge(others));
  if (motions.length > 0) yield problem("weights-may-hide-counts", abridge(motions));
}

/** Somebody who buys a vote can demand an unusual ranking, and look for it in the record. */
function* findRankingWarnings(draft: Draft): Iterable<InputProblem> {
  const published = draft.contests.filter((each) => each.type === "ranked" && tallyOf(draft, each) === "shuffled");
  const telling = published.filter(({ options, choose }) => options.length > 2 && choose.max > 1);
  if (telling.length > 0) yield problem("rankings-published", abridge(telling.map(({ id }) => id)));
}

/** The texts that should be in every language, each after its place in the file, such as `board > title`. */
function* listTranslatable(draft: Draft): Iterable<[place: string, text: Text | undefined]> {
  yield ["title", draft.title];
  yield ["description", draft.description];
  for (const contest of draft.contests) {
    yield [`${contest.id} > title`, contest.title];
    yield [`${contest.id} > description`, contest.description];
    // People's names are the same in every language, so a name counts only in a list where some are translated.
    const hasTranslatedNames =
      contestKindOf(contest).method === "motion" ||
      candidatesOf(contest).some(({ name, reopen }) => !reopen && Object.keys(name).length > 1);
    for (const { id, name, description, party, blank, reopen } of contest.options) {
      const texts = hasTranslatedNames || blank || reopen ? { name, description, party } : { description };
      for (const [key, text] of Object.entries(texts)) yield [`${contest.id} > ${id} > ${key}`, text];
    }
    const worded = contest.grades?.filter((grade) => /\p{L}{2}/u.test(Object.values(grade).join())) ?? [];
    for (const grade of worded) yield [`${contest.id} > grades > ${Object.values(grade)[0]}`, grade];
  }
}

function* findLanguageWarnings(draft: Draft): Iterable<InputProblem> {
  const texts = [...listTranslatable(draft)];
  const [fallback] = draft.languages;
  for (const language of draft.languages) {
    const places = texts.filter(([, text]) => text && !(language in text)).map(([place]) => place);
    if (places.length > 0)
      yield problem("missing-translations", { language, fallback, ...abridge(places, MAX_TEXTS_NAMED) });
  }
}

function* findContestWarnings(own: Contest, language: string): Iterable<InputProblem> {
  const { id: contest, type, seats, choose, majority } = own;
  const isYesNo = contestKindOf(own).method === "motion";
  const labels = candidatesOf(own).map(({ name, party }) => `${name[language]} ${party?.[language] ?? ""}`.trim());
  if (!type && choose.max !== seats)
    yield problem("choices-differ-from-seats", { contest, seats, max: choose.max, isAbove: choose.max > seats });
  const isUnopposed = !majority && !own.writeIns && !own.options.some(({ reopen }) => reopen);
  if ((!type || own.method) && isUnopposed && seats === labels.length)
    yield problem("seat-for-every-option", { contest });
  const repeated = labels.find((label, i) => labels.indexOf(label) < i);
  if (repeated) yield problem("same-option-names", { contest, name: repeated });

  const blank = blankOf(own);
  if (blank && !Object.values(blank.name).some((name) => ABSTENTION.test(name)))
    yield problem("blank-named-as-choice", { contest, name: blank.name[language], isYesNo });
  if (blank && choose.min === 0) yield problem("empty-beside-blank", { contest });

  if (!majority) return;
  const { of, numerator, denominator } = majority;
  if (of === "ballots" && !showsBlanks(own)) yield problem("majority-counts-empty-ballots", { contest });
  if (Math.abs(numerator / denominator - 2 / 3) < 0.01 && 3 * numerator !== 2 * denominator)
    yield problem("nearly-two-thirds", { contest });
  if (isYesNo && of === "votes" && 2 * numerator < denominator) yield problem("majority-below-half", { contest });
}

/** The params hold the officer's own texts, so a terminal needs them made printable. */
export const findWarnings = async (draft: Draft, now: Date): Promise<InputProblem[]> => [
  ...findGuardianWarnings(draft),
  ...findTimeWarnings(draft, now),
  ...findSecrecyWarnings(draft),
  ...findRankingWarnings(draft),
  ...(hasIdleExpServers(draft) ? [problem("exp-servers-on-curve", { group: draft.group })] : []),
  ...findLanguageWarnings(draft),
  ...draft.contests.flatMap((contest) => [...findContestWarnings(contest, draft.languages[0])]),
  ...(await findAuthorityWarnings(draft, now)),
];
