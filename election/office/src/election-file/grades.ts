/** The grades of a score contest. A scale that is read upside down elects the loser, so its direction is checked. */
import { range } from "@ostrakon/crypto-lib";
import { MAX_GRADES } from "@ostrakon/protocol";
import { excerpt, problem } from "../file-problem.js";
import { fold } from "../voter-list/fold.js";
import { builtInNameOf } from "./option-settings.js";
import { asText, isSettings, pickKnown, report, textsIn, warn, within, type Place } from "./setting-values.js";

const BUILT_IN = ["grade-0", "grade-1", "grade-2", "grade-3", "grade-4", "grade-5"] as const;
const DEFAULT_SCALE = "0 to 5";

/** Words of scales in the booth's languages, from the worst to the best. Those in one line are not ordered. */
const WORDS = [
  `reject, to reject, rejected, unacceptable, terrible, awful, very bad, very poor, worst, strongly disagree, strongly oppose, veto,
  abzulehnen, ablehnen, ungenügend, sehr schlecht, à rejeter, très mauvais, inaceptable, rechazar, muy malo, muy mal, مرفوض`,
  `poor, bad, weak, insufficient, inadequate, unsatisfactory, disagree, oppose, against, no, dislike, schlecht, mangelhaft, dagegen, nein,
  insuffisant, mauvais, contre, non, insuficiente, malo, mal, en contra, ضعيف`,
  `acceptable, fair, ok, okay, average, adequate, satisfactory, neutral, maybe, annehmbar, ausreichend, befriedigend, genügend, passable,
  assez bien, neutre, aceptable, suficiente, regular, مقبول`,
  "good, agree, support, for, yes, like, gut, dafür, ja, bien, bon, pour, oui, bueno, a favor, sí, جيد",
  "very good, great, strongly agree, strongly support, sehr gut, très bien, très bon, muy bien, muy bueno, جيد جدًا",
  "excellent, outstanding, best, ausgezeichnet, hervorragend, exzellent, excelente, sobresaliente, ممتاز",
];
const LEVELS = new Map(WORDS.flatMap((line, level) => line.split(",").map((word) => [fold(word), level] as const)));

const levelOf = (grade: unknown): number | undefined =>
  textsIn(grade)
    .map((text) => LEVELS.get(fold(text).replace(/\d/g, "")))
    .find((level) => level !== undefined);

/** The number in each name, as in "3" or "3 stars". Undefined unless all have one. */
function numbersIn(grades: readonly unknown[]): number[] | undefined {
  const found = grades.map((grade) => /[-−]?\d+(?:\.\d+)?/.exec(textsIn(grade).at(0) ?? "")?.[0].replace("−", "-"));
  return found.includes(undefined) ? undefined : found.map(Number);
}

/** 1 if the values only rise, -1 if they only fall, and otherwise 0. */
function slopeOf(values: readonly number[]): number {
  const steps = new Set(values.slice(1).map((value, i) => Math.sign(value - values[i])));
  return Number(steps.has(1)) - Number(steps.has(-1));
}

/** Whether the names put the best first, and whether they leave no doubt of that. */
function guessDirection(grades: readonly unknown[]): { isBestFirst: boolean; isPlain: boolean } {
  const byWords = slopeOf(grades.flatMap((grade) => levelOf(grade) ?? []));
  if (byWords !== 0) return { isBestFirst: byWords < 0, isPlain: true };
  const numbers = numbersIn(grades) ?? [];
  const byNumbers = slopeOf(numbers);
  // On a scale from 1, some countries' schools give the best mark a 1.
  if (byNumbers !== 0) return { isBestFirst: byNumbers < 0, isPlain: Math.min(...numbers) !== 1 };
  return { isBestFirst: /^A\W?$/.test(textsIn(grades[0]).at(0) ?? ""), isPlain: false };
}

/** `0 to 10`, or names with commas between them, as a list. */
function asScale(value: unknown): unknown {
  if (typeof value !== "string") return value;
  const ends = /^([-+]?\d{1,3}) ?(?:-|–|to|\.\.) ?([-+]?\d{1,3})$/i.exec(value)?.slice(1).map(Number);
  if (!ends) return /[,;]/.test(value) ? value.split(/[,;]/).map((name) => name.trim()) : value;
  const [from, to] = ends;
  return range(Math.abs(to - from) + 1).map((i) => String(from + i * Math.sign(to - from)));
}

function builtInGrades(languages: readonly string[], place: Place): unknown[] {
  const grades = BUILT_IN.map((id) => builtInNameOf(id, languages));
  if (!(languages[0] in grades[0])) report(place, problem("grades-need-names", { language: languages[0] }));
  return grades;
}

/** The grades, the worst first. `place` is that of the setting. */
export function readGrades(
  value: unknown,
  { method, title }: { method?: string; title: string },
  languages: readonly string[],
  place: Place,
): unknown {
  if (value === undefined && method !== "total") return builtInGrades(languages, place);
  const stated = isSettings(value) ? Object.entries(pickKnown(value, "grades", place)) : [];
  const [direction, written] = stated.length === 1 ? stated[0] : [undefined, value ?? DEFAULT_SCALE];
  const listed = asScale(written);
  if (!Array.isArray(listed) || listed.length < 2 || listed.length > MAX_GRADES) {
    report(direction ? within(place, direction) : place, problem("bad-grades", { limit: MAX_GRADES }));
    return undefined;
  }
  const names = listed.map((grade) => asText(languages, grade));
  const guess = guessDirection(names);
  const isBestFirst = direction ? direction === "best-first" : guess.isBestFirst;
  const grades = isBestFirst ? names.reverse() : names;
  const [worst, best] = [grades[0], grades.at(-1)].map((grade) => excerpt(textsIn(grade).at(0) ?? ""));
  if (method === "total" && numbersIn(grades)?.some((number, i) => number !== i))
    report(place, problem("grades-not-from-zero", { most: grades.length - 1 }));
  if (!direction && !guess.isPlain) warn(place, problem("grades-order-guessed", { title, worst, best }));
  if (direction && guess.isPlain && guess.isBestFirst !== isBestFirst)
    warn(place, problem("grades-order-odd", { title, worst, best }));
  return grades;
}
