/** Which column holds what. */
import { abridge, excerpt, problem, type Note } from "../file-problem.js";
import { guessByValues, holdsAddresses, holdsNames, type Guess, type Roles } from "./columns-by-values.js";
import { meaningOf } from "./headings.js";
import { COLUMN_ROLES, VoterListError, type ColumnRole, type ListOptions, type Reading } from "./list.js";
import { isStatusTable, listHeadingOf, statusTableRoles } from "./status-table.js";
import { mostly, sampleColumns, type Row } from "./table.js";
import { fold } from "./fold.js";

type Values = readonly (readonly string[])[];

/** Each column's heading or else its number, made unique so that none is lost among a voter's `extra`. */
function makeLabels(headings: readonly string[], width: number): string[] {
  const labels = new Set<string>();
  for (let i = 0; i < width; i++) {
    let label = headings[i] || `Column ${i + 1}`;
    while (labels.has(label)) label += ` (${i + 1})`;
    labels.add(label);
  }
  return [...labels];
}

function guessRole(heading: string, values: readonly string[]): { role: ColumnRole; rank: number } | undefined {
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
  const notes: Note[] = [];
  const claims = values
    .flatMap((own, column) => {
      const claim = guessRole(headings[column] ?? "", own);
      return claim ? [{ ...claim, column, empty: Number(own.length === 0) }] : [];
    })
    .sort((a, b) => a.empty - b.empty || a.rank - b.rank || a.column - b.column);
  for (const { role, column, empty } of claims) {
    const taken = roles[role];
    if (taken === undefined) roles[role] = column;
    else if (!empty) {
      const [used, heading] = [labels[taken], labels[column]].map(excerpt);
      notes.push(problem("competing-column", { role, used, heading, column: column + 1 }));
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

function findColumn(wanted: string, labels: readonly string[]): number | undefined {
  if (wanted === "none") return undefined;
  const column = [
    labels.indexOf(wanted),
    labels.findIndex((_, i) => String(i + 1) === wanted),
    labels.findIndex((label) => fold(label) === fold(wanted)),
  ].find((found) => found >= 0);
  if (column !== undefined) return column;
  throw new VoterListError("unknown-column", { column: excerpt(wanted), ...abridge(labels) });
}

function applyChosenColumns(
  guessed: Roles,
  chosen: NonNullable<ListOptions["columns"]>,
  labels: readonly string[],
): Roles {
  const given = COLUMN_ROLES.flatMap((role) => {
    const wanted = chosen[role];
    return wanted === undefined ? [] : [[role, findColumn(wanted, labels)] as const];
  });
  const taken = given.flatMap(([, column]) => column ?? []);
  if (new Set(taken).size < taken.length) throw new VoterListError("column-chosen-twice");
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

export function assignColumns(
  headings: readonly string[],
  body: Iterable<Row>,
  width: number,
  chosen: ListOptions["columns"] = {},
): { columns: Reading["columns"]; extra: Reading["columns"]; width: number; notes: Note[] } {
  const labels = makeLabels(headings, width);
  const values = sampleColumns(body, width);
  const guess = guessRoles(headings, labels, values);
  const asked = applyChosenColumns(guess.roles, chosen, labels);
  // An empty column must not pass for one that gives the weights.
  const roles = values.at(asked.weight ?? 0)?.length ? asked : { ...asked, weight: undefined };
  const columns = labels
    .map((heading, i) => ({ number: i + 1, heading, role: COLUMN_ROLES.find((role) => roles[role] === i) }))
    .filter((_, i) => headings[i] || values[i].length > 0);
  if (!columns.some(({ role }) => role === "id" || role === "email"))
    throw new VoterListError("no-id-column", abridge(labels));
  const isGuessKept = (role: ColumnRole): boolean =>
    guess.roles[role] === undefined || guess.roles[role] === asked[role];
  const extra = extraColumns(headings, columns);
  const names = extra.map(({ heading }) => excerpt(heading));
  const notes = names.length > 0 ? [problem("unused-columns", { names })] : [];
  return COLUMN_ROLES.every(isGuessKept)
    ? { columns, extra, width: guess.width ?? width, notes: [...guess.notes, ...notes] }
    : { columns, extra, width, notes };
}
