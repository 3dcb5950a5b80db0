import { utf8ToBytes } from "@noble/hashes/utils.js";
import { checkLimit, LIMITS } from "../limits.js";

/** One file takes its password in two encodings, which differ in more than zeros once it leaves ASCII. */
export interface Password {
  /** For PBES2. */
  readonly utf8: Uint8Array;
  /** For the MAC and the legacy ciphers: UTF-16, big-endian, with a final zero. */
  readonly bmp: Uint8Array;
}

export function encodePassword(text: string): Password {
  if (typeof text !== "string") throw new TypeError("A password is a string.");
  checkLimit(text.length, LIMITS.passwordLength, "characters in the password");
  const bmp = new Uint8Array(2 * text.length + 2);
  const view = new DataView(bmp.buffer);
  for (let i = 0; i < text.length; i++) view.setUint16(2 * i, text.charCodeAt(i));
  return { utf8: utf8ToBytes(text), bmp };
}

/** The ways in which a file's writer may have encoded what the user typed, the likeliest first. */
export function passwordCandidates(text: string): Password[] {
  const typed = encodePassword(text);
  // Some writers leave the final zero out of an empty password.
  if (text === "") return [typed, { utf8: typed.utf8, bmp: new Uint8Array() }];
  // An accented letter is one code point or two, depending on where it was typed.
  const others = new Set([text.normalize("NFC"), text.normalize("NFD")]);
  const usable = [...others].filter((other) => other !== text && other.length <= LIMITS.passwordLength);
  return [typed, ...usable.map(encodePassword)];
}
