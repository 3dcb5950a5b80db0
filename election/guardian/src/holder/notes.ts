/** What a guardian writes down between visits, encrypted under its seed. Losing it loses no part of the key. */
import { xchacha20poly1305 } from "@noble/ciphers/chacha.js";
import { bytesToHex, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import * as z from "zod/mini";
import type { Random } from "@ostrakon/prng";
import { hex, inspect, tryParseJson, whole } from "@ostrakon/protocol/encoding";
import type { Checkpoint } from "../auditor/checkpoint.js";
import type { RoundNotes } from "../format-1/round-notes.js";
import type { Promises } from "../key-holder.js";
import { GuardianError } from "../messages.js";
import { deriveKey, signingKeyOf, type Identity } from "./identity.js";

/** The notes on one election, with those on its team. */
export interface Notes extends Promises, Checkpoint {
  readonly round?: RoundNotes;
}

/** A team's notes have each election's own under its id. Those of format 1 are of one election, and have no such list. */
type StoredNotes = Notes & { readonly elections?: Readonly<Partial<Record<string, Notes>>> };

export function notesOn(id: string, { elections, ...shared }: StoredNotes): Notes {
  return { ...shared, ...elections?.[id] };
}

export function withNotesOn({ format }: Identity, id: string, stored: StoredNotes, notes: Notes): StoredNotes {
  if (format === 1) return notes;
  const { election, ceremony, isIncomplete, ...own } = notes;
  return { election, ceremony, isIncomplete, elections: { ...stored.elections, [id]: own } };
}

/**
 * Where notes are kept. Nobody else may write between a `read` and a later `write`: two holders could each
 * promise another closed board.
 */
export interface NoteStore {
  read(): Promise<string | undefined>;
  /** Resolves once the text would survive a power cut. */
  write(text: string): Promise<void>;
}

const KIND = "ostrakon guardian notes";
const FORMAT = 2;
const laterShape = z.object({ kind: z.literal(KIND), format: whole(FORMAT + 1) });
const notesShape = z.object({ kind: z.literal(KIND), format: whole(1, FORMAT), nonce: hex(24), sealed: z.string() });

/** Notes are named after the key and not after its file, so that copies of a key file in one folder share their notes. */
export const notesName = (identity: Identity): string => `guardian-${signingKeyOf(identity).public.slice(0, 16)}`;

export function sealNotes(random: Random, identity: Identity, notes: StoredNotes): string {
  const nonce = random.bytes(24);
  const sealed = xchacha20poly1305(deriveKey(identity, "notes"), nonce).encrypt(utf8ToBytes(JSON.stringify(notes)));
  return JSON.stringify({ kind: KIND, format: identity.format, nonce: bytesToHex(nonce), sealed: bytesToHex(sealed) });
}

/** What a device stores as it makes a key. Notes that begin later may lack promises, whatever a box shows. */
export const firstNotesOf = (random: Random, identity: Identity): string => sealNotes(random, identity, {});

/** Undefined for damaged notes, which are as good as lost. */
export function openNotes(identity: Identity, text: string): StoredNotes | undefined {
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
    return JSON.parse(new TextDecoder().decode(plain)) as StoredNotes;
  } catch {
    return undefined;
  }
}
