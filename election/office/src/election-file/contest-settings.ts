/** From a contest's settings in an election file to a contest of the manifest that is yet to be validated. */
import { showsBlanks, type Contest, type Threshold } from "@ostrakon/protocol";
import { each, flag, idFrom, isSettings, keyword, known, number, report, textIn, within } from "./setting-values.js";
import type { Place, Settings } from "./setting-values.js";
import { readMajority, readTurnout } from "./written-share.js";

/** What a contest takes from its election. */
export interface Surroundings {
  readonly languages: readonly string[];
  readonly turnout: Threshold | undefined;
}

const BUILT_IN: Readonly<Record<"yes" | "no" | "blank", Partial<Record<string, string>>>> = {
  yes: { en: "Yes", de: "Ja", fr: "Oui", es: "Sí", ar: "نعم" },
  no: { en: "No", de: "Nein", fr: "Non", es: "No", ar: "لا" },
  blank: { en: "Blank vote", de: "Leere Stimme", fr: "Vote blanc", es: "Voto en blanco", ar: "ورقة بيضاء" },
};

function madeOption(id: keyof typeof BUILT_IN, value: unknown, languages: readonly string[], place: Place): Settings {
  const given = textIn(languages, value ?? {});
  const own = isSettings(given) ? given : {};
  if (!isSettings(given)) report(within(place, id), "Expected a text");
  const builtIn = languages.flatMap((tag) => {
    const name = BUILT_IN[id][tag.slice(0, 3).replace("-", "")];
    return name ? [[tag, name] as const] : [];
  });
  // Beside "Abstain", the built-in names would be wrong translations.
  const isReworded = builtIn.some(([tag, name]) => (own[tag] ?? name) !== name);
  const name = { ...(isReworded ? {} : Object.fromEntries(builtIn)), ...own };
  const [first] = languages;
  if (first in name) return { id, name };
  report(within(place, id), `Give this option's name in ${first}, like ${id}: { ${first}: … }`);
  return { id, name: { [first]: id } };
}

const listedOptions = (options: unknown, languages: readonly string[], place: Place): unknown =>
  each(options, (option, i) => {
    const given = typeof option === "string" ? { name: option } : option;
    if (!isSettings(given)) return given;
    const own = known(given, "option", within(place, "options", i));
    const [name, description, party] = [own.name, own.description, own.party].map((text) => textIn(languages, text));
    return { id: own.id ?? idFrom(languages, name) ?? `${i + 1}`, name, description, party };
  });

function candidatesIn(contest: Settings, isYesNo: boolean, languages: readonly string[], place: Place): unknown {
  const listed = listedOptions(contest.options, languages, place);
  if (!isYesNo) {
    for (const key of ["yes", "no"].filter((own) => own in contest))
      report(within(place, key), "Only a contest with type: yes-no has this setting");
    return listed;
  }
  // Only these ids say which option is the one in favour.
  const fits = String(each(listed, (option) => (isSettings(option) ? option.id : ""))) === "yes,no";
  if (fits && !("yes" in contest || "no" in contest)) return listed;
  if (listed !== undefined) {
    report(within(place, "options"), "A yes-no contest makes its own options. Name them with yes: and no: instead");
  }
  return (["yes", "no"] as const).map((id) => madeOption(id, contest[id], languages, place));
}

/** The usual names of a choice that is meant to be able to win. */
const REOPEN = /^(?:r\.?o\.?n\.?|.*\bre-? ?open\b.*\bnominations?\b.*)$/i;

function blankOption(name: unknown, languages: readonly string[], place: Place): Settings {
  const names = isSettings(name) ? Object.values(name) : [name];
  if (names.some((text) => typeof text === "string" && text.length < 100 && REOPEN.test(text))) {
    report(
      within(place, "blank"),
      "A blank wins nothing, so a candidate with fewer votes would beat this choice. List it under options instead",
    );
  }
  return { ...madeOption("blank", name, languages, place), blank: true };
}

function limitsIn(choose: unknown, place: Place): Settings {
  if (isSettings(choose)) return known(choose, "choose", within(place, "choose"));
  const text = typeof choose === "string" ? choose.toLowerCase() : "";
  const between = /^(\d+) ?(?:-|–|to|\.\.) ?(\d+)$/.exec(text);
  if (between) return { min: between[1], max: between[2] };
  const [, exactly, count = choose] = /^(?:(exactly)|up to|at most) (\d+)$/.exec(text) ?? [];
  return { min: exactly ? count : undefined, max: count };
}

export function shareIn<T>(
  value: unknown,
  read: (text: string) => { value: T | undefined } | { problem: string },
  place: Place,
): T | undefined {
  if (value === undefined) return undefined;
  const share = typeof value === "string" ? read(value) : { problem: "Expected a share, like 2/3 or 50%" };
  if ("value" in share) return share.value;
  report(place, share.problem);
  return undefined;
}

export function contestOf(settings: Settings, { languages, turnout }: Surroundings, place: Place): Settings {
  const contest = known(settings, "contest", place);
  const type = keyword(contest.type);
  const candidates = candidatesIn(contest, type === "yes-no", languages, place);
  const count = Array.isArray(candidates) ? candidates.length : 1;
  const hasBlank = flag(contest.blank) ?? contest.blank !== undefined;
  const blankName = flag(contest.blank) ? undefined : contest.blank;
  const seats = number(contest.seats ?? "1");
  const limits = limitsIn(contest.choose, place);
  const choose = {
    // Otherwise there would be two ways to vote blank, and only one of them counted.
    min: number(limits.min ?? Number(hasBlank)),
    max: number(limits.max) ?? (type === "approval" ? count : typeof seats === "number" ? seats : 1),
  };
  const usual = showsBlanks({ choose } as Contest) ? "votes" : "ballots";
  const title = textIn(languages, contest.title);
  return {
    id: contest.id ?? idFrom(languages, title),
    title,
    description: textIn(languages, contest.description),
    type: type === "k-of-n" ? undefined : type,
    seats,
    choose,
    options:
      hasBlank && Array.isArray(candidates)
        ? [...(candidates as unknown[]), blankOption(blankName, languages, place)]
        : candidates,
    majority: shareIn(contest.majority, (text) => readMajority(text, usual), within(place, "majority")),
    turnout: "turnout" in contest ? shareIn(contest.turnout, readTurnout, within(place, "turnout")) : turnout,
  };
}
