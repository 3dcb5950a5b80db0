/** What passes between booth, office, box and code service beside the board, and what each signature covers. */
import * as z from "zod/mini";
import { hashTranscript } from "@ostrakon/crypto-lib";
import type { Election, Setup } from "../../election.js";
import { digestOf } from "../../encoding/canonical.js";
import { hex, hex32, manyOf, whole } from "../../encoding/shapes.js";
import { sealedCodeShape, sheetKeysShape } from "./sheet.js";
import { CODE_DIGITS, ROW_DIGITS } from "./table.js";

const signature = hex(64);

/** Signed with the voter's credential, and from format 2 on also with the ballot's one-time key. */
export const codeRequestHash = ({ HB }: Setup, tracker: string): Uint8Array =>
  hashTranscript(["ostrakon code request 1", HB, tracker]);

const annex = z.custom<object>((json: unknown) => typeof json === "object" && json !== null, "Expected an object");

/** `secret` is the seed of the ballot's one-time key. With the voter's sheet, a ticket shows the vote until it is confirmed. */
export const codeTicketShape = z.object({ tracker: hex32, secret: hex32, annex });
export type CodeTicket = z.infer<typeof codeTicketShape>;

/** Signed by the service, for one tracker of each voter: every slot of that ballot has a code. */
export const approvalHash = ({ HB }: Setup, credential: string, tracker: string): Uint8Array =>
  hashTranscript(["ostrakon approval 1", HB, credential, tracker]);

/** `entry` is the ballot's line on the board. Format 1 has no annex and no one-time key. */
export const codeRequestShape = z.strictObject({
  entry: z.string(),
  signature,
  annex: z.optional(annex),
  oneTimeSignature: z.optional(signature),
});
export type CodeRequest = z.infer<typeof codeRequestShape>;

export const codesShape = z.object({
  /** One for each slot. */
  codes: manyOf(z.string().check(z.regex(new RegExp(`^\\d{${CODE_DIGITS}}$`))), "return codes"),
  approval: signature,
});
export type Codes = z.infer<typeof codesShape>;

/** The body of a `confirmation`, which the confirmation code's key signs. */
export const confirmationShape = z.strictObject({ credential: hex32, tracker: hex32, approval: signature });

/** The service's answer to a confirmation. In format 1 the box has the whole finalisation code. */
export const halfShape = z.object({ half: z.optional(sealedCodeShape) });
export type Half = z.infer<typeof halfShape>;

/** `entry` is the line of the office's `stop`, and `from` the number of trackers in earlier parts of the list. */
export const listRequestShape = z.strictObject({ entry: z.string(), from: whole(0) });

/** The most trackers in one part of the service's list, and the most voters in one request to it. */
export const MAX_PER_PART = 5000;

/** A part of the service's list, signed for the board. */
export const listPartShape = z.strictObject({
  kind: z.literal("confirmations"),
  body: z.strictObject({ stop: hex32, from: whole(0), total: whole(0), trackers: manyOf(hex32, "trackers") }),
  signature,
});
export type ListPart = z.infer<typeof listPartShape>;

/** The service's public keys for one election. */
export const serviceKeysShape = z.object({ key: hex32, slotKeys: manyOf(z.string(), "elements") });
export type ServiceKeys = z.infer<typeof serviceKeysShape>;

export const installationShape = z.strictObject({
  manifest: z.unknown(),
  keys: manyOf(z.string(), "elements"),
  hashKey: hex32,
  /** The office's, from format 2 on. */
  signature: z.optional(signature),
});
export type Installation = z.infer<typeof installationShape>;

/** The operator's token serves all elections, so it must not be enough to replace one. */
export const installationHash = ({ HE }: Election, hashKey: string): Uint8Array =>
  hashTranscript(["ostrakon installation 2", HE, hashKey]);

/** The credentials of voters who were removed or got a new sheet. */
export const erasureShape = z.strictObject({ credentials: manyOf(hex32, "credentials"), signature });
export type Erasure = z.infer<typeof erasureShape>;

/** The office signs this hash. */
export const erasureHash = ({ HS }: Setup, credentials: readonly string[]): Uint8Array =>
  hashTranscript(["ostrakon erasure 2", HS, digestOf(credentials)]);

const table = z.string().check(z.refine((text) => text.length % ROW_DIGITS === 0 && /^[0-9a-f]+$/.test(text)));
const tableEntry = z.strictObject({
  credential: hex32,
  group: z.string(),
  sheet: sheetKeysShape,
  table,
  /** The service's half of the finalisation code, from format 2 on. */
  half: z.optional(sealedCodeShape),
});
export const tablesShape = manyOf(tableEntry, "voters with their tables");
export type TableEntry = z.infer<typeof tableEntry>;

/** The sealed finalisation codes go to the box, and not onto the board: there a client could open one without casting. */
export const depositShape = z.strictObject({
  codes: manyOf(z.strictObject({ credential: hex32, sealed: sealedCodeShape }), "sealed codes"),
  signature,
});
export type Deposit = z.infer<typeof depositShape>;

/** The office signs this hash. */
export const depositHash = ({ HB }: Setup, codes: Deposit["codes"]): Uint8Array =>
  hashTranscript(["ostrakon deposit 1", HB, digestOf(codes)]);
