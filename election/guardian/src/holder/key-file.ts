/** A guardian's identity under a password (docs/guardian.md, "Files"). */
import { xchacha20poly1305 } from "@noble/ciphers/chacha.js";
import { bytesToHex, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import * as z from "zod/mini";
import type { Random } from "@ostrakon/prng";
import { canonicalJson, digestOf, hex, hex32, inspect, tryParseJson } from "@ostrakon/protocol/encoding";
import type { Identity } from "./identity.js";
import { GuardianError } from "../messages.js";
import { hasPasswordLength, PASSWORD_LENGTH, SCRYPT_COST, scryptShape, stretchPassword } from "../password.js";

export const MAX_KEY_FILE_BYTES = 2 ** 16;
const KIND = "ostrakon guardian key";
const FORMAT = 2;

const fields = {
  kind: z.literal(KIND),
  name: z.string(),
  box: z.string(),
  election: hex(16),
  scrypt: scryptShape,
  nonce: hex(24),
  sealedSeed: hex(48),
  /** The digest of all other fields. It tells a damaged file from a wrong password. */
  checksum: hex32,
};

/** A key for an election of format 1 pins its manifest. */
const keyFileShape = z.discriminatedUnion("format", [
  z.strictObject({ ...fields, format: z.literal(1), manifestHash: hex32 }),
  z.strictObject({ ...fields, format: z.literal(FORMAT), team: hex32 }),
]);
export type KeyFile = z.infer<typeof keyFileShape>;
/** All fields of the file but `sealedSeed` and `checksum`. */
type Header = Pick<KeyFile, "scrypt" | "nonce">;

async function createCipher(header: Header, password: string): Promise<ReturnType<typeof xchacha20poly1305>> {
  const key = await stretchPassword(password, header.scrypt, 32);
  return xchacha20poly1305(key, hexToBytes(header.nonce), utf8ToBytes(canonicalJson(header)));
}

/** Gives the text of a key file. */
export async function lockKey(
  random: Random,
  { seed, format, name, box, election, teamHash }: Identity,
  password: string,
): Promise<string> {
  if (!hasPasswordLength(password)) {
    throw new GuardianError({ code: "password-length", params: PASSWORD_LENGTH });
  }
  const [salt, nonce] = [16, 24].map((count) => bytesToHex(random.bytes(count)));
  const pin = format === 1 ? { manifestHash: teamHash } : { team: teamHash };
  const header = { kind: KIND, format, name, box, election, ...pin, scrypt: { ...SCRYPT_COST, salt }, nonce };
  const file = { ...header, sealedSeed: bytesToHex((await createCipher(header, password)).encrypt(hexToBytes(seed))) };
  // In ASCII, the file survives an editor that saves it in another encoding.
  return `${JSON.stringify({ ...file, checksum: digestOf(file) }, undefined, 2)}\n`.replace(
    /[\u007f-\uffff]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** Checks all that can be checked without the password. `bytes` are UTF-8. */
export function readKeyFile(bytes: Uint8Array): KeyFile {
  const lines = bytes.length > MAX_KEY_FILE_BYTES ? [] : new TextDecoder().decode(bytes).split(/[\r\n]/);
  // A mail or a web page can turn the indentation into no-break spaces, which JSON does not allow.
  const text = lines.map((line) => line.trim()).join("\n");
  const json = tryParseJson(text);
  const later = inspect(z.object({ kind: z.literal(KIND), format: z.int().check(z.gt(FORMAT)) }), json);
  if ("value" in later) {
    throw new GuardianError({ code: "key-file-too-new", params: { format: later.value.format } });
  }
  const file = inspect(keyFileShape, json);
  if ("value" in file && file.value.checksum === digestOf({ ...file.value, checksum: undefined })) return file.value;
  if (text.includes(Array.from(KIND).join("\0"))) throw new GuardianError({ code: "key-file-in-utf16", params: {} });
  const isDamaged = text.includes(KIND) || text.includes("sealedSeed");
  throw new GuardianError({ code: isDamaged ? "key-file-damaged" : "key-file-unrecognised", params: {} });
}

export async function unlockKey(file: KeyFile, password: string): Promise<Identity> {
  const { format, name, box, election, sealedSeed } = file;
  const header = { ...file, sealedSeed: undefined, checksum: undefined };
  const cipher = await createCipher(header, password);
  const teamHash = file.format === 1 ? file.manifestHash : file.team;
  try {
    return { format, name, box, election, teamHash, seed: bytesToHex(cipher.decrypt(hexToBytes(sealedSeed))) };
  } catch {
    throw new GuardianError({ code: "password-wrong", params: {} });
  }
}
