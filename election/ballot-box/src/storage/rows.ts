/** A row holds its entry twice, as a line and as a receipt. So damage shows without checking a signature. */
import { entryOf, parseEntry, receiptOf, Refusal, type Entry, type Message, type Receipt } from "@ostrakon/protocol";
import { canonicalJson, digestOf } from "@ostrakon/protocol/encoding";
import { Outage } from "@ostrakon/server-kit/database";
import { parseSignedEntry } from "@ostrakon/transport";
import type { StoredEntry } from "./store.js";

/** `digest` is that of the message's body. */
export const messageIdOf = ({ kind, signature }: Pick<Message, "kind" | "signature">, digest: string): string =>
  digestOf([kind, digest, signature]);

export const rowOf = (message: Message, receipt: Receipt): StoredEntry => ({
  position: receipt.position,
  messageId: messageIdOf(receipt, receipt.digest),
  line: canonicalJson(entryOf(message, receipt)),
  receipt: canonicalJson(receipt),
});

/** Undefined if the row's parts disagree. */
export function parseRow(election: string, row: StoredEntry): { entry: Entry; receipt: Receipt } | undefined {
  try {
    const entry = parseEntry(row.line);
    const receipt = receiptOf(entry);
    const isSound =
      entry.election === election &&
      entry.position === row.position &&
      canonicalJson(receipt) === row.receipt &&
      messageIdOf(receipt, receipt.digest) === row.messageId;
    return isSound ? { entry, receipt } : undefined;
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

export const damageAt = (election: string, position: number): Outage =>
  new Outage(
    "damaged",
    `Entry ${position} of election ${election} is damaged in the database. Mend it from a mirror's, the office's or a guardian's copy of the board: ostrakon box restore --record DIR`,
  );

interface BoardEnd {
  readonly length: number;
  readonly hash: string;
}

/** The row's entry, which must be the next after `before`. Given `boxKey`, a signed line passes in a damaged row. */
export function demandNextEntry(
  election: string,
  row: StoredEntry,
  before: BoardEnd,
  boxKey?: string,
): { entry: Entry; receipt: Receipt } {
  const sound = parseRow(election, row);
  const entry =
    sound?.entry ?? (boxKey === undefined ? undefined : parseSignedEntry(row.line, { keys: { box: boxKey } }));
  const isNext = entry?.election === election && entry.position === before.length && entry.previous === before.hash;
  if (isNext) return sound ?? { entry, receipt: receiptOf(entry) };
  throw damageAt(election, before.length);
}
