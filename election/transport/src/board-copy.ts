/** Keeps a copy of a board, from which a ballot box that has lost entries gets them back (docs/recovery.md). */
import { Chain, demand, EntryRefusal, hashOfReceipt, isSignedByBox } from "@ostrakon/protocol";
import { isSameElection, parseManifest, readEntry, receiptOf, Refusal } from "@ostrakon/protocol";
import type { BoardSource, ChainOwner, Entry, Manifest, Receipt } from "@ostrakon/protocol";
import { SilenceError } from "./failures.js";

/** The file in a record's folder that holds the board. */
export const BOARD_FILE = "board.jsonl";

/** Where a copy is stored. Nothing is ever deleted from it. */
export interface BoardCopy {
  readonly lines: BoardSource;
  lastLine(): Promise<string | undefined>;
  /** Resolves once the lines would survive a power cut. */
  append(lines: readonly string[]): Promise<void>;
  /** Moves the lines to another place, and begins anew. */
  setAside(): Promise<void>;
}

/**
 * - `level`: the copy has all that the box has.
 * - `box-behind`: the box has only the copy's beginning.
 * - `set-aside`: the box went on in another way than the copy. The old copy is set aside, and the new one is level.
 * - `contradicted`: the box went on in another way, without the copy's close or result. The copy stays as it is.
 */
export type KeptBoard = "level" | "box-behind" | "set-aside" | "contradicted";

const BATCH_CHARACTERS = 2 ** 22;

function atPosition<T>(position: number, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof Refusal ? new EntryRefusal(position, undefined, error) : error;
  }
}

/** The entries of `lines`, each checked to be the next that the box signed. `chain` follows them. */
export async function* readCheckedEntries(
  chain: Chain,
  lines: AsyncIterable<string>,
): AsyncIterable<{ line: string; entry: Entry; receipt: Receipt }> {
  for await (const line of lines) {
    yield atPosition(chain.length, () => {
      const { entry, receipt } = readEntry(line);
      chain.check(receipt);
      chain.moveTo(receipt);
      return { line, entry, receipt };
    });
  }
}

/** Undefined if the board has no line at `position`. */
export async function readLineAt(source: BoardSource, position: number): Promise<string | undefined> {
  for await (const line of source(position)) return line;
  return undefined;
}

/** The entry in a line, unless the line is damaged or the box did not sign it. */
export function parseSignedEntry(line: string, { keys }: Pick<ChainOwner, "keys">): Entry | undefined {
  try {
    const { entry, receipt } = readEntry(line);
    return isSignedByBox(keys.box, receipt) ? entry : undefined;
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

/** Undefined if the copy is empty, or its end is damaged. */
export async function readLastEntry(copy: BoardCopy, manifest: Manifest): Promise<Entry | undefined> {
  const line = await copy.lastLine();
  const entry = line === undefined ? undefined : parseSignedEntry(line, manifest);
  return entry?.election === manifest.id ? entry : undefined;
}

/** Whether the box has this very entry. Anything else in its place must at least be signed by the box. */
async function checkBoxHas(box: BoardSource, manifest: Manifest, entry: Entry): Promise<boolean> {
  const { position } = entry;
  const line = await readLineAt(box, position);
  if (line === undefined) throw new SilenceError(`The ballot box counts entry ${position}, but does not give it.`);
  const theirs = parseSignedEntry(line, manifest);
  if (theirs?.position === position && theirs.election === manifest.id)
    return hashOfReceipt(receiptOf(theirs)) === hashOfReceipt(receiptOf(entry));
  throw new EntryRefusal(position, undefined, new Refusal("bad-signature", "It is not what the ballot box signed."));
}

/** The last entry that must never be given up: the result, or else the close or the cancellation. */
async function findFinalEntry({ lines }: BoardCopy, manifest: Manifest): Promise<Entry | undefined> {
  let final: Entry | undefined;
  for await (const line of lines(0)) {
    const entry = /"kind":"(close|cancel|result)"/.test(line) ? parseSignedEntry(line, manifest) : undefined;
    if (entry && ["close", "cancel", "result"].includes(entry.kind)) final = entry;
  }
  return final;
}

/** The lines after `after`, each checked to be the next that the box signed in this election. */
async function* readCheckedLines(manifest: Manifest, box: BoardSource, after?: Entry): AsyncIterable<string> {
  const chain = new Chain(manifest);
  if (after) chain.moveTo(receiptOf(after));
  for await (const { line, entry } of readCheckedEntries(chain, box(chain.length))) {
    const fits = entry.position > 0 || isSameElection(parseManifest(entry.body), manifest);
    demand(fits, "mismatch", "The ballot box's board begins with another election's manifest.");
    yield line;
  }
}

interface Download {
  /** The copy's last entry. */
  readonly after?: Entry;
  readonly length: number;
  readonly isAudited: boolean;
  readonly onProgress?: (entries: number) => void;
}

async function download(
  copy: BoardCopy,
  manifest: Manifest,
  box: BoardSource,
  { after, length, isAudited, onProgress }: Download,
): Promise<void> {
  let entries = after ? after.position + 1 : 0;
  if (entries >= length) return;
  let [batch, size] = [[] as string[], 0];
  try {
    for await (const line of isAudited ? box(entries) : readCheckedLines(manifest, box, after)) {
      batch.push(line);
      size += line.length;
      entries++;
      onProgress?.(entries);
      if (entries >= length) return;
      if (size < BATCH_CHARACTERS) continue;
      const full = batch;
      [batch, size] = [[], 0];
      await copy.append(full);
    }
    throw new SilenceError(`The download of the board broke off after ${entries} of ${length} entries.`);
  } finally {
    // The lines that came before a fault are kept, since this may become the only copy of them.
    if (batch.length > 0) await copy.append(batch);
  }
}

/**
 * Brings a copy up to the first `length` entries of the box's board. It checks the chain and the box's signatures, and
 * no proofs. Rejects with an `EntryRefusal` if the box gives an entry that it has not signed. With `isAudited`, the
 * caller vouches that `box` gives only lines that an audit has taken, and they are not checked again.
 */
export async function updateBoardCopy(
  copy: BoardCopy,
  manifest: Manifest,
  box: BoardSource,
  length: number,
  onProgress?: (entries: number) => void,
  { isAudited = false } = {},
): Promise<KeptBoard> {
  const last = await readLastEntry(copy, manifest);
  const isEmpty = !last && (await copy.lastLine()) === undefined;
  const isShorter = last !== undefined && length <= last.position;
  if (isShorter) {
    const own = length > 0 ? parseSignedEntry((await readLineAt(copy.lines, length - 1)) ?? "", manifest) : undefined;
    if (!own || (await checkBoxHas(box, manifest, own))) return "box-behind";
  } else if (isEmpty || (last && (await checkBoxHas(box, manifest, last)))) {
    await download(copy, manifest, box, { after: last, length, isAudited, onProgress });
    return "level";
  }
  const final = await findFinalEntry(copy, manifest);
  if (final && (final.position >= length || !(await checkBoxHas(box, manifest, final)))) return "contradicted";
  await copy.setAside();
  await download(copy, manifest, box, { length, isAudited, onProgress });
  return "set-aside";
}
