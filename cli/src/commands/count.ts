import type { Blt, Field, RoundsMethod } from "@ostrakon/counting";
import { en } from "@ostrakon/locales/blt";
import { saysReopen } from "@ostrakon/office";
import { tabulateBallots } from "@ostrakon/protocol";
import { tabulationCsv } from "@ostrakon/protocol/export";
import { UsageError } from "../errors.js";
import { loadBlt } from "../files/blt-file.js";
import { isSameFile, writeWhole } from "../files/output-file.js";
import type { JsonFlags } from "../json-output.js";
import { type Count, countJson } from "../reports/count-json.js";
import { tabulationText } from "../reports/tabulation.js";
import { printable, printableJson } from "../terminal/printable.js";
import { parseCandidate, parseLot } from "../typed-candidates.js";

export interface CountFlags extends JsonFlags {
  readonly method: RoundsMethod | "schulze";
  readonly seats?: number;
  readonly withdraw?: readonly string[];
  readonly reopen?: string;
  readonly lot?: readonly string[] | false;
  readonly encoding?: string;
  readonly csv?: string;
}

function fieldOf(blt: Blt, { method, seats = blt.seats, withdraw = [], reopen }: CountFlags): Field {
  if (method === "irv" && seats > 1)
    throw new UsageError(`An instant run-off fills one seat, not ${seats}. Add --seats 1, or use stv or meek.`);
  const withdrawn = new Set([
    ...blt.withdrawn,
    ...withdraw.map((text) => parseCandidate("--withdraw", text, blt.names)),
  ]);
  return {
    options: blt.names.length,
    seats,
    withdrawn: [...withdrawn].sort((a, b) => a - b),
    reopen: reopen === undefined ? blt.reopen : parseCandidate("--reopen", reopen, blt.names),
  };
}

/** The candidates that a lot leaves out follow those that it names, the last in the file first. */
const completed = (drawn: readonly number[], { names }: Blt): number[] => [
  ...new Set([...drawn, ...[...names.keys()].reverse()]),
];

/** The tied candidates between whom only the file's order has decided. */
function leftToFileOrder(count: Count, drawn: readonly number[]): number[] {
  const notDrawn = (options: readonly number[]): number[] => options.filter((option) => !drawn.includes(option));
  const ties =
    count.method === "schulze"
      ? [count.drawn].filter((options) => notDrawn(options).some((option) => count.elected.includes(option)))
      : count.rounds.flatMap(({ tie }) => (tie?.by === "lot" ? [tie.options] : []));
  return [...new Set(ties.map(notDrawn).flatMap((options) => (options.length > 1 ? options : [])))];
}

function countWithLot(blt: Blt, hasNoLot: boolean, flags: CountFlags): { count: Count; notes: string[] } {
  const field = fieldOf(blt, flags);
  const countBy = (lot?: readonly number[]): Count => tabulateBallots(flags.method, { ...field, lot }, blt.ballots);
  const named = (options: readonly number[]) => ({ names: options.map((option) => blt.names[option]) });
  if (flags.lot === false) return { count: countBy(), notes: [] };
  if (flags.lot) {
    const drawn = parseLot(flags.lot, blt.names);
    const count = countBy(completed(drawn, blt));
    const open = leftToFileOrder(count, drawn);
    return { count, notes: open.length > 0 ? [en["lot-incomplete"](named(open))] : [] };
  }
  const count = countBy(blt.lot);
  if (count.tied.length === 0 || hasNoLot || count.method !== "meek") return { count, notes: [] };
  const round = count.rounds.length;
  // The reference rule's own program takes the file's order for the lot, and published counts rest on that.
  return { count: countBy(completed([], blt)), notes: [en["tie-by-file-order"]({ ...named(count.tied), round })] };
}

function notesOnEqualRanks({ ballots }: Blt, { method }: CountFlags): string[] {
  const equal = ballots.filter(({ ranks }) => ranks.some((rank) => rank.some((option) => option !== rank[0])));
  const count = equal.reduce((sum, { weight }) => sum + weight, 0);
  return count > 0 && method !== "schulze" ? [en["equal-ranks"]({ count })] : [];
}

/** Other programs count such a name like any other, so a recount does too, unless it is told otherwise. */
function notesOnReopen({ names }: Blt, { field }: Count): string[] {
  const option = field.reopen === undefined && field.seats > 1 ? names.findIndex(saysReopen) : -1;
  return option < 0 ? [] : [en["reopen-as-candidate"]({ name: names[option], number: option + 1 })];
}

export async function count(file: string, flags: CountFlags): Promise<void> {
  const { csv } = flags;
  if (csv && (/\.(blt|jsonl)$/i.test(csv) || isSameFile(csv, file)))
    throw new UsageError("--csv names the file to write, which must not be a BLT file or a record.");
  const { blt, hasNoLot, notes: fileNotes } = await loadBlt(file, flags.encoding);
  const { count: result, notes: lotNotes } = countWithLot(blt, hasNoLot, flags);
  const notes = [
    ...lotNotes,
    ...(result.tied.length > 0 ? [en["tie-stands"]] : []),
    ...notesOnReopen(blt, result),
    ...notesOnEqualRanks(blt, flags),
    ...fileNotes,
  ];
  if (csv) await writeWhole(csv, [tabulationCsv(result, blt.names)]);

  if (flags.json) console.log(printableJson({ title: blt.title, ...countJson(result, blt.names), notes }));
  else {
    const noteLines = notes.map((note) => `Note: ${printable(note)}`).join("\n");
    const ballots = blt.ballots.reduce((sum, { weight }) => sum + weight, 0);
    const facts = en.counted({
      method: result.method,
      ballots,
      candidates: blt.names.length,
      seats: result.field.seats,
    });
    console.log(
      [`${printable(blt.title)}\n${facts}`.trim(), noteLines, tabulationText(result, blt.names)]
        .filter(Boolean)
        .join("\n\n"),
    );
  }
}
