/** From the rows below the header to voters. Each row gives one voter or one problem. */
import type { FileProblem } from "../file-problem.js";
import type { ColumnRole, ListedVoter, Reading } from "./list.js";
import { readWithheld } from "./status-table.js";
import { cellOf, filledCells, type Row } from "./table.js";
import { idKey, readVoter } from "./voter.js";
import { linesOf, listed, noteOn, quoted } from "./wording.js";

const TOTAL =
  /^(?:(?:grand |sub)?total(?:es|s)?|totaux|sum|summe|gesamt(?:summe)?|insgesamt|anzahl|somme|suma|count)(?:[ :]|$)/i;
/** UTF-8 that some program took for Windows-1252, or a letter that it gave up on. */
const GARBLED = /\ufffd|Ã[\u00a1-\u00bfŸœ–„‰]/;

function sharedAddressNotes(voters: readonly ListedVoter[]): string[] {
  const firsts = new Map<string, ListedVoter>();
  const shared = new Map<string, ListedVoter[]>();
  for (const voter of voters) {
    const address = voter.email.toLowerCase();
    const first = firsts.get(address);
    if (first) {
      const sharing = shared.get(address) ?? [first];
      sharing.push(voter);
      shared.set(address, sharing);
    } else if (address) firsts.set(address, voter);
  }
  const each = [...shared].map(([address, sharing]) => `${address} (${linesOf(sharing)})`);
  return each.length > 0 ? [`Several voters share an address, and each gets a code there: ${listed(each)}.`] : [];
}

function clashOf(voter: ListedVoter, first: ListedVoter): string {
  if (voter.id === voter.email) {
    return `The address ${quoted(voter.id)} is also in line ${first.line}. Voters who share one need ids of their own`;
  }
  return voter.id === first.id
    ? `The id ${quoted(voter.id)} is also in line ${first.line}`
    : `The id ${quoted(voter.id)} differs only in case or spaces from ${quoted(first.id)} in line ${first.line}`;
}

/** A merged cell could be each row's value, or one to share among them. */
function mergeProblem({ line, under }: Row, columns: Reading["columns"]): string | undefined {
  for (const { role, number } of under ? columns : []) {
    const merge = under?.[number - 1];
    // An organisation's name may run across the columns for a first and a last name.
    if (!role || !merge || (merge.line === line && role.endsWith("name"))) continue;
    return `The ${role} lies under the merged cell ${merge.range}. Unmerge it, and give each row its own value`;
  }
  return undefined;
}

/** A row with a value past `width` has slipped, as happens when a name holds the delimiter. */
export function votersOf(
  body: readonly Row[],
  columns: Reading["columns"],
  width: number,
  extra: Reading["columns"],
): { voters: ListedVoter[]; problems: FileProblem[]; notes: string[] } {
  const places = new Map(columns.map(({ role, number }) => [role, number - 1]));
  const field = (row: Row, role: ColumnRole): string => cellOf(row, places.get(role));
  const isLone = (row: Row): boolean => filledCells(row).length === 1;
  const loneIsOdd = 2 * body.filter(isLone).length < body.length;

  function read(row: Row): ReturnType<typeof readVoter> {
    const flaw = row.flaw ?? mergeProblem(row, columns);
    if (flaw !== undefined) return { problem: flaw };
    if (row.cells.slice(width).some(Boolean)) {
      return {
        problem: "The row has too many cells. Put quotation marks around a value that holds the delimiter",
      };
    }
    const [id, email] = [field(row, "id"), field(row, "email")];
    // Otherwise "Total" or "Printed on 3 May" would get a voting code.
    if (!email && (TOTAL.test(id) || (loneIsOdd && id.includes(" ") && /\p{L}/u.test(id) && isLone(row)))) {
      return { problem: `${quoted(id)} looks like a total or a remark, not a voter. Delete the row` };
    }
    const name = field(row, "name") || `${field(row, "first-name")} ${field(row, "last-name")}`.trim();
    const [weight, group, language] = [field(row, "weight"), field(row, "group"), field(row, "language")];
    const result = readVoter({ id, email, name, weight, group, language });
    if ("problem" in result || !places.has("withheld")) return result;
    const withheld = readWithheld(field(row, "withheld"));
    return withheld === undefined
      ? { problem: `Write yes or no for whether the voter is withheld, and not ${quoted(field(row, "withheld"))}` }
      : { voter: { ...result.voter, withheld } };
  }

  const byId = new Map<string, ListedVoter>();
  const problems: FileProblem[] = [];
  const unweighed: Row[] = [];
  for (const row of body) {
    const { line } = row;
    const result = read(row);
    if ("problem" in result) {
      problems.push({ line, message: result.problem });
      continue;
    }
    const { voter } = result;
    const key = idKey(voter.id);
    const first = byId.get(key);
    if (first) {
      problems.push({ line, message: clashOf(voter, first) });
      continue;
    }
    voter.line = line;
    voter.extra = Object.fromEntries(extra.map(({ heading, number }) => [heading, cellOf(row, number - 1)]));
    byId.set(key, voter);
    if (places.has("weight") && !field(row, "weight")) unweighed.push(row);
  }

  const voters = [...byId.values()];
  const notes = [
    ...noteOn(unweighed, "An empty weight counts as 1"),
    ...noteOn(
      voters.filter(({ withheld }) => withheld),
      "Withheld voters go on the roll, but get nothing to vote with",
    ),
    ...noteOn(
      voters.filter(({ email }) => !email),
      "Voters without an email address need their codes printed",
    ),
    ...sharedAddressNotes(voters),
    ...noteOn(
      voters.filter(({ id, name }) => GARBLED.test(id) || GARBLED.test(name)),
      "Some letters look garbled. Try --encoding, or export the list again as UTF-8",
    ),
  ];
  return { voters, problems, notes };
}
