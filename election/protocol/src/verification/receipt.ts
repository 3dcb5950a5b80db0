/** Reads the receipt that a voter saved, and checks it against a board. */
import { hashOfReceipt, isSignedByBox, receiptShape, type Receipt } from "../board/entry.js";
import { tryParseJson } from "../encoding/json-text.js";
import { readLines } from "../encoding/lines.js";
import { parse } from "../encoding/shapes.js";
import { isVoterMessage } from "../message.js";
import { demand } from "../refusal.js";
import { fateOf, type Fate } from "./fate.js";
import type { Ledger } from "./ledger.js";
import { RECEIPT_FORMAT } from "./receipt-file.js";

/** This is far more than a receipt needs, in any encoding and with any indentation. */
export const MAX_RECEIPT_BYTES = 2 ** 16;

/** Reads the booth's file, or a receipt as the box answers with it. It stops at the limit, however much follows. */
export async function readReceipt(bytes: AsyncIterable<Uint8Array> | Uint8Array[]): Promise<Receipt> {
  async function* limited(): AsyncIterable<Uint8Array> {
    let size = 0;
    for await (const chunk of bytes) {
      size += chunk.length;
      demand(size <= MAX_RECEIPT_BYTES, "malformed", "It is far larger than a receipt.");
      yield chunk;
    }
  }
  let text = "";
  for await (const line of readLines(limited())) text += line;
  const json = tryParseJson(text);
  demand(json !== undefined, "malformed", "It is not JSON, as the file is that the voting page saves.");
  const { format, receipt: inner } = (json ?? {}) as { format?: unknown; receipt?: unknown };
  demand(
    typeof format !== "number" || format <= RECEIPT_FORMAT,
    "unknown-format",
    `It has format ${String(format)}, and needs a newer Ostrakon.`,
  );
  const receipt = parse(receiptShape, inner ?? json, "It");
  demand(isVoterMessage(receipt.kind) && receipt.tracker, "malformed", "It is not for a ballot.");
  return receipt;
}

export async function checkReceipt(ledger: Ledger, receipt: Receipt): Promise<Fate> {
  const { manifest } = ledger;
  const { election, kind, position, time, tracker = "" } = receipt;
  if (election !== manifest.id) return { standing: "other-election", tracker };
  if (!isSignedByBox(manifest.keys.box, receipt)) return { standing: "forged", tracker };
  const trace = await ledger.trace(tracker);
  const entry = kind === "ballot" ? trace?.ballot : trace?.confirmation;
  if (!entry) return { standing: ledger.reaches(position) ? "missing" : "too-recent", tracker, position, time };
  if (entry.hash !== hashOfReceipt(receipt)) return { standing: "rewritten", tracker, position, time };
  return fateOf(ledger, tracker, trace);
}
