/** From the rows below the header to voters. Each row gives one voter or one problem. */
import { abridge, excerpt, failure, MAX_LISTED, noteOn, problem } from "../file-problem.js";
import type { FileProblem, InputProblem, Note } from "../file-problem.js";
import { PackedList, type Listing } from "../packed-list.js";
import type { ColumnRole, ListedVoter, Reading } from "./list.js";
import { readWithheld } from "./status-table.js";
import { cellOf, filledCells, type Row } from "./table.js";
import { TextIndex } from "./text-index.js";
import { idKey, readVoter } from "./voter.js";

const TOTAL =
  /^(?:(?:grand |sub)?total(?:es|s)?|totaux|sum|summe|gesamt(?:summe)?|insgesamt|anzahl|somme|suma|count)(?:[ :]|$)/i;
/** UTF-8 that some program took for Windows-1252, or a letter that it gave up on. */
const GARBLED = /\ufffd|Ã[\u00a1-\u00bfŸœ–„‰]/;

function noteSharedEmails(voters: Iterable<ListedVoter>): Note[] {
  const emails = new TextIndex();
  const firstLines: number[] = [];
  const isShared: boolean[] = [];
  const lines: number[] = [];
  for (const { email, line } of voters) {
    if (!email) continue;
    const number = emails.numberOf(email.toLowerCase());
    isShared[number] = number < firstLines.length;
    (isShared[number] ? lines : firstLines).push(line);
  }
  const shared = firstLines.map((_, number) => number).filter((number) => isShared[number]);
  const { names } = abridge(shared.slice(0, MAX_LISTED).map((number) => emails.textOf(number)));
  const all = lines.concat(shared.map((number) => firstLines[number])).sort((a, b) => a - b);
  return noteOn(all, "shared-emails", { names, more: shared.length - names.length });
}

function explainClash(voter: ListedVoter, first: ListedVoter): InputProblem {
  const params = { id: excerpt(voter.id), line: first.line };
  if (voter.id === voter.email) return problem("repeated-email", params);
  if (voter.id === first.id) return problem("repeated-id", params);
  return problem("similar-id", { ...params, other: excerpt(first.id) });
}

/** A merged cell is ambiguous: each of its rows could have the value, or they could share it among them. */
function checkMergedCells({ line, under }: Row, columns: Reading["columns"]): InputProblem | undefined {
  for (const { role, number } of under ? columns : []) {
    const merge = under?.[number - 1];
    // An organisation's name may run across the columns for a first and a last name.
    if (!role || !merge || (merge.line === line && role.endsWith("name"))) continue;
    return problem("merged-cell", { role, range: excerpt(merge.range) });
  }
  return undefined;
}

/** A row with more than `width` cells is a problem. That happens when a name holds the delimiter. `body` may be read twice. */
export function readRows(
  body: Iterable<Row>,
  columns: Reading["columns"],
  width: number,
  extra: Reading["columns"],
): { voters: Listing<ListedVoter>; problems: Listing<FileProblem>; notes: Note[] } {
  const places = new Map(columns.map(({ role, number }) => [role, number - 1]));
  const field = (row: Row, role: ColumnRole): string => cellOf(row, places.get(role));
  const isLone = (row: Row): boolean => filledCells(row).length === 1;
  let loneIsOdd: boolean | undefined;
  function areFewLone(): boolean {
    let lead = 0;
    for (const row of body) lead += isLone(row) ? -1 : 1;
    return lead > 0;
  }

  function read(row: Row): ReturnType<typeof readVoter> {
    const unreadable = row.problem ?? checkMergedCells(row, columns);
    if (unreadable) return { problem: unreadable };
    if (row.cells.slice(width).some(Boolean)) return failure("too-many-cells");
    const [id, email] = [field(row, "id"), field(row, "email")];
    // Otherwise "Total" or "Printed on 3 May" would get a voting code.
    if (
      !email &&
      (TOTAL.test(id) || (id.includes(" ") && /\p{L}/u.test(id) && isLone(row) && (loneIsOdd ??= areFewLone())))
    )
      return failure("total-or-remark", { text: excerpt(id) });
    const name = field(row, "name") || `${field(row, "first-name")} ${field(row, "last-name")}`.trim();
    const [weight, group, language] = [field(row, "weight"), field(row, "group"), field(row, "language")];
    const result = readVoter({ id, email, name, weight, group, language });
    if ("problem" in result || !places.has("withheld")) return result;
    const withheld = readWithheld(field(row, "withheld"));
    return withheld === undefined
      ? failure("bad-withheld", { text: excerpt(field(row, "withheld")) })
      : { voter: { ...result.voter, withheld } };
  }

  const [voters, problems] = [new PackedList<ListedVoter>(), new PackedList<FileProblem>()];
  const ids = new TextIndex();
  const lines: Record<"unweighed" | "withheld" | "withoutEmail" | "garbled", number[]> = {
    unweighed: [],
    withheld: [],
    withoutEmail: [],
    garbled: [],
  };
  for (const row of body) {
    const { line } = row;
    const result = read(row);
    if ("problem" in result) {
      problems.push({ line, ...result.problem });
      continue;
    }
    const { voter } = result;
    // A new id gets the number that its voter is about to have.
    const first = voters.at(ids.numberOf(idKey(voter.id)));
    if (first) {
      problems.push({ line, ...explainClash(voter, first) });
      continue;
    }
    voter.line = line;
    voter.extra = Object.fromEntries(extra.map(({ heading, number }) => [heading, cellOf(row, number - 1)]));
    voters.push(voter);
    if (places.has("weight") && !field(row, "weight")) lines.unweighed.push(line);
    if (voter.withheld) lines.withheld.push(line);
    if (!voter.email) lines.withoutEmail.push(line);
    if (GARBLED.test(voter.id) || GARBLED.test(voter.name)) lines.garbled.push(line);
  }

  const notes = [
    ...noteOn(lines.unweighed, "empty-weights"),
    ...noteOn(lines.withheld, "withheld-voters"),
    ...noteOn(lines.withoutEmail, "voters-without-email"),
    ...noteSharedEmails(voters),
    ...noteOn(lines.garbled, "garbled-letters"),
  ];
  return { voters, problems, notes };
}
