/**
 * A row holds its entry twice, as a line and as a receipt. So damage shows without checking a signature. In canonical
 * JSON an entry's body comes first, and the receipt gives all the rest, so a line is written and checked as mere text.
 */
import { BEFORE_BODY, isVoterMessage, receiptOf, receiptShape, type Message, type Receipt } from "@ostrakon/protocol";
import { canonicalJson, digestOfJson, tryParseJson } from "@ostrakon/protocol/encoding";
import { Outage } from "@ostrakon/server-kit/database";
import { parseSignedEntry } from "@ostrakon/transport";
import type { StoredEntry } from "./store.js";

/** A body's canonical JSON. It lies one level deep in its entry, where it must still be within the limit. */
export const bodyJsonOf = ({ body }: Message): string => canonicalJson(body, 1);

/** `digest` is that of the message's body. */
export const messageIdOf = ({ kind, signature }: Pick<Message, "kind" | "signature">, digest: string): string =>
  digestOfJson(JSON.stringify([kind, digest, signature]));

/** Here and below, the members stand in the order of their names, which makes the JSON canonical. */
function receiptJsonOf(receipt: Receipt): string {
  const { boxSignature, digest, election, kind, position, previous, signature, time, tracker } = receipt;
  return JSON.stringify({ boxSignature, digest, election, kind, position, previous, signature, time, tracker });
}

const textAfterBody = ({ boxSignature, election, kind, position, previous, signature, time }: Receipt): string =>
  `,${JSON.stringify({ boxSignature, election, kind, position, previous, signature, time }).slice(1)}`;

export const rowOf = (
  bodyJson: string,
  receipt: Receipt,
  messageId = messageIdOf(receipt, receipt.digest),
): StoredEntry => ({
  position: receipt.position,
  messageId,
  line: BEFORE_BODY + bodyJson + textAfterBody(receipt),
  receipt: receiptJsonOf(receipt),
});

/** The row's receipt, or undefined if the row's parts disagree. */
export function receiptIn(election: string, row: StoredEntry): Receipt | undefined {
  const receipt = receiptShape.safeParse(tryParseJson(row.receipt)).data;
  if (!receipt) return undefined;
  const { line } = row;
  const afterBody = textAfterBody(receipt);
  const bodyJson = line.slice(BEFORE_BODY.length, -afterBody.length);
  const isSound =
    receipt.election === election &&
    receipt.position === row.position &&
    receiptJsonOf(receipt) === row.receipt &&
    line.startsWith(BEFORE_BODY) &&
    line.endsWith(afterBody) &&
    digestOfJson(bodyJson) === receipt.digest &&
    // The tracker is the last member of a ballot, and of a confirmation.
    (isVoterMessage(receipt.kind)
      ? bodyJson.endsWith(`,"tracker":"${receipt.tracker ?? ""}"}`)
      : receipt.tracker === undefined) &&
    messageIdOf(receipt, receipt.digest) === row.messageId;
  return isSound ? receipt : undefined;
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

function signedReceiptIn({ line }: StoredEntry, box: string): Receipt | undefined {
  const entry = parseSignedEntry(line, { keys: { box } });
  return entry && receiptOf(entry);
}

/** The receipt of a row, which must be the next after `before`. Given `boxKey`, a signed line passes in a damaged row. */
export function demandNextRow(election: string, row: StoredEntry, before: BoardEnd, boxKey?: string): Receipt {
  const receipt = receiptIn(election, row) ?? (boxKey === undefined ? undefined : signedReceiptIn(row, boxKey));
  const isNext =
    receipt?.election === election && receipt.position === before.length && receipt.previous === before.hash;
  if (isNext) return receipt;
  throw damageAt(election, before.length);
}
