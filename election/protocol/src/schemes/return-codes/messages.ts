/** What passes between booth, office, box and code service beside the board, and what each signature covers. */
import * as z from "zod/mini";
import { hashTranscript } from "@ostrakon/crypto-lib";
import type { Setup } from "../../election.js";
import { digestOf } from "../../encoding/canonical.js";
import { hex, hex32, manyOf } from "../../encoding/shapes.js";
import { sealedCodeShape, sheetKeysShape } from "./sheet.js";
import { CODE_DIGITS, ROW_DIGITS } from "./table.js";

const signature = hex(64);

/** Signed by the voter. A ballot is public, so without this anybody could ask for its codes. */
export const codeRequestHash = ({ HB }: Setup, tracker: string): Uint8Array =>
  hashTranscript(["ostrakon code request 1", HB, tracker]);

/** Signed by the service, for one tracker of each voter: every slot of that ballot has a code. */
export const approvalHash = ({ HB }: Setup, credential: string, tracker: string): Uint8Array =>
  hashTranscript(["ostrakon approval 1", HB, credential, tracker]);

/** `entry` is the ballot's line on the board. */
export const codeRequestShape = z.strictObject({ entry: z.string(), signature });

export const codesShape = z.object({
  /** One for each slot. */
  codes: manyOf(z.string().check(z.regex(new RegExp(`^\\d{${CODE_DIGITS}}$`))), "return codes"),
  approval: signature,
});
export type Codes = z.infer<typeof codesShape>;

/** The body of a `confirmation`, which the confirmation code's key signs. */
export const confirmationShape = z.strictObject({ credential: hex32, tracker: hex32, approval: signature });

/** The service's public keys for one election. */
export const serviceKeysShape = z.object({ key: hex32, slotKeys: manyOf(z.string(), "elements") });
export type ServiceKeys = z.infer<typeof serviceKeysShape>;

export const installationShape = z.strictObject({
  manifest: z.unknown(),
  keys: manyOf(z.string(), "elements"),
  hashKey: hex32,
});
export type Installation = z.infer<typeof installationShape>;

const table = z.string().check(z.refine((text) => text.length % ROW_DIGITS === 0 && /^[0-9a-f]+$/.test(text)));
const tableEntry = z.strictObject({ credential: hex32, group: z.string(), sheet: sheetKeysShape, table });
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
