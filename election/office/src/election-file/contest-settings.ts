/** From a contest's settings in an election file to a contest of the manifest that is yet to be validated. */
import type { Threshold } from "@ostrakon/counting";
import { showsBlanks, type Contest } from "@ostrakon/protocol";
import { excerpt, failure, problem } from "../file-problem.js";
import { pickForType, readTies, readTypeAndMethod } from "./contest-types.js";
import { readGrades } from "./grades.js";
import { readBlankOption, readCandidates } from "./option-settings.js";
import { asFlag, asNumber, asText, deriveId, isSettings, pickKnown, report, textsIn } from "./setting-values.js";
import { within, type Place, type Settings } from "./setting-values.js";
import { parseMajority, parseTurnout, type ShareResult } from "./shares.js";

/** What a contest takes from its election. */
export interface ContestDefaults {
  readonly languages: readonly string[];
  readonly turnout: Threshold | undefined;
  readonly ties: Contest["ties"];
}

/** Each line for a name makes every ballot larger, whether it is used or not. */
const DEFAULT_WRITE_INS = 3;

function readLimits(choose: unknown, place: Place): Settings {
  if (isSettings(choose)) return pickKnown(choose, "choose", place);
  const text = typeof choose === "string" ? choose.toLowerCase() : "";
  if (text === "all") {
    report(place, problem("all-is-unclear"));
    return {};
  }
  const between = /^(\d+) ?(?:-|–|to|\.\.) ?(\d+)$/.exec(text);
  if (between) return { min: between[1], max: between[2] };
  const [, words = "", count = choose] = /^(exactly|at least|up to|at most) (\d+)$/.exec(text) ?? [];
  if (words === "at least") return { min: count };
  return { min: words === "exactly" ? count : undefined, max: count };
}

export function readShare<T>(value: unknown, parse: (text: string) => ShareResult<T>, place: Place): T | undefined {
  if (value === undefined) return undefined;
  const share = typeof value === "string" ? parse(value) : failure("not-a-share");
  if ("value" in share) return share.value;
  report(place, share.problem);
  return undefined;
}

/** How many names a voter may write, who has so many `choices`. */
function readWriteIns(value: unknown, choices: number, place: Place): number | undefined {
  const count = asNumber(value ?? 0);
  if (typeof count === "number") return count || undefined;
  const flag = asFlag(value);
  if (flag === undefined) report(place, problem("bad-write-ins"));
  return flag ? Math.max(1, Math.min(choices, DEFAULT_WRITE_INS)) : undefined;
}

const countOf = (options: unknown): number => (Array.isArray(options) ? options.length : 1);

/** The options and limits of a contest in which voters choose. */
function readChoosing(
  contest: Settings,
  type: string,
  seats: unknown,
  languages: readonly string[],
  at: Place,
): Settings {
  const blank = readBlankOption(contest, languages, at);
  const limits = readLimits(contest.choose, within(at, "choose"));
  const most = asNumber(limits.max) ?? (type === "approval" ? undefined : typeof seats === "number" ? seats : 1);
  const writeIns = readWriteIns(
    contest["write-ins"],
    typeof most === "number" ? most : Infinity,
    within(at, "write-ins"),
  );
  const kind = { isYesNo: type === "yes-no", canReopen: false };
  const candidates = readCandidates(contest, kind, languages, at) ?? (writeIns && []);
  const options = Array.isArray(candidates) ? [...(candidates as unknown[]), ...blank] : candidates;
  if (writeIns && countOf(options) === 0) report(within(at, "options"), problem("write-ins-alone"));
  // With a blank and a minimum of 0, an empty ballot would be a second way to vote blank, which is not counted.
  const choose = { min: asNumber(limits.min ?? blank.length), max: most ?? countOf(candidates) + (writeIns ?? 0) };
  const base = showsBlanks({ choose } as Contest) ? "votes" : "ballots";
  const majority = readShare(contest.majority, (text) => parseMajority(text, base), within(at, "majority"));
  return { choose, options, majority, writeIns };
}

/** The options and limits of a ranked or score contest. Every score contest can be left blank. */
function readOrdering(contest: Settings, type: string, languages: readonly string[], at: Place): Settings {
  const options = readCandidates(contest, { isYesNo: false, canReopen: true }, languages, at);
  const hasBlank = asFlag(contest.blank ?? "false");
  if (hasBlank === undefined) report(within(at, "blank"), problem("blank-without-name"));
  if (type === "score") return { options, choose: { min: 0, max: countOf(options) } };
  if ("ranks" in contest && "choose" in contest) report(within(at, "choose"), problem("ranks-and-choose"));
  const key = "ranks" in contest ? "ranks" : "choose";
  const { min, max } = readLimits(contest[key], within(at, key));
  const choose = { min: asNumber(min ?? Number(hasBlank ?? false)), max: asNumber(max) ?? countOf(options) };
  return { options, choose, blank: hasBlank === true || undefined };
}

export function readContest(settings: Settings, defaults: ContestDefaults, place: Place): Settings {
  const { languages, turnout } = defaults;
  const known = pickKnown(settings, "contest", place);
  const seats = asNumber(known.seats ?? "1");
  const { type, method } = readTypeAndMethod(known, seats, place);
  // Of a type that is not understood, nobody can say which settings it lacks.
  const contest = type ? pickForType(known, type, place) : known;
  const own =
    type && !method
      ? readChoosing(contest, type, seats, languages, place)
      : readOrdering(type ? contest : { options: contest.options }, type ?? "", languages, place);
  const title = asText(languages, contest.title);
  const scale = { method, title: excerpt(textsIn(title).at(0) ?? "") };
  const takesLot = type !== "yes-no" && !own.writeIns;
  return {
    id: contest.id ?? deriveId(languages, title),
    title,
    description: asText(languages, contest.description),
    type: type ? (type === "k-of-n" ? undefined : type) : contest.type,
    method,
    seats,
    ...own,
    grades: type === "score" ? readGrades(contest.grades, scale, languages, within(place, "grades")) : undefined,
    ties: "ties" in contest ? readTies(contest.ties, within(place, "ties")) : takesLot ? defaults.ties : undefined,
    turnout: "turnout" in contest ? readShare(contest.turnout, parseTurnout, within(place, "turnout")) : turnout,
  };
}
