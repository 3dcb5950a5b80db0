/** From a password to a key. Key files and the office's backups both store `scrypt`, so its bounds may only widen. */
import { hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import * as z from "zod/mini";
import { scrypt } from "@ostrakon/crypto-lib/scrypt";
import { hex } from "@ostrakon/protocol/encoding";

export const PASSWORD_LENGTH = { min: 12, max: 1000 } as const;

/** Each guess at a password takes 128 MiB of memory. */
export const SCRYPT_COST = { N: 2 ** 17, r: 8, p: 1 } as const;

/** Without these bounds, a file could ask for all memory and hours of work. */
export const scryptShape = z.strictObject({
  N: z.literal([15, 16, 17, 18, 19].map((bits) => 2 ** bits)),
  r: z.literal(8),
  p: z.literal([1, 2, 3, 4]),
  salt: hex(16),
});

/** Keyboards spell one letter in several ways, and pasting brings spaces along. */
const normalised = (password: string): string => password.normalize("NFKC").trim();

export function hasPasswordLength(password: string): boolean {
  const { length } = Array.from(normalised(password));
  return length >= PASSWORD_LENGTH.min && length <= PASSWORD_LENGTH.max;
}

export const stretchPassword = (
  password: string,
  { salt, ...cost }: z.infer<typeof scryptShape>,
  bytes: number,
): Promise<Uint8Array> => scrypt(utf8ToBytes(normalised(password)), hexToBytes(salt), { ...cost, dkLen: bytes });
