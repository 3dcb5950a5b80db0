/** From a contest's settings in an election file to a contest of the manifest that is yet to be validated. */
import type { Threshold } from "@ostrakon/counting";
import type { Messages as OptionNames } from "@ostrakon/locales/option-names";
import { catalogues } from "@ostrakon/locales/option-names/all";
import { showsBlanks, type Contest } from "@ostrakon/protocol";
import { failure, problem } from "../file-problem.js";
import { asFlag, asKeyword, asNumber, asText, deriveId, isSettings, mapList, pickKnown } from "./setting-values.js";
import { report, within } from "./setting-values.js";
import type { Place, Settings } from "./setting-values.js";
import { parseMajority, parseTurnout, type ShareResult } from "./shares.js";

/** What a contest takes from its election. */
export interface ContestDefaults {
  readonly languages: readonly string[];
  readonly turnout: Threshold | undefined;
}

const BUILT_IN: Readonly<Partial<Record<string, OptionNames>>> = catalogues;

function makeBuiltInOption(
  id: keyof OptionNames,
  value: unknown,
  languages: readonly string[],
  place: Place,
): Settings {
  const given = asText(languages, value ?? {});
  const own = isSettings(given) ? given : {};
  if (!isSettings(given)) report(within(place, id), problem("wrong-type", { expected: "string" }));
  const builtIn = languages.flatMap((tag) => {
    const name = BUILT_IN[tag.split("-", 1)[0]]?.[id];
    return name ? [[tag, name] as const] : [];
  });
  // If the officer rewords the option, as "Abstain" for the blank, the built-in names no longer translate it.
  const isReworded = builtIn.some(([tag, name]) => (own[tag] ?? name) !== name);
  const name = { ...(isReworded ? {} : Object.fromEntries(builtIn)), ...own };
  const [first] = languages;
  if (first in name) return { id, name };
  report(within(place, id), problem("option-needs-name", { id, language: first }));
  return { id, name: { [first]: id } };
}

const readOptions = (options: unknown, languages: readonly string[], place: Place): unknown =>
  mapList(options, (option, i) => {
    const given = typeof option === "string" ? { name: option } : option;
    if (!isSettings(given)) return given;
    const own = pickKnown(given, "option", within(place, "options", i));
    const [name, description, party] = [own.name, own.description, own.party].map((text) => asText(languages, text));
    return { id: own.id ?? deriveId(languages, name) ?? `${i + 1}`, name, description, party };
  });

function readCandidates(contest: Settings, isYesNo: boolean, languages: readonly string[], place: Place): unknown {
  const listed = readOptions(contest.options, languages, place);
  if (!isYesNo) {
    for (const key of ["yes", "no"].filter((own) => own in contest))
      report(within(place, key), problem("only-for-yes-no"));
    return listed;
  }
  // Listed options are accepted only with the ids yes and no, since nothing else says which one is in favour.
  const fits = String(mapList(listed, (option) => (isSettings(option) ? option.id : ""))) === "yes,no";
  if (fits && !("yes" in contest || "no" in contest)) return listed;
  if (listed !== undefined) report(within(place, "options"), problem("options-in-yes-no"));
  return (["yes", "no"] as const).map((id) => makeBuiltInOption(id, contest[id], languages, place));
}

/** The usual names of a choice that is meant to be able to win. */
const REOPEN = /^(?:r\.?o\.?n\.?|.*\bre-? ?open\b.*\bnominations?\b.*)$/i;

function makeBlankOption(name: unknown, languages: readonly string[], place: Place): Settings {
  const names = isSettings(name) ? Object.values(name) : [name];
  if (names.some((text) => typeof text === "string" && text.length < 100 && REOPEN.test(text)))
    report(within(place, "blank"), problem("blank-should-win"));
  return { ...makeBuiltInOption("blank", name, languages, place), blank: true };
}

function readLimits(choose: unknown, place: Place): Settings {
  if (isSettings(choose)) return pickKnown(choose, "choose", within(place, "choose"));
  const text = typeof choose === "string" ? choose.toLowerCase() : "";
  const between = /^(\d+) ?(?:-|–|to|\.\.) ?(\d+)$/.exec(text);
  if (between) return { min: between[1], max: between[2] };
  const [, exactly, count = choose] = /^(?:(exactly)|up to|at most) (\d+)$/.exec(text) ?? [];
  return { min: exactly ? count : undefined, max: count };
}

export function readShare<T>(value: unknown, parse: (text: string) => ShareResult<T>, place: Place): T | undefined {
  if (value === undefined) return undefined;
  const share = typeof value === "string" ? parse(value) : failure("not-a-share");
  if ("value" in share) return share.value;
  report(place, share.problem);
  return undefined;
}

export function readContest(settings: Settings, { languages, turnout }: ContestDefaults, place: Place): Settings {
  const contest = pickKnown(settings, "contest", place);
  const type = asKeyword(contest.type);
  const candidates = readCandidates(contest, type === "yes-no", languages, place);
  const count = Array.isArray(candidates) ? candidates.length : 1;
  const hasBlank = asFlag(contest.blank) ?? contest.blank !== undefined;
  const blankName = asFlag(contest.blank) ? undefined : contest.blank;
  const seats = asNumber(contest.seats ?? "1");
  const limits = readLimits(contest.choose, place);
  const choose = {
    // With a blank and a minimum of 0, an empty ballot would be a second way to vote blank, which is not counted.
    min: asNumber(limits.min ?? Number(hasBlank)),
    max: asNumber(limits.max) ?? (type === "approval" ? count : typeof seats === "number" ? seats : 1),
  };
  const defaultBase = showsBlanks({ choose } as Contest) ? "votes" : "ballots";
  const title = asText(languages, contest.title);
  return {
    id: contest.id ?? deriveId(languages, title),
    title,
    description: asText(languages, contest.description),
    type: type === "k-of-n" ? undefined : type,
    seats,
    choose,
    options:
      hasBlank && Array.isArray(candidates)
        ? [...(candidates as unknown[]), makeBlankOption(blankName, languages, place)]
        : candidates,
    majority: readShare(contest.majority, (text) => parseMajority(text, defaultBase), within(place, "majority")),
    turnout: "turnout" in contest ? readShare(contest.turnout, parseTurnout, within(place, "turnout")) : turnout,
  };
}
