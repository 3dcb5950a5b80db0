/** What a guardian writes down between visits, encrypted under its seed. Losing it loses no part of the key. */
import { xchacha20poly1305 } from "@noble/ciphers/chacha.js";
import { bytesToHex, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import * as z from "zod/mini";
import type { Random } from "@ostrakon/prng";
import { hex, inspect, tryParseJson, whole } from "@ostrakon/protocol/encoding";
import type { Checkpoint } from "../auditor/checkpoint.js";
import type { Promises } from "../key-holder.js";
import { GuardianError } from "../messages.js";
import { deriveKey, signingKeyOf, type Identity } from "./identity.js";

/** The one-time secrets of the latest round that decrypts sums. */
export interface RoundNotes {
  readonly id: string;
  /** One for each sum, in hex. */
  readonly nonces: readonly string[];
  /** The digest of the only set of commitments that these nonces answer. It is set when their powers are revealed. */
  readonly commitments?: string;
}

export interface Notes extends Promises, Checkpoint {
  readonly round?: RoundNotes;
}

/**
 * Where notes are kept. Nobody else may write between a `read` and a later `write`: two holders of one nonce could
 * each answer with it, which gives the guardian's share away.
 */
export interface NoteStore {
  read(): Promise<string | undefined>;
  /** Resolves once the text would survive a power cut. */
  write(text: string): Promise<void>;
}

const KIND = "ostrakon guardian notes";
const FORMAT = 1;
const laterShape = z.object({ kind: z.literal(KIND), format: whole(FORMAT + 1) });
const notesShape = z.object({ kind: z.literal(KIND), format: z.literal(FORMAT), nonce: hex(24), sealed: z.string() });

/** Notes are named after the key and not after its file, so that copies of a key file in one folder share their notes. */
export const notesName = (identity: Identity): string => `guardian-${signingKeyOf(identity).public.slice(0, 16)}`;

export function sealNotes(random: Random, identity: Identity, notes: Notes): string {
  const nonce = random.bytes(24);
  const sealed = xchacha20poly1305(deriveKey(identity, "notes"), nonce).encrypt(utf8ToBytes(JSON.stringify(notes)));
  return JSON.stringify({ kind: KIND, format: FORMAT, nonce: bytesToHex(nonce), sealed: bytesToHex(sealed) });
}

/** Undefined for damaged notes, which are as good as lost. */
export function openNotes(identity: Identity, text: string): Notes | undefined {
  const json = tryParseJson(text);
  // Newer notes may have any other fields. If they were treated as damaged, their promises would be overwritten.
  if ("value" in inspect(laterShape, json)) {
    throw new GuardianError({ code: "notes-too-new", params: {} });
  }
  const file = inspect(notesShape, json);
  if (!("value" in file)) return undefined;
  const { nonce, sealed } = file.value;
  try {
    const plain = xchacha20poly1305(deriveKey(identity, "notes"), hexToBytes(nonce)).decrypt(hexToBytes(sealed));
    return JSON.parse(new TextDecoder().decode(plain)) as Notes;
  } catch {
    return undefined;
  }
}
