/** The voters' codes as a table for a mail merge. */
import { stringify } from "csv-stringify/sync";
import { contestsOf } from "@ostrakon/protocol";
import type { Member } from "../members.js";
import type { Batch } from "./batch.js";
import type { Papers } from "./papers.js";
import type { Sheet } from "./sheet-pages.js";

/** A cell that a spreadsheet would run as a formula gets an apostrophe. */
const csvRows = (rows: readonly (readonly (string | number)[])[]): string =>
  stringify([...rows], { escape_formulas: true, record_delimiter: "windows", quoted_match: /[\r\n;\t]/ });

export const csvRow = (cells: readonly (string | number)[]): string => csvRows([cells]);

/** A return code's cell has a space in it, so that a spreadsheet does not take `0042` for 42. */
function returnCodeCells({ manifest }: Papers, sheet: Sheet): [string, string][] {
  if (!("returnCodes" in sheet)) return [];
  const spaced = (digits: string): string => `${digits.slice(0, digits.length / 2)} ${digits.slice(digits.length / 2)}`;
  const codes = contestsOf(manifest, sheet.group).flatMap(({ id, options }, c) =>
    sheet.returnCodes[c].map((code, i): [string, string] => [
      `${id}/${options.at(i)?.id ?? `unused ${i - options.length + 1}`}`,
      spaced(code),
    ]),
  );
  return [
    ["confirmation code", sheet.confirmationCode],
    ["finalisation code", spaced(sheet.finalisationCode)],
    ...codes,
  ];
}

/** A row for each voter, with the other columns of the officer's list, such as a postal address. */
export async function* mergeFile(
  papers: Papers,
  members: Batch,
  onRow?: (done: number, total: number) => void,
): AsyncIterable<string> {
  function cellsOf(member: Member): Map<string, string | number> {
    const { id, name, email, language, group, weight } = member.listed;
    const sheet = papers.sheetOf(member);
    const own = {
      id,
      name,
      email,
      language,
      group,
      weight,
      ...(sheet.votingCode !== undefined && { code: sheet.votingCode }),
      link: papers.link(sheet.votingCode),
    };
    return new Map([...Object.entries(own), ...returnCodeCells(papers, sheet)]);
  }
  const columns = [...new Set([...members.oneOfEachGroup].flatMap((member) => [...cellsOf(member).keys()]))];
  const extra = [...members.extraHeadings];
  // A merge would take the first of two columns named `code`, and print a postal code.
  const headings = extra.map((heading) => (columns.includes(heading.toLowerCase()) ? `${heading} (list)` : heading));
  // Without the mark, spreadsheets misread names that are not ASCII.
  yield `\ufeff${csvRow([...columns, ...headings])}`;
  let done = 0;
  for await (const page of members.read()) {
    const rows = page.map((member) => {
      const [cells, others] = [cellsOf(member), new Map(Object.entries(member.listed.extra))];
      return [
        ...columns.map((column) => cells.get(column) ?? ""),
        ...extra.map((heading) => others.get(heading) ?? ""),
      ];
    });
    yield csvRows(rows);
    onRow?.((done += page.length), members.length);
  }
}
