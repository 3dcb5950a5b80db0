/** The keys that follow from the codes on a voter's sheet. */
import { bytesToHex } from "@noble/hashes/utils.js";
import * as z from "zod/mini";
import { fromBytes, hashTranscript, toHex } from "@ostrakon/crypto-lib";
import { hex, hex32 } from "../../encoding/shapes.js";
import { signingKeyFrom, type SigningKey } from "../../signatures.js";

/** What the roll says about a sheet: the digest of g^k, and the public key of the confirmation code. */
export const sheetKeysShape = z.strictObject({ returnKey: hex32, confirmationKey: hex32 });
export type SheetKeys = z.infer<typeof sheetKeysShape>;

/** k, the exponent of a voter's partial return codes. It follows from the voting code, so nothing has to store it. */
export const returnSecretOf = (voter: SigningKey): bigint =>
  fromBytes(hashTranscript(["ostrakon return secret 1", voter.secret]));

/** Takes g^k in its encoded form. */
export const returnKeyDigest = (returnKey: string): string =>
  bytesToHex(hashTranscript(["ostrakon return key 1", returnKey]));

/** A confirmation code is as long as a voting code, since the box could search a shorter one offline. */
export const confirmationKeyOf = (electionId: string, code: string): SigningKey =>
  signingKeyFrom(hashTranscript(["ostrakon confirmation key 1", electionId, code]));

export const FINALISATION_DIGITS = 8;
export const SEALED_BYTES = 4;
export const sealedCodeShape = hex(SEALED_BYTES);

const padOf = ({ secret }: SigningKey, serviceHalf = "0"): bigint =>
  fromBytes(hashTranscript(["ostrakon finalisation 1", secret]).subarray(0, SEALED_BYTES)) ^ BigInt(`0x${serviceHalf}`);

/**
 * The box's half. The voter's device knows the confirmation key, so without the service's half, which format 1 lacks,
 * box and device could show the code for a vote that the box has dropped.
 */
export const sealFinalisation = (confirmationKey: SigningKey, code: string, serviceHalf?: string): string =>
  toHex(BigInt(code) ^ padOf(confirmationKey, serviceHalf), SEALED_BYTES);

export const openFinalisation = (confirmationKey: SigningKey, sealed: string, serviceHalf?: string): string =>
  String(BigInt(`0x${sealed}`) ^ padOf(confirmationKey, serviceHalf)).padStart(FINALISATION_DIGITS, "0");
