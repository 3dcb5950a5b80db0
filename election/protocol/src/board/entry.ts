import { bytesToHex } from "@noble/hashes/utils.js";
import * as z from "zod/mini";
import { hashTranscript } from "@ostrakon/crypto-lib";
import { canonicalJson, digestOf, digestOfJson } from "../encoding/canonical.js";
import { excessOfJson, tryParseJson } from "../encoding/json-text.js";
import { hex, hex32, instant, parse, whole } from "../encoding/shapes.js";
import { isVoterMessage, messageFields, type Message } from "../message.js";
import { demand, Refusal } from "../refusal.js";
import { isSigned } from "../signatures.js";

/** What entry 0 has in place of a predecessor's hash. */
export const NO_ENTRY = "0".repeat(64);

const chainFields = {
  /** One key signs for all of a box's elections. Without this, a receipt from one would seem missing from another. */
  election: hex(16),
  position: whole(0),
  previous: hex32,
  time: instant,
  boxSignature: hex(64),
};
export const entryShape = z.strictObject({ ...messageFields, ...chainFields });

/** A message with its place on the board. In a record it is one line of canonical JSON. */
export type Entry = z.infer<typeof entryShape>;

export const receiptShape = z.strictObject({
  ...chainFields,
  kind: messageFields.kind,
  /** The author's signature. */
  signature: messageFields.signature,
  /** The digest of the message's body. */
  digest: hex32,
  /** Only a ballot and its confirmation have a tracker. */
  tracker: z.optional(hex32),
});

/** An entry with a digest in place of its body: the box's signed word that the message stands at that position. */
export type Receipt = z.infer<typeof receiptShape>;

/** What the box signs, and what the next entry points to. */
export function entryHash(receipt: Omit<Receipt, "boxSignature">): Uint8Array {
  const { election, position, previous, time, kind, digest, signature, tracker = "" } = receipt;
  return hashTranscript(["ostrakon entry 1", election, position, previous, time, kind, digest, signature, tracker]);
}

export const hashOfReceipt = (receipt: Receipt): string => bytesToHex(entryHash(receipt));

/** The hash of the closed board, from the receipt of its `close` (docs/protocol.md, "Closing"). */
export const closedBoardOf = ({ format }: { readonly format: number }, close: Receipt): string =>
  format === 1 ? hashOfReceipt(close) : close.digest;

export function trackerIn({ kind, body }: Message): string | undefined {
  const tracker = isVoterMessage(kind) ? (body as { tracker?: unknown } | null)?.tracker : undefined;
  return typeof tracker === "string" ? tracker : undefined;
}

function receiptWith(entry: Entry, digest: string): Receipt {
  const { kind, signature, election, position, previous, time, boxSignature } = entry;
  return { kind, signature, election, position, previous, time, boxSignature, digest, tracker: trackerIn(entry) };
}

export const receiptOf = (entry: Entry): Receipt => receiptWith(entry, digestOf(entry.body));

export const entryOf = (message: Message, { election, position, previous, time, boxSignature }: Receipt): Entry => ({
  ...message,
  election,
  position,
  previous,
  time,
  boxSignature,
});

export const isSignedByBox = (boxKey: string, receipt: Receipt): boolean =>
  isSigned(boxKey, entryHash(receipt), receipt.boxSignature);

/** Whether the box has signed `receipt` for exactly this message. */
export const isReceiptFor = (boxKey: string, receipt: Receipt, message: Message): boolean =>
  receipt.kind === message.kind &&
  receipt.signature === message.signature &&
  receipt.tracker === trackerIn(message) &&
  receipt.digest === digestOf(message.body) &&
  isSignedByBox(boxKey, receipt);

export function parseEntry(line: string): Entry {
  const excess = excessOfJson(line);
  if (excess) throw new Refusal("malformed", `The entry is ${excess}.`);
  const json = tryParseJson(line);
  demand(json !== undefined, "malformed", "The entry is not JSON. It may have been cut off.");
  const entry = parse(entryShape, json, "The entry");
  // A repeated key, for one, would read differently in different programs.
  demand(canonicalJson(json) === line, "malformed", "The entry is not in canonical JSON.");
  return entry;
}

/** In canonical JSON the body comes first, and the fields after it cannot hold a quote. */
export const BEFORE_BODY = '{"body":';
const AFTER_BODY = ',"boxSignature":';

/** `parseEntry` and `receiptOf` in one, which spells the body only once. `bodyJson` is that spelling. */
export function readEntry(line: string): { entry: Entry; receipt: Receipt; bodyJson: string } {
  const entry = parseEntry(line);
  demand(line.startsWith(BEFORE_BODY), "malformed", "The entry has no body.");
  const bodyJson = line.slice(BEFORE_BODY.length, line.lastIndexOf(AFTER_BODY));
  return { entry, receipt: receiptWith(entry, digestOfJson(bodyJson)), bodyJson };
}
