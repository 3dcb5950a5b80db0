import { pbkdf2Async } from "@noble/hashes/pbkdf2.js";
import { asyncLoop, bytesToHex, concatBytes } from "@noble/hashes/utils.js";
import * as asn1 from "../encoding/asn1.js";
import { malformed } from "../errors.js";
import type { Hash } from "../hashes.js";
import { checkLimit, LIMITS } from "../limits.js";
import type { Password } from "./passwords.js";

/** How a password becomes some bytes. */
export interface Derivation {
  /** PBKDF2, or what the function of RFC 7292, appendix B is to make. */
  readonly kind: "pbkdf2" | "key" | "iv" | "mac";
  readonly hash: Hash;
  readonly salt: Uint8Array;
  readonly iterations: number;
  readonly length: number;
}

export type Derive = (derivation: Derivation) => Promise<Uint8Array>;

const PURPOSE_BYTES = { key: 1, iv: 2, mac: 3 };
const SLICE_MS = 20;

export function readCost(saltField: asn1.Field, countField: asn1.Field): Pick<Derivation, "salt" | "iterations"> {
  const salt = asn1.octets(saltField);
  checkLimit(salt.length, LIMITS.saltBytes, "bytes in a salt");
  const iterations = countField ? Number(asn1.natural(countField)) : 1;
  if (iterations === 0) throw malformed("An iteration count is zero.");
  return { salt, iterations };
}

const repeatToBlocks = (bytes: Uint8Array, v: number): Uint8Array =>
  Uint8Array.from({ length: v * Math.ceil(bytes.length / v) }, (_, i) => bytes[i % bytes.length]);

/** RFC 7292, B.2. forge's version cannot take a password as bytes, and holds the thread until it is done. */
async function pkcs12Kdf(id: number, password: Uint8Array, derivation: Derivation): Promise<Uint8Array> {
  const { hash, salt, iterations, length } = derivation;
  const H = hash.digest;
  const v = H.blockLen;
  const D = new Uint8Array(v).fill(id);
  const I = concatBytes(repeatToBlocks(salt, v), repeatToBlocks(password, v));
  const output = new Uint8Array(length);
  for (let done = 0; done < length; done += H.outputLen) {
    let A = H(concatBytes(D, I));
    await asyncLoop(iterations - 1, SLICE_MS, () => {
      A = H(A);
    });
    output.set(A.subarray(0, length - done), done);
    // Step 6C: add A, repeated, and one to each block of I.
    for (let block = 0; block < I.length; block += v) {
      for (let i = v - 1, carry = 1; i >= 0; i--, carry >>= 8) {
        carry += I[block + i] + A[i % A.length];
        I[block + i] = carry;
      }
    }
  }
  return output;
}

const idOf = ({ kind, hash, salt, iterations, length }: Derivation): string =>
  [kind, hash.oid, bytesToHex(salt), iterations, length].join();

/** Derives from one password, and remembers the results, since the parts of a file may share a key. */
export function deriver(password: Password): Derive {
  const known = new Map<string, Promise<Uint8Array>>();
  return (derivation) => {
    const { kind, hash, salt, iterations, length } = derivation;
    const result =
      known.get(idOf(derivation)) ??
      (kind === "pbkdf2"
        ? pbkdf2Async(hash.digest, password.utf8, salt, { c: iterations, dkLen: length, asyncTick: SLICE_MS })
        : pkcs12Kdf(PURPOSE_BYTES[kind], password.bmp, derivation));
    known.set(idOf(derivation), result);
    return result;
  };
}

export type Charge = (derivations: readonly Derivation[]) => void;

/** Adds up a file's iterations before they run. A limit on each alone would let a thousand bags ask for hours. */
export function iterationBudget(limit: number): Charge {
  const charged = new Set<string>();
  let total = 0;
  return (derivations) => {
    for (const derivation of derivations) {
      if (!charged.has(idOf(derivation))) total += derivation.iterations;
      charged.add(idOf(derivation));
    }
    checkLimit(total, limit, "password iterations in the keystore");
  };
}
