/** What a guardian writes down between visits, encrypted under its seed. Losing it loses no part of the key. */
import { xchacha20poly1305 } from "@noble/ciphers/chacha.js";
import { bytesToHex, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import * as z from "zod/mini";
import type { Random } from "@ostrakon/prng";
import { hex, inspect, tryParseJson, whole, type EntryRef } from "@ostrakon/protocol";
import { keyFor, signingKeyOf, type Identity } from "./identity.js";
import { GuardianInputError } from "./input-error.js";
import type { Promises } from "./secrets.js";

export interface Notes extends Promises {
  /** The last entry that this guardian has checked. */
  readonly verified?: EntryRef;
  /** Entries that this guardian had seen, and that the box has taken back. Each goes once the board has it again. */
  readonly takenBack?: readonly EntryRef[];
  /** In stored notes that do not say which entries those were. */
  readonly rewritten?: boolean;
}

/**
 * Where notes are kept. Nobody else may write between a `read` and a later `write`: two holders of one nonce could
 * each answer with it, which gives the guardian's share away.
 */
export interface Notebook {
  read(): Promise<string | undefined>;
  /** Resolves once the text would survive a power cut. */
  write(text: string): Promise<void>;
}

const KIND = "ostrakon guardian notes";
const FORMAT = 1;
const laterShape = z.object({ kind: z.literal(KIND), format: whole(FORMAT + 1) });
const notesShape = z.object({ kind: z.literal(KIND), format: z.literal(FORMAT), nonce: hex(24), sealed: z.string() });

/** After the key and not its file, so that copies of one key file in a folder share their notes. */
export const notesName = (identity: Identity): string => `guardian-${signingKeyOf(identity).public.slice(0, 16)}`;

export function sealNotes(random: Random, identity: Identity, notes: Notes): string {
  const nonce = random.bytes(24);
  const sealed = xchacha20poly1305(keyFor(identity, "notes"), nonce).encrypt(utf8ToBytes(JSON.stringify(notes)));
  return JSON.stringify({ kind: KIND, format: FORMAT, nonce: bytesToHex(nonce), sealed: bytesToHex(sealed) });
}

/** Undefined for damaged notes, which are as good as lost. */
export function openNotes(identity: Identity, text: string): Notes | undefined {
  const json = tryParseJson(text);
  // Newer notes may have any other fields. Taken for damaged, they would be overwritten, and their promises lost.
  if ("value" in inspect(laterShape, json)) {
    throw new GuardianInputError("file", "Your notes were written by a newer Ostrakon. Use that.");
  }
  const file = inspect(notesShape, json);
  if ("flaws" in file) return undefined;
  const { nonce, sealed } = file.value;
  try {
    const plain = xchacha20poly1305(keyFor(identity, "notes"), hexToBytes(nonce)).decrypt(hexToBytes(sealed));
    return JSON.parse(new TextDecoder().decode(plain)) as Notes;
  } catch {
    return undefined;
  }
}
