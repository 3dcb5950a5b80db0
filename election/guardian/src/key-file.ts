/** A guardian's identity under a password (docs/guardian.md, "Files"). */
import { xchacha20poly1305 } from "@noble/ciphers/chacha.js";
import { bytesToHex, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import * as z from "zod/mini";
import { scrypt as deriveKey } from "@ostrakon/crypto-lib/scrypt";
import type { Random } from "@ostrakon/prng";
import { canonicalJson, digestOf, hex, hex32, inspect, tryParseJson } from "@ostrakon/protocol";
import type { Identity } from "./identity.js";
import { GuardianInputError } from "./input-error.js";

export const MAX_KEY_FILE_BYTES = 2 ** 16;
export const MIN_PASSWORD_LENGTH = 12;
const MAX_PASSWORD_LENGTH = 1000;
const KIND = "ostrakon guardian key";
const FORMAT = 1;
/** 128 MiB for each guess. */
const COST = { N: 2 ** 17, r: 8, p: 1 } as const;

const keyFileShape = z.strictObject({
  kind: z.literal(KIND),
  format: z.literal(FORMAT),
  name: z.string(),
  box: z.string(),
  election: hex(16),
  manifestHash: hex32,
  // Unbounded, a file could ask for all memory and hours of work.
  scrypt: z.strictObject({
    N: z.literal([15, 16, 17, 18, 19].map((bits) => 2 ** bits)),
    r: z.literal(8),
    p: z.literal([1, 2, 3, 4]),
    salt: hex(16),
  }),
  nonce: hex(24),
  sealedSeed: hex(48),
  /** Of all the rest. It tells a damaged file from a wrong password. */
  checksum: hex32,
});
export type KeyFile = z.infer<typeof keyFileShape>;
type Header = Omit<KeyFile, "sealedSeed" | "checksum">;

/** Keyboards spell one letter in several ways, and pasting brings spaces along. */
const normalised = (password: string): string => password.normalize("NFKC").trim();

async function cipherFor(header: Header, password: string): Promise<ReturnType<typeof xchacha20poly1305>> {
  const { salt, ...cost } = header.scrypt;
  const key = await deriveKey(utf8ToBytes(normalised(password)), hexToBytes(salt), { ...cost, dkLen: 32 });
  return xchacha20poly1305(key, hexToBytes(header.nonce), utf8ToBytes(canonicalJson(header)));
}

/** The text of a key file. */
export async function lockKey(random: Random, { seed, ...open }: Identity, password: string): Promise<string> {
  const { length } = Array.from(normalised(password));
  if (length < MIN_PASSWORD_LENGTH || length > MAX_PASSWORD_LENGTH) {
    throw new GuardianInputError(
      "password",
      `A password has ${MIN_PASSWORD_LENGTH} to ${MAX_PASSWORD_LENGTH} characters. Five unrelated words make a good one.`,
    );
  }
  const [salt, nonce] = [16, 24].map((count) => bytesToHex(random.bytes(count)));
  const header: Header = { kind: KIND, format: FORMAT, ...open, scrypt: { ...COST, salt }, nonce };
  const file = { ...header, sealedSeed: bytesToHex((await cipherFor(header, password)).encrypt(hexToBytes(seed))) };
  // In ASCII, the file survives an editor that saves it in another encoding.
  return `${JSON.stringify({ ...file, checksum: digestOf(file) }, undefined, 2)}\n`.replace(
    /[\u007f-\uffff]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** All that can be checked without the password. `bytes` are UTF-8. */
export function readKeyFile(bytes: Uint8Array): KeyFile {
  const lines = bytes.length > MAX_KEY_FILE_BYTES ? [] : new TextDecoder().decode(bytes).split(/[\r\n]/);
  // A mail or a web page can turn the indentation into no-break spaces, which JSON does not pass over.
  const text = lines.map((line) => line.trim()).join("\n");
  const json = tryParseJson(text);
  const later = inspect(z.object({ kind: z.literal(KIND), format: z.int().check(z.gt(FORMAT)) }), json);
  if ("value" in later) {
    throw new GuardianInputError("file", `The key file has format ${later.value.format}, and needs a newer Ostrakon.`);
  }
  const file = inspect(keyFileShape, json);
  if ("value" in file && file.value.checksum === digestOf({ ...file.value, checksum: undefined })) return file.value;
  if (text.includes(Array.from(KIND).join("\0")))
    throw new GuardianInputError(
      "file",
      "The key file has been saved in UTF-16. Save it as UTF-8, or use another copy.",
    );
  throw new GuardianInputError(
    "file",
    text.includes(KIND) || text.includes("sealedSeed")
      ? "The key file is damaged. Use another copy of it: any copy will do, however old."
      : "This is not a guardian's key file.",
  );
}

export async function unlockKey(file: KeyFile, password: string): Promise<Identity> {
  const { kind, format, name, box, election, manifestHash, scrypt, nonce, sealedSeed } = file;
  const cipher = await cipherFor({ kind, format, name, box, election, manifestHash, scrypt, nonce }, password);
  try {
    return { name, box, election, manifestHash, seed: bytesToHex(cipher.decrypt(hexToBytes(sealedSeed))) };
  } catch {
    throw new GuardianInputError("password", "The password is wrong. The key file itself is whole.");
  }
}
