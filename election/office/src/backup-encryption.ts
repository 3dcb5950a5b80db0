/** A backup under a password: a heading that anybody can read, and then its text in sealed parts (docs/recovery.md). */
import { createCipheriv, createDecipheriv, randomBytes } from "node:crypto";
import * as z from "zod/mini";
import { scrypt as stretchPassword } from "@ostrakon/crypto-lib/scrypt";
import { MIN_PASSWORD_LENGTH } from "@ostrakon/guardian";
import { digestOf, hex, hex32, readLines, tryParseJson } from "@ostrakon/protocol/encoding";
import { BACKUP_KIND } from "@ostrakon/server-kit/database";
import { OfficeError } from "./office-error.js";

const FORMAT = 2;
const MAX_PASSWORD_LENGTH = 1000;
/** Each guess at a password takes 128 MiB of memory. */
const COST = { N: 2 ** 17, r: 8, p: 1 } as const;
const CIPHER = "chacha20-poly1305";
const PART_BYTES = 2 ** 16;
const TAG_BYTES = 16;

const versionShape = z.object({ kind: z.literal(BACKUP_KIND), format: z.literal(FORMAT) });
const headingShape = z.strictObject({
  ...versionShape.shape,
  // Without these bounds, a file could ask for all memory and hours of work.
  scrypt: z.strictObject({
    N: z.literal([15, 16, 17, 18, 19].map((bits) => 2 ** bits)),
    r: z.literal(8),
    p: z.literal([1, 2, 3, 4]),
    salt: hex(16),
  }),
  /** With `checksum`, the digest of all other fields, it tells a wrong password from a damaged file. */
  passwordCheck: hex32,
  checksum: hex32,
});
const partShape = z.strictObject({ sealed: z.string(), last: z.boolean() });

export type Heading = z.infer<typeof headingShape>;

/** Keyboards spell one letter in several ways, and pasting brings spaces along. */
const normalised = (password: string): string => password.normalize("NFKC").trim();

async function stretch(password: string, { salt, ...cost }: Heading["scrypt"]): Promise<[Uint8Array, string]> {
  const settings = { ...cost, dkLen: 64 };
  const bytes = await stretchPassword(Buffer.from(normalised(password)), Buffer.from(salt, "hex"), settings);
  return [bytes.subarray(0, 32), Buffer.from(bytes.subarray(32)).toString("hex")];
}

/** Each backup has a key of its own. A part opens only in its own place, and only the last one opens as the last. */
function nonceOf(index: number, last: boolean): Buffer {
  const nonce = Buffer.alloc(12);
  nonce.writeUIntBE(index, 5, 6);
  nonce[11] = Number(last);
  return nonce;
}

function sealPart(key: Uint8Array, index: number, last: boolean, bytes: Uint8Array): string {
  const cipher = createCipheriv(CIPHER, key, nonceOf(index, last), { authTagLength: TAG_BYTES });
  const sealed = Buffer.concat([cipher.update(bytes), cipher.final(), cipher.getAuthTag()]).toString("base64");
  return `${JSON.stringify({ sealed, last })}\n`;
}

function openPart(key: Uint8Array, index: number, { sealed, last }: z.infer<typeof partShape>): Buffer | undefined {
  const bytes = Buffer.from(sealed, "base64");
  if (bytes.length < TAG_BYTES) return undefined;
  const decipher = createDecipheriv(CIPHER, key, nonceOf(index, last), { authTagLength: TAG_BYTES });
  const opened = decipher.setAuthTag(bytes.subarray(-TAG_BYTES)).update(bytes.subarray(0, -TAG_BYTES));
  try {
    decipher.final();
  } catch {
    return undefined;
  }
  return opened;
}

/** Resolves to the function that encrypts one backup. Its lines have their line ends, before and after. */
export async function prepareEncryption(
  password: string,
): Promise<(lines: AsyncIterable<string>) => AsyncIterable<string>> {
  const { length } = Array.from(normalised(password));
  if (length < MIN_PASSWORD_LENGTH || length > MAX_PASSWORD_LENGTH)
    throw new OfficeError("backup-password-length", { min: MIN_PASSWORD_LENGTH, max: MAX_PASSWORD_LENGTH });
  const scrypt = { ...COST, salt: randomBytes(16).toString("hex") };
  const [key, passwordCheck] = await stretch(password, scrypt);
  const heading = { kind: BACKUP_KIND, format: FORMAT, scrypt, passwordCheck };
  let index = 0;
  return async function* (lines) {
    yield `${JSON.stringify({ ...heading, checksum: digestOf(heading) })}\n`;
    let waiting = Buffer.alloc(0);
    for await (const line of lines) {
      waiting = Buffer.concat([waiting, Buffer.from(line)]);
      for (; waiting.length > PART_BYTES; waiting = waiting.subarray(PART_BYTES))
        yield sealPart(key, index++, false, waiting.subarray(0, PART_BYTES));
    }
    yield sealPart(key, index++, true, waiting);
  };
}

/** Undefined if this is not the first line of an encrypted backup, not even of a damaged one. */
export function readHeading(line: string): Heading | undefined {
  const json = tryParseJson(line);
  const { data } = headingShape.safeParse(json);
  if (data?.checksum === digestOf({ ...data, checksum: undefined })) return data;
  const isNewer = z.object({ format: z.int().check(z.gt(FORMAT)) }).safeParse(json).success;
  if (isNewer || !/"passwordCheck"|"scrypt"|"sealed"/.test(line)) return undefined;
  throw new OfficeError("backup-damaged", { line: 1 });
}

/** Resolves to the function that decrypts the backup. Its lines have no line ends, before or after. */
export async function prepareDecryption(
  heading: Heading,
  password: string,
): Promise<(lines: AsyncIterable<string>) => AsyncIterable<string>> {
  const [key, passwordCheck] = await stretch(password, heading.scrypt);
  if (passwordCheck !== heading.passwordCheck) throw new OfficeError("backup-password-wrong");
  async function* openParts(lines: AsyncIterable<string>): AsyncIterable<Uint8Array> {
    let [number, hasEnded, isTorn] = [0, false, false];
    for await (const line of lines) {
      if (isTorn) throw new OfficeError("backup-damaged", { line: number });
      if (++number === 1) continue;
      // If no line follows, the file was cut off inside this one.
      isTorn = !hasEnded && !line.endsWith("}");
      if (isTorn) continue;
      const part = hasEnded ? undefined : partShape.safeParse(tryParseJson(line)).data;
      const bytes = part && openPart(key, number - 2, part);
      if (!bytes) throw new OfficeError("backup-damaged", { line: number });
      hasEnded = part.last;
      yield bytes;
    }
    if (!hasEnded) throw new OfficeError("backup-cut-off", { line: number - Number(isTorn) });
  }
  return (lines) => readLines(openParts(lines));
}
