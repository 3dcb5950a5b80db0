/** From the rows below the header to voters. Each row gives one voter or one problem. */
import { abridge, excerpt, failure, noteOn, problem } from "../file-problem.js";
import type { FileProblem, InputProblem, Note } from "../file-problem.js";
import type { ColumnRole, ListedVoter, Reading } from "./list.js";
import { readWithheld } from "./status-table.js";
import { cellOf, countBy, filledCells, type Row } from "./table.js";
import { idKey, readVoter } from "./voter.js";

const TOTAL =
  /^(?:(?:grand |sub)?total(?:es|s)?|totaux|sum|summe|gesamt(?:summe)?|insgesamt|anzahl|somme|suma|count)(?:[ :]|$)/i;
/** UTF-8 that some program took for Windows-1252, or a letter that it gave up on. */
const GARBLED = /\ufffd|Ã[\u00a1-\u00bfŸœ–„‰]/;

function noteSharedEmails(voters: readonly ListedVoter[]): Note[] {
  const counts = countBy(voters, ({ email }) => email.toLowerCase());
  const sharing = voters.filter(({ email }) => email && counts.get(email.toLowerCase()) !== 1);
  return noteOn(sharing, "shared-emails", abridge([...new Set(sharing.map(({ email }) => email.toLowerCase()))]));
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

/** A row with more than `width` cells is a problem. That happens when a name holds the delimiter. */
export function readRows(
  body: readonly Row[],
  columns: Reading["columns"],
  width: number,
  extra: Reading["columns"],
): { voters: ListedVoter[]; problems: FileProblem[]; notes: Note[] } {
  const places = new Map(columns.map(({ role, number }) => [role, number - 1]));
  const field = (row: Row, role: ColumnRole): string => cellOf(row, places.get(role));
  const isLone = (row: Row): boolean => filledCells(row).length === 1;
  const loneIsOdd = 2 * body.filter(isLone).length < body.length;

  function read(row: Row): ReturnType<typeof readVoter> {
    const unreadable = row.problem ?? checkMergedCells(row, columns);
    if (unreadable) return { problem: unreadable };
    if (row.cells.slice(width).some(Boolean)) return failure("too-many-cells");
    const [id, email] = [field(row, "id"), field(row, "email")];
    // Otherwise "Total" or "Printed on 3 May" would get a voting code.
    if (!email && (TOTAL.test(id) || (loneIsOdd && id.includes(" ") && /\p{L}/u.test(id) && isLone(row))))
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

  const byId = new Map<string, ListedVoter>();
  const problems: FileProblem[] = [];
  const unweighed: Row[] = [];
  for (const row of body) {
    const { line } = row;
    const result = read(row);
    if ("problem" in result) {
      problems.push({ line, ...result.problem });
      continue;
    }
    const { voter } = result;
    const key = idKey(voter.id);
    const first = byId.get(key);
    if (first) {
      problems.push({ line, ...explainClash(voter, first) });
      continue;
    }
    voter.line = line;
    voter.extra = Object.fromEntries(extra.map(({ heading, number }) => [heading, cellOf(row, number - 1)]));
    byId.set(key, voter);
    if (places.has("weight") && !field(row, "weight")) unweighed.push(row);
  }

  const voters = [...byId.values()];
  const withheld = voters.filter((voter) => voter.withheld);
  const withoutEmail = voters.filter(({ email }) => !email);
  const garbled = voters.filter(({ id, name }) => GARBLED.test(id) || GARBLED.test(name));
  const notes = [
    ...noteOn(unweighed, "empty-weights"),
    ...noteOn(withheld, "withheld-voters"),
    ...noteOn(withoutEmail, "voters-without-email"),
    ...noteSharedEmails(voters),
    ...noteOn(garbled, "garbled-letters"),
  ];
  return { voters, problems, notes };
}
