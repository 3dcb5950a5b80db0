/** `box restore --record`: giving a box the entries that it has lost, from copies of the board. */
import { existsSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { checkRecord, restoreRecord, retakeMessages, type CheckedRecord, type Store } from "@ostrakon/ballot-box";
import { counted } from "@ostrakon/intl";
import { listEarlierCopies } from "@ostrakon/observer";
import { Refusal, traitsOf, type BoardSource } from "@ostrakon/protocol";
import { BOARD_FILE, countMissingVoters } from "@ostrakon/transport";
import { withContext } from "../context.js";
import { EXIT, UsageError } from "../errors.js";
import { openRecord } from "../files/record.js";
import { printable } from "../terminal/printable.js";
import { withProgress } from "../terminal/with-progress.js";

export interface NamedRecord extends CheckedRecord {
  readonly path: string;
  /** Whether this copy was set aside, so that it matters only for the ballots that it has. */
  readonly isEarlier: boolean;
}

/** Leaves out an incomplete last line, which a mirror leaves if it is stopped while it writes. */
function withoutCutOffLine(source: BoardSource, onCutOff: () => void): BoardSource {
  return async function* (from) {
    let held: string | undefined;
    for await (const line of source(from)) {
      if (held !== undefined) yield held;
      held = line;
    }
    if (held?.match(/"time":"[^"]+"\}$/)) yield held;
    else if (held !== undefined) onCutOff();
  };
}

async function loadRecord(path: string, isEarlier: boolean): Promise<NamedRecord> {
  let isCutOff = false as boolean;
  const record = await withProgress(`Checking ${printable(path)}`, async (update) =>
    checkRecord(withoutCutOffLine(await openRecord(path, update), () => (isCutOff = true))),
  ).catch((error: unknown) => {
    if (!(error instanceof Refusal)) throw error;
    throw new UsageError(`${path} cannot be restored, and nothing was changed. ${printable(error.message)}`);
  });
  if (isCutOff)
    console.error(`Warning: ${path} is cut off after ${counted(record.length, "whole entry", "whole entries")}.`);
  return { ...record, path, isEarlier };
}

/**
 * Where two records disagree, the one that is restored first stands. That must be a closed board, which has to stay as
 * it was signed, or a stopped one, for which a close may be signed. Otherwise it is the one with the voters' later ballots, except with return codes, where only a voter's
 * first ballot can be confirmed.
 */
function byPrecedence(a: NamedRecord, b: NamedRecord): number {
  const rank = ({ isClosed, isStopped, isEarlier }: NamedRecord): number =>
    isClosed ? Number(isEarlier) : isStopped && !isEarlier ? 2 : 3;
  const age = ({ time, manifest }: NamedRecord): number =>
    (traitsOf(manifest).hasReturnCodes ? 1 : -1) * Date.parse(time);
  return rank(a) - rank(b) || age(a) - age(b);
}

/** The records, and the earlier copies in their folders, in the order in which to restore them. */
export async function loadRecords(paths: readonly string[]): Promise<NamedRecord[]> {
  const records: NamedRecord[] = [];
  for (const path of paths) {
    const isFolder = statSync(path).isDirectory();
    const inOffice = isFolder && !existsSync(join(path, BOARD_FILE)) && existsSync(join(path, "record", BOARD_FILE));
    const record = inOffice ? join(path, "record") : path;
    const earlierCopies = await listEarlierCopies(isFolder ? record : dirname(record));
    // Straight after a copy was set aside, the new one is empty.
    const isBegunAnew =
      earlierCopies.length > 0 &&
      !statSync(isFolder ? join(record, BOARD_FILE) : record, { throwIfNoEntry: false })?.size;
    if (!isBegunAnew) records.push(await loadRecord(record, false));
    for (const earlier of earlierCopies) {
      try {
        records.push(await loadRecord(earlier, true));
      } catch (error) {
        if (!(error instanceof UsageError)) throw error;
        console.error(`Warning: ${error.message} It is passed over.`);
      }
    }
  }
  return records.sort(byPrecedence);
}

/** Gives the record's ballots to a box that has other entries from `position` on. False if any is still lost. */
async function mergeRecord(store: Store, record: NamedRecord, position: number): Promise<boolean> {
  const { manifest, path, source, isClosed, isEarlier } = record;
  console.log(`From entry ${position} on, the box has gone on in another way than ${path}.`);
  if (isClosed && !isEarlier) {
    console.error(
      "That record is closed, so the board must be exactly as it has it. Restore an earlier backup into a new folder or database, with the record: ostrakon box restore BACKUP --record DIR",
    );
    return false;
  }
  const added = await withContext(({ engine }) => retakeMessages(engine, store, record, position));
  const stored: BoardSource = async function* (from) {
    for await (const { line } of store.entries(manifest.id, from)) yield line;
  };
  const missing = await countMissingVoters(stored, [source], manifest);
  if (added > 0) {
    console.log(
      `It has taken ${counted(added, "ballot or confirmation", "ballots or confirmations")} again. They count, in other places than their receipts name.`,
    );
  }
  if (missing > 0)
    console.error(`The board no longer takes the ballots of ${counted(missing, "voter")} in that record.`);
  return missing === 0;
}

export async function restoreRecords(store: Store, records: readonly NamedRecord[]): Promise<void> {
  for (const record of records) {
    const { manifest, path, length } = record;
    const { appended, mended, divergesAt } = await withProgress("Restoring", (update) =>
      restoreRecord(store, record, (done) => {
        update(done, length);
      }),
    );
    const title = printable(manifest.title[manifest.languages[0]]);
    const entries = (count: number): string => counted(count, "entry", "entries");
    console.log(
      `"${title}": put back ${entries(appended)} from ${path}${mended > 0 ? `, and mended ${entries(mended)}` : ""}. The board has ${entries(await store.length(manifest.id))}.`,
    );
    if (divergesAt !== undefined && !(await mergeRecord(store, record, divergesAt))) process.exitCode = EXIT.failed;
  }
}
