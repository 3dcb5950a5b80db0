/** Which column holds what. */
import { guessByValues, holdsAddresses, holdsNames, type Guess, type Roles } from "./bare-columns.js";
import { meaningOf } from "./headings.js";
import { COLUMN_ROLES, VoterListError, type ColumnRole, type ListOptions, type Reading } from "./list.js";
import { isStatusTable, listHeadingOf, statusTableRoles } from "./status-table.js";
import { mostly, valuesOf, type Row } from "./table.js";
import { folded, listed, quoted } from "./wording.js";

type Values = readonly (readonly string[])[];

/** Each column's heading or else its number, made unique so that none is lost among a voter's `extra`. */
function labelsOf(headings: readonly string[], width: number): string[] {
  const labels = new Set<string>();
  for (let i = 0; i < width; i++) {
    let label = headings[i] || `Column ${i + 1}`;
    while (labels.has(label)) label += ` (${i + 1})`;
    labels.add(label);
  }
  return [...labels];
}

function roleOf(heading: string, values: readonly string[]): { role: ColumnRole; rank: number } | undefined {
  const { meaning, rank = Infinity } = meaningOf(heading) ?? {};
  if (meaning === undefined) return holdsAddresses(values) ? { role: "email", rank } : undefined;
  if (meaning === "address") {
    return values.length === 0 || mostly(values, (value) => value.includes("@")) ? { role: "email", rank } : undefined;
  }
  if (meaning !== "person") return { role: meaning, rank };
  if (holdsAddresses(values)) return { role: "email", rank };
  if (holdsNames(values)) return { role: "name", rank };
  // A column "Member" may just say yes or no.
  return 2 * new Set(values).size > values.length ? { role: "id", rank } : undefined;
}

function guessByHeadings(headings: readonly string[], labels: readonly string[], values: Values): Guess {
  const roles: Roles = {};
  const notes: string[] = [];
  const claims = values
    .flatMap((own, column) => {
      const claim = roleOf(headings[column] ?? "", own);
      return claim ? [{ ...claim, column, empty: Number(own.length === 0) }] : [];
    })
    .sort((a, b) => a.empty - b.empty || a.rank - b.rank || a.column - b.column);
  for (const { role, column, empty } of claims) {
    const taken = roles[role];
    if (taken === undefined) roles[role] = column;
    else if (!empty) {
      const [used, other] = [labels[taken], labels[column]].map(quoted);
      notes.push(`The ${role} is taken from ${used}. If it is in ${other}, add --column ${role}=${column + 1}.`);
    }
  }
  // Beside "Vorname" or "Prénom", a plain "Name" or "Nom" is the last name. Beside "Apellidos", "Nombre" is the first.
  const missing = (["first-name", "last-name"] as const).filter((role) => roles[role] === undefined);
  if (missing.length === 1 && roles.name !== undefined) {
    const part = values[roles["first-name"] ?? roles["last-name"] ?? 0];
    const whole = values[roles.name].join(" ");
    const isWhole = holdsNames(values[roles.name]) && mostly(part, (value) => whole.includes(value));
    if (!isWhole) [roles[missing[0]], roles.name] = [roles.name, undefined];
  }
  return { roles, notes };
}

function columnCalled(wanted: string, labels: readonly string[]): number | undefined {
  if (wanted === "none") return undefined;
  const column = [
    labels.indexOf(wanted),
    labels.findIndex((_, i) => String(i + 1) === wanted),
    labels.findIndex((label) => folded(label) === folded(wanted)),
  ].find((found) => found >= 0);
  if (column !== undefined) return column;
  throw new VoterListError(`There is no column ${quoted(wanted)}. The columns are ${listed(labels.map(quoted))}.`);
}

function overridden(guessed: Roles, chosen: NonNullable<ListOptions["columns"]>, labels: readonly string[]): Roles {
  const given = COLUMN_ROLES.flatMap((role) => {
    const wanted = chosen[role];
    return wanted === undefined ? [] : [[role, columnCalled(wanted, labels)] as const];
  });
  const taken = given.flatMap(([, column]) => column ?? []);
  if (new Set(taken).size < taken.length) throw new VoterListError("--column gives one column two meanings.");
  const kept = COLUMN_ROLES.map(
    (role) => [role, taken.includes(guessed[role] ?? -1) ? undefined : guessed[role]] as const,
  );
  const roles: Roles = Object.fromEntries([...kept, ...given]);
  if (chosen.name === undefined && given.some(([role, column]) => role.endsWith("-name") && column !== undefined)) {
    roles.name = undefined;
  }
  return roles.name === undefined ? roles : { ...roles, "first-name": undefined, "last-name": undefined };
}

function guessRoles(headings: readonly string[], labels: readonly string[], values: Values): Guess {
  if (isStatusTable(headings)) return { roles: statusTableRoles(headings), notes: [] };
  return headings.some((heading) => meaningOf(heading))
    ? guessByHeadings(headings, labels, values)
    : guessByValues(values);
}

/** The columns without a role that a voter keeps, each under its key in `extra`. */
function extraColumns(headings: readonly string[], columns: Reading["columns"]): Reading["columns"] {
  const unused = columns.filter(({ role }) => !role);
  if (!isStatusTable(headings)) return unused;
  return unused.flatMap(({ number, heading: own }) => {
    const heading = listHeadingOf(own);
    return heading === undefined ? [] : [{ number, heading }];
  });
}

export function columnsOf(
  headings: readonly string[],
  body: readonly Row[],
  width: number,
  chosen: ListOptions["columns"] = {},
): { columns: Reading["columns"]; extra: Reading["columns"]; width: number; notes: string[] } {
  const labels = labelsOf(headings, width);
  const values = labels.map((_, column) => valuesOf(body, column));
  const guess = guessRoles(headings, labels, values);
  const asked = overridden(guess.roles, chosen, labels);
  // An empty column must not pass for one that gives the weights.
  const roles = values.at(asked.weight ?? 0)?.length ? asked : { ...asked, weight: undefined };
  const columns = labels
    .map((heading, i) => ({ number: i + 1, heading, role: COLUMN_ROLES.find((role) => roles[role] === i) }))
    .filter((_, i) => headings[i] || values[i].length > 0);
  if (!columns.some(({ role }) => role === "id" || role === "email")) {
    throw new VoterListError(
      `No column seems to hold ids or email addresses. The columns are ${listed(labels.map(quoted))}. ` +
        "Name one, as in --column id=1.",
    );
  }
  const stands = (role: ColumnRole): boolean => guess.roles[role] === undefined || guess.roles[role] === asked[role];
  const extra = extraColumns(headings, columns);
  const unused = extra.map(({ heading }) => quoted(heading));
  const aside = `Not used for voting, and kept for the mail-merge file: ${unused.join(", ")}.`;
  const notes = unused.length > 0 ? [aside] : [];
  return COLUMN_ROLES.every(stands)
    ? { columns, extra, width: guess.width ?? width, notes: [...guess.notes, ...notes] }
    : { columns, extra, width, notes };
}
