/** A contest's options: those that the file lists, and those that have built-in names. */
import type { Messages as OptionNames } from "@ostrakon/locales/option-names";
import { catalogues } from "@ostrakon/locales/option-names/all";
import { problem } from "../file-problem.js";
import { fold } from "../voter-list/fold.js";
import { asFlag, asText, deriveId, isSettings, mapList, pickKnown, report, textsIn } from "./setting-values.js";
import { warn, within, type Place, type Settings } from "./setting-values.js";

const BUILT_IN: Readonly<Partial<Record<string, OptionNames>>> = catalogues;
/** The settings of a contest that add an option whose seats stay empty. */
export const REOPENING = ["reopen", "none-of-the-above"] as const;

/** The name in each of these languages that has one built in. */
export const builtInNameOf = (id: keyof OptionNames, languages: readonly string[]): Record<string, string> =>
  Object.fromEntries(
    languages.flatMap((tag) => {
      const name = BUILT_IN[tag.split("-", 1)[0]]?.[id];
      return name ? [[tag, name] as const] : [];
    }),
  );

function makeBuiltInOption(
  id: keyof OptionNames,
  value: unknown,
  languages: readonly string[],
  place: Place,
): Settings {
  const given = asText(languages, value ?? {});
  const own = isSettings(given) ? given : {};
  if (!isSettings(given)) report(within(place, id), problem("wrong-type", { expected: "string" }));
  const builtIn = builtInNameOf(id, languages);
  // If the officer rewords the option, as "Abstain" for the blank, the built-in names no longer translate it.
  const isReworded = Object.entries(builtIn).some(([tag, name]) => (own[tag] ?? name) !== name);
  const name = { ...(isReworded ? {} : builtIn), ...own };
  const [first] = languages;
  if (first in name) return { id, name };
  report(within(place, id), problem("option-needs-name", { id, language: first }));
  return { id, name: { [first]: id } };
}

/** A setting like `blank` is a flag, or else the option's name. Gives no option if the flag is off. */
function readOptional(id: keyof OptionNames, contest: Settings, languages: readonly string[], at: Place): Settings[] {
  const flag = asFlag(contest[id]);
  return (flag ?? id in contest) ? [makeBuiltInOption(id, flag ? undefined : contest[id], languages, at)] : [];
}

/** Folded, these are the usual names of a choice that is meant to be able to win. */
const REOPEN = /^ron$|reopen.*nomination/;
const NONE =
  /^(?:nota|none|nobody|noone|nocandidate)$|^noneof(?:the|these|them|theabove)?(?:candidates|options)?(?:nota)?$/;
const ABSTAIN = /^(?:abstain|abstention|blank)$/;
const BUILT_IN_REOPENING = REOPENING.flatMap((id) => Object.values(catalogues).map((names) => fold(names[id])));
/** In small letters these are people's names too. */
const MAY_BE_PERSON = /^[Rr]on$|^[Nn]ota$/;

/** Whether this is a usual name for "Re-open nominations" or "None of the above". */
export const saysReopen = (text: string): boolean =>
  [REOPEN, NONE].some((pattern) => pattern.test(fold(text))) || BUILT_IN_REOPENING.includes(fold(text));

/** Without this, an option named "Re-open nominations" would be declared elected, and could win only one seat. */
function readReopenFlag({ name, reopen }: Settings, canReopen: boolean, place: Place): true | undefined {
  if (reopen !== undefined) {
    const flag = asFlag(reopen);
    if (flag === undefined) report(within(place, "reopen"), problem("not-one-of", { names: ["true", "false"] }));
    if (flag && !canReopen) report(within(place, "reopen"), problem("reopen-needs-ranks"));
    return (flag && canReopen) || undefined;
  }
  const found = canReopen ? textsIn(name).find(saysReopen) : undefined;
  if (found === undefined) return undefined;
  if (!MAY_BE_PERSON.test(found)) return true;
  warn(place, problem("reopen-or-person", { name: found }));
  return undefined;
}

const readListed = (options: unknown, canReopen: boolean, languages: readonly string[], place: Place): unknown =>
  mapList(options, (option, i) => {
    const given = typeof option === "string" ? { name: option } : option;
    if (!isSettings(given)) return given;
    const at = within(place, "options", i);
    const own = pickKnown(given, "option", at);
    const [name, description, party] = [own.name, own.description, own.party].map((text) => asText(languages, text));
    const reopen = readReopenFlag(own, canReopen, at);
    const abstention = canReopen && !reopen ? textsIn(own.name).find((text) => ABSTAIN.test(fold(text))) : undefined;
    if (abstention !== undefined) warn(at, problem("abstention-can-win", { name: abstention }));
    return { id: own.id ?? deriveId(languages, name) ?? `${i + 1}`, name, description, party, reopen };
  });

/** The options that can win. `canReopen`: the contest is ranked or scored. */
export function readCandidates(
  contest: Settings,
  { isYesNo, canReopen }: { isYesNo: boolean; canReopen: boolean },
  languages: readonly string[],
  place: Place,
): unknown {
  const listed = readListed(contest.options, canReopen, languages, place);
  if (isYesNo) {
    // Listed options are accepted only with the ids yes and no, since nothing else says which one is in favour.
    const fits = String(mapList(listed, (option) => (isSettings(option) ? option.id : ""))) === "yes,no";
    if (fits && !("yes" in contest || "no" in contest)) return listed;
    if (listed !== undefined) report(within(place, "options"), problem("options-in-yes-no"));
    return (["yes", "no"] as const).map((id) => makeBuiltInOption(id, contest[id], languages, place));
  }
  if (!canReopen || !Array.isArray(listed)) return listed;
  const options = listed as unknown[];
  for (const id of REOPENING) {
    for (const option of readOptional(id, contest, languages, place)) {
      if (options.some((each) => isSettings(each) && each.reopen)) report(within(place, id), problem("reopen-twice"));
      else options.push({ ...option, reopen: true });
    }
  }
  return options;
}

/** The blank option of a contest in which voters choose, if it has one. */
export function readBlankOption(contest: Settings, languages: readonly string[], place: Place): Settings[] {
  if (textsIn(contest.blank).some((text) => REOPEN.test(fold(text))))
    report(within(place, "blank"), problem("blank-should-win"));
  return readOptional("blank", contest, languages, place).map((option) => ({ ...option, blank: true }));
}
