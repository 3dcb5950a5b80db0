/** A contest's type and method under their usual names, and the settings that go with each type. */
import { RANKED_METHODS, SCORE_METHODS } from "@ostrakon/protocol";
import { problem, type InputProblem } from "../file-problem.js";
import { REOPENING } from "./option-settings.js";
import { asFlag, asKeyword, report, within, type Place, type Settings } from "./setting-values.js";

const TYPES = ["k-of-n", "yes-no", "approval", "ranked", "score"];
const METHODS: Readonly<Record<string, readonly string[]>> = { ranked: RANKED_METHODS, score: SCORE_METHODS };

/** Other names, without their dashes, for a type, a method or a way to settle ties. */
const SYNONYMS: Readonly<Record<string, RegExp>> = {
  ranked: /^(?:rank|ranking|rankedchoice|rcv|preferential)$/,
  score: /^(?:scores|scored|range|rating)$/,
  irv: /^(?:instantrunoff|alternativevote|av)$/,
  stv: /^(?:scottish|scottishstv|singletransferablevote)$/,
  meek: /^meeks?(?:stv)?$/,
  schulze: /^(?:condorcet|beatpath|schulze|condorcetschulze)$/,
  total: /^(?:sum|totals|points)$/,
  "majority-judgment": /^majorityjudge?ment$/,
  lot: /^(?:bylot|lots|lottery|draw|random)$/,
  report: /^reported$/,
};

function asUsualName(value: unknown): unknown {
  const keyword = asKeyword(value);
  if (typeof keyword !== "string") return keyword;
  const bare = keyword.replace(/[-'’]|(?:voting|method)$/g, "");
  return Object.keys(SYNONYMS).find((name) => name === bare || SYNONYMS[name].test(bare)) ?? keyword;
}

const typeOfMethod = (method: unknown): string | undefined =>
  Object.keys(METHODS).find((type) => METHODS[type].includes(method as string));

/** A method may stand for its type, as in `type: stv`. A type that is not understood is reported, and undefined. */
export function readTypeAndMethod(contest: Settings, seats: unknown, place: Place): { type?: string; method?: string } {
  const [written, given] = [contest.type, contest.method].map(asUsualName);
  const implied = typeOfMethod(written);
  const type = TYPES.find((name) => name === (implied ?? written ?? typeOfMethod(given) ?? "k-of-n"));
  if (!type) report(within(place, "type"), problem("not-one-of", { names: TYPES }));
  if (type !== "ranked" && type !== "score") return { type };
  const standard = implied ? String(written) : type === "score" ? "total" : seats === 1 ? "irv" : "stv";
  const method = METHODS[type].find((name) => name === (given ?? standard));
  if (!method) report(within(place, "method"), problem("not-one-of", { names: METHODS[type] }));
  return { type, method: method ?? standard };
}

/** `lot`, or undefined if a tie is to be reported. */
export function readTies(value: unknown, place: Place): "lot" | undefined {
  const ties = asUsualName(value ?? "report");
  if (ties !== "lot" && ties !== "report") report(place, problem("not-one-of", { names: ["lot", "report"] }));
  return ties === "lot" ? ties : undefined;
}

/** The settings that only some types have. */
const OWNERS: Readonly<Record<string, readonly string[]>> = {
  yes: ["yes-no"],
  no: ["yes-no"],
  method: ["ranked", "score"],
  ranks: ["ranked"],
  grades: ["score"],
  reopen: ["ranked", "score"],
  "none-of-the-above": ["ranked", "score"],
  "write-ins": ["k-of-n", "approval"],
  majority: ["k-of-n", "yes-no", "approval"],
  choose: ["k-of-n", "yes-no", "approval", "ranked"],
};
const FLAGS: readonly string[] = [...REOPENING, "write-ins"];

function explainStraySetting(key: string, type: string): InputProblem {
  if (key === "yes" || key === "no") return problem("only-for-yes-no");
  if (key === "write-ins") return problem("write-ins-need-choices", { type });
  if (FLAGS.includes(key)) return problem("reopen-needs-ranks");
  if (key === "majority") return problem("majority-beside-method");
  return key === "choose" ? problem("choose-in-score") : problem("only-for-types", { names: OWNERS[key] });
}

/** The settings that a contest of this type has. Any other is reported, unless it is a flag that is off. */
export function pickForType(contest: Settings, type: string, place: Place): Settings {
  const stray = Object.keys(OWNERS).filter((key) => key in contest && !OWNERS[key].includes(type));
  for (const key of stray)
    if (!FLAGS.includes(key) || asFlag(contest[key]) !== false)
      report(within(place, key), explainStraySetting(key, type));
  return Object.fromEntries(Object.entries(contest).filter(([key]) => !stray.includes(key)));
}
