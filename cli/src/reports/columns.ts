/** A table of figures for a terminal. Each row ends with its name, whose width on a screen is hard to know. */

export interface Row {
  readonly cells: readonly string[];
  readonly name: string;
}

/** This leaves room for a name within 100 columns. */
const MAX_WIDTH = 72;

/** A table that is too wide goes on in further blocks, and each leaves out the rows that have nothing in it. */
export function columnsText(headings: readonly string[], rows: readonly Row[]): string[] {
  const all = [{ cells: headings, name: "" }, ...rows];
  const widths = headings.map((_, i) => 2 + Math.max(...all.map(({ cells }) => cells[i].length)));
  const blocks: number[][] = [];
  let used = Infinity;
  for (const [i, width] of widths.entries()) {
    if (used + width > MAX_WIDTH) {
      blocks.push([]);
      used = 0;
    }
    used += width;
    blocks[blocks.length - 1].push(i);
  }
  return blocks.flatMap((block, b) => [
    ...(b > 0 ? [""] : []),
    ...all
      .filter(({ cells }) => block.some((i) => cells[i] !== ""))
      .map(({ cells, name }) => `${block.map((i) => cells[i].padStart(widths[i])).join("")}  ${name}`.trimEnd()),
  ]);
}
