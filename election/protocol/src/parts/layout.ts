/** The ciphertexts and proofs of a part, which is a contest that is not plain (docs/ballot-parts.md). */
import { between, capacityOf, chunks, embed, extractVartime, groups, range, type Group } from "@ostrakon/crypto-lib";
import { markCountOf } from "../contests/contest-kinds.js";
import { tallyOf } from "../contests/tallies.js";
import type { Element } from "../election.js";
import type { Contest, Manifest } from "../manifest/manifest.js";
import { cellsOf, type Cells } from "./cells.js";

/** What a layout depends on. An election file has it too. */
export type PartRules = Pick<Manifest, "scheme" | "group">;

/** Here the constraints begin with each cell's own bounds. A part without cells proves only that its nonce is known. */
export interface PartLayout extends Cells {
  readonly contest: Contest;
  /** For each ciphertext, how many betas it has. A cell is a first beta, and the last ciphertext is the row, if there is one. */
  readonly widths: readonly number[];
  /** The row holds this many marks, which are the answer's last. */
  readonly rowBytes: number;
}

const NO_CELLS: Cells = { most: [], constraints: [], valuesOf: () => [] };

function layOut(rules: PartRules, contest: Contest): PartLayout {
  const isSummed = tallyOf(rules, contest) === "sums";
  const cells = isSummed ? cellsOf(contest) : NO_CELLS;
  const { most } = cells;
  const length = markCountOf(contest);
  const rowBytes = !isSummed ? length : contest.writeIns ? length - most.length : 0;
  const embedded = rowBytes && Math.ceil(rowBytes / capacityOf(groups[rules.group]));
  const bounds = most.map((own, cell) => ({
    terms: [[cell, 1] as const],
    values: between(0, own),
    what: `has a number from 0 to ${own} in cell ${cell + 1}`,
  }));
  // The names share a ciphertext with the cell that counts them. So a shuffled row still says how many of them count.
  const widths = isSummed ? most.map((_, cell) => (cell === most.length - 1 ? 1 + embedded : 1)) : [embedded];
  return { ...cells, contest, constraints: [...bounds, ...cells.constraints], widths, rowBytes };
}

const layouts = new WeakMap<PartRules, Map<Contest, PartLayout>>();

/** The group must be one that can hold the part's row, as a manifest's is. */
export function partLayoutOf(rules: PartRules, contest: Contest): PartLayout {
  const known = layouts.get(rules) ?? new Map<Contest, PartLayout>();
  const layout = known.get(contest) ?? layOut(rules, contest);
  layouts.set(rules, known.set(contest, layout));
  return layout;
}

/** The elements for the marks that stand in the row, with zeros after them. */
export function embedMarks(group: Group<Element>, { rowBytes }: PartLayout, marks: readonly number[]): Element[] {
  const capacity = capacityOf(group);
  return chunks(marks.slice(marks.length - rowBytes), capacity || 1).map((own) =>
    embed(
      group,
      Uint8Array.from(range(capacity), (i) => own.at(i) ?? 0),
    ),
  );
}

/** Undefined unless `embedMarks` gives just these elements. */
export function extractMarks(
  group: Group<Element>,
  { rowBytes }: PartLayout,
  elements: readonly Element[],
): number[] | undefined {
  const pieces = elements.map((element) => extractVartime(group, element));
  if (!pieces.every((piece) => piece !== undefined)) return undefined;
  const bytes = pieces.flatMap((piece) => [...piece]);
  return bytes.slice(rowBytes).every((byte) => byte === 0) ? bytes.slice(0, rowBytes) : undefined;
}
