/** What the columns hold when no heading says so: as Helios, Belenios and Zeus order them, or as their values suggest. */
import { problem, type Note } from "../file-problem.js";
import { isAddress } from "./email.js";
import { VoterListError, type ColumnRole } from "./list.js";
import { mostly } from "./table.js";
import { readWeight } from "./weight.js";

export type Roles = Partial<Record<ColumnRole, number>>;
export interface Guess {
  readonly roles: Roles;
  readonly notes: readonly Note[];
  /** How many cells a row may have, where the format says so. */
  readonly width?: number;
}

const HELIOS_TYPES = /^(?:password|github|gitlab|google|facebook|twitter|linkedin|yahoo|live|cas|ldap|clever)$/i;

export const holdsAddresses = (values: readonly string[]): boolean => mostly(values, isAddress);
export const holdsNames = (values: readonly string[]): boolean => mostly(values, (value) => /^\D+ \D+$/.test(value));
const holdsWords = (values: readonly string[]): boolean =>
  mostly(values, (value) => /^\p{Lu}[^\d@_]*\p{Ll}$/u.test(value));
const holdsNumbers = (values: readonly string[]): boolean =>
  mostly(values, (value) => /^[-+]?[\d.,'’ ]+$/.test(value) || "weight" in readWeight(value));

/** Zeus's columns are the id, email, first name, last name, father's name, mobile number, weight. */
function isZeus(columns: readonly (readonly string[])[]): boolean {
  if (columns.length !== 7) return false;
  const [ids, addresses, firstNames, lastNames, , mobiles, weights] = columns;
  const areNames = [firstNames, lastNames].every((values) => mostly(values, (value) => /^[^\d@]+$/.test(value)));
  const areMobiles = mobiles.length === 0 || mostly(mobiles, (value) => /^\+?[\d ()-]{7,}$/.test(value));
  return ids.length > 0 && holdsAddresses(addresses) && areNames && areMobiles && holdsNumbers(weights);
}

/** `columns` has the first values of each column. The notes say where another reading is possible. */
export function guessByValues(columns: readonly (readonly string[])[]): Guess {
  const [first = [], second = [], third = []] = columns;
  if (mostly(first, (value) => HELIOS_TYPES.test(value)) && second.length > 0)
    return { roles: { id: 1, email: 2, name: 3 }, notes: [problem("read-as-helios")] };
  if (isZeus(columns)) {
    const notes = [problem("read-as-zeus")];
    return { roles: { id: 0, email: 1, "first-name": 2, "last-name": 3, weight: 6 }, notes };
  }
  const withAddresses = columns.flatMap((values, i) => (holdsAddresses(values) ? [i] : []));
  if (withAddresses.length > 2) throw new VoterListError("several-address-columns");
  const fullest = columns.reduce((most, { length }) => Math.max(most, length), 0);
  // A weight like 1,5 gives its row a fourth cell, which must not change how the other rows are read.
  const isNarrow = columns.slice(3).every(({ length }) => length < fullest && length <= third.length);
  const asBelenios = (holdsAddresses(first) || first.length === 0) && isNarrow && !holdsNames(second);
  if (asBelenios && (holdsNumbers(third) || (third.length === 0 && !holdsWords(second)))) {
    const role = holdsNumbers(second) && third.length === 0 ? "weight" : holdsAddresses(second) ? "email" : "name";
    const note = problem("read-as-belenios", { role });
    return { roles: { email: 0, id: 1, weight: 2 }, notes: second.length + third.length > 0 ? [note] : [], width: 3 };
  }

  const email = withAddresses.at(-1);
  const others = columns.flatMap((values, i) => (i === email || values.length === 0 ? [] : [i]));
  const named = others.find((i) => holdsNames(columns[i]));
  const words = others.filter((i) => holdsWords(columns[i]) && !holdsNames(columns[i]));
  if (email === 1 && first.length > 0 && !holdsNames(first) && !holdsNumbers(third)) {
    const note = problem("read-as-old-helios", { mayBeName: holdsWords(first) });
    return { roles: { id: 0, email, name: 2 }, notes: [note] };
  }
  const id = others.find((i) => {
    const values = columns[i];
    if (holdsNames(values) || words.includes(i)) return false;
    // Otherwise any text file would pass for a list of ids.
    if (email === undefined && (values.length < fullest || mostly(values, (value) => value.includes(" "))))
      return false;
    // Further right, numbers may be weights or postcodes, and a word that repeats may be a group.
    return i === 0 || (i === 1 && email === 0) || (!holdsNumbers(values) && new Set(values).size === values.length);
  });
  const names: Roles =
    named === undefined && words[1] === words[0] + 1
      ? { "first-name": words[0], "last-name": words[1] }
      : { name: named ?? words.at(0) };
  return { roles: { id, email, ...names }, notes: [problem("read-by-values")] };
}
