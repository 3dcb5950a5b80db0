/** A backup under a password: a heading that anybody can read, and then its text in sealed parts (docs/recovery.md). */
import { createCipheriv, createDecipheriv, randomBytes } from "node:crypto";
import * as z from "zod/mini";
import { hasPasswordLength, PASSWORD_LENGTH, SCRYPT_COST, scryptShape, stretchPassword } from "@ostrakon/guardian";
import { digestOf, hex32, readLines, tryParseJson } from "@ostrakon/protocol/encoding";
import { BACKUP_KIND } from "@ostrakon/server-kit/database";
import { OfficeError } from "./office-error.js";

const FORMAT = 2;
const CIPHER = "chacha20-poly1305";
const PART_BYTES = 2 ** 16;
const TAG_BYTES = 16;

const versionShape = z.object({ kind: z.literal(BACKUP_KIND), format: z.literal(FORMAT) });
const headingShape = z.strictObject({
  ...versionShape.shape,
  scrypt: scryptShape,
  /** With `checksum`, the digest of all other fields, it tells a wrong password from a damaged file. */
  passwordCheck: hex32,
  checksum: hex32,
});
const partShape = z.strictObject({ sealed: z.string(), last: z.boolean() });

export type Heading = z.infer<typeof headingShape>;

async function stretch(password: string, scrypt: Heading["scrypt"]): Promise<[Uint8Array, string]> {
  const bytes = await stretchPassword(password, scrypt, 64);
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
  if (!hasPasswordLength(password)) throw new OfficeError("backup-password-length", PASSWORD_LENGTH);
  const scrypt = { ...SCRYPT_COST, salt: randomBytes(16).toString("hex") };
  const [key, passwordCheck] = await stretch(password, scrypt);
  const heading = { kind: BACKUP_KIND, format: FORMAT, scrypt, passwordCheck };
  let index = 0;
  return async function* (lines) {
    yield `${JSON.stringify({ ...heading, checksum: digestOf(heading) })}\n`;
    let [waiting, text] = [Buffer.alloc(0), ""];
    function* sealWaiting(): Iterable<string> {
      [waiting, text] = [Buffer.concat([waiting, Buffer.from(text)]), ""];
      for (; waiting.length > PART_BYTES; waiting = waiting.subarray(PART_BYTES))
        yield sealPart(key, index++, false, waiting.subarray(0, PART_BYTES));
    }
    for await (const line of lines) if ((text += line).length > PART_BYTES) yield* sealWaiting();
    yield* sealWaiting();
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
