/** What the columns hold when no heading says so: as Helios, Belenios and Zeus order them, or as their values suggest. */
import { isAddress } from "./address.js";
import { VoterListError, type ColumnRole } from "./list.js";
import { mostly } from "./table.js";
import { readWeight } from "./weight.js";

export type Roles = Partial<Record<ColumnRole, number>>;
export interface Guess {
  readonly roles: Roles;
  readonly notes: readonly string[];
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

/** Id, email, first name, last name, father's name, mobile number, weight. */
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
  if (mostly(first, (value) => HELIOS_TYPES.test(value)) && second.length > 0) {
    const notes = ["Read as a Helios list: type, id, email, name. Every voter gets a voting code, whatever the type."];
    return { roles: { id: 1, email: 2, name: 3 }, notes };
  }
  if (isZeus(columns)) {
    const notes = ["Read as a Zeus list: id, email, first name, last name, father's name, mobile number, weight."];
    return { roles: { id: 0, email: 1, "first-name": 2, "last-name": 3, weight: 6 }, notes };
  }
  const withAddresses = columns.flatMap((values, i) => (holdsAddresses(values) ? [i] : []));
  if (withAddresses.length > 2) {
    throw new VoterListError("The rows hold several addresses each. Put one voter on each line, or add a header.");
  }
  const fullest = columns.reduce((most, { length }) => Math.max(most, length), 0);
  // A weight like 1,5 gives its row a fourth cell, which must not change how the other rows are read.
  const isNarrow = columns.slice(3).every(({ length }) => length < fullest && length <= third.length);
  const asBelenios = (holdsAddresses(first) || first.length === 0) && isNarrow && !holdsNames(second);
  if (asBelenios && (holdsNumbers(third) || (third.length === 0 && !holdsWords(second)))) {
    const other = holdsNumbers(second) && third.length === 0 ? "weight" : holdsAddresses(second) ? "email" : "name";
    const note = `Read as a Belenios list: address, login, weight. If column 2 is the ${other}, add --column ${other}=2.`;
    return { roles: { email: 0, id: 1, weight: 2 }, notes: second.length + third.length > 0 ? [note] : [], width: 3 };
  }

  const email = withAddresses.at(-1);
  const others = columns.flatMap((values, i) => (i === email || values.length === 0 ? [] : [i]));
  const named = others.find((i) => holdsNames(columns[i]));
  const words = others.filter((i) => holdsWords(columns[i]) && !holdsNames(columns[i]));
  if (email === 1 && first.length > 0 && !holdsNames(first) && !holdsNumbers(third)) {
    const doubt = holdsWords(first) ? " If column 1 is the name, add --column name=1." : "";
    return { roles: { id: 0, email, name: 2 }, notes: [`Read as an older Helios list: id, email, name.${doubt}`] };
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
  const note = "No heading says what the columns hold, so their values decided. --column corrects that.";
  return { roles: { id, email, ...names }, notes: [note] };
}
