/** The same keys, signatures and verdicts as ./ed25519.ts, by OpenSSL. A box signs and checks for every ballot. */
import { createPrivateKey, createPublicKey, sign, verify, type KeyObject } from "node:crypto";
import { ed25519 } from "@noble/curves/ed25519.js";
import { abytes } from "@noble/hashes/utils.js";
import { LruCache } from "../lru-cache.js";
import { verifyEd25519 as verifyStrictly } from "./ed25519.js";

/** What stands before a seed in PKCS#8 (RFC 8410, section 7). */
const PKCS8_PREFIX = Buffer.from("302e020100300506032b657004220420", "hex");
const JWK = { kty: "OKP", crv: "Ed25519" };

const toBase64Url = (bytes: Uint8Array): string => Buffer.from(bytes).toString("base64url");

export function deriveEd25519Key(seed: Uint8Array): Uint8Array {
  // OpenSSL would ignore the rest of a longer one.
  const der = Buffer.concat([PKCS8_PREFIX, abytes(seed, 32, "seed")]);
  const { x = "" } = createPublicKey(createPrivateKey({ key: der, format: "der", type: "pkcs8" })).export({
    format: "jwk",
  });
  return Buffer.from(x, "base64url");
}

export function signEd25519(message: Uint8Array, seed: Uint8Array, publicKey: Uint8Array): Uint8Array {
  const key = { ...JWK, d: toBase64Url(seed), x: toBase64Url(publicKey) };
  return sign(null, message, createPrivateKey({ key, format: "jwk" }));
}

/** OpenSSL takes keys that are not canonical, and those of small order, for which anybody can sign. */
function isProperKey(publicKey: Uint8Array): boolean {
  try {
    return !ed25519.Point.fromBytes(publicKey, false).isSmallOrder();
  } catch {
    return false;
  }
}

/** The box's key signs every entry, and to read a key costs more than to check a signature. */
const properKeys = new LruCache<string, KeyObject>(64);

function readKey(publicKey: Uint8Array): KeyObject | undefined {
  const x = toBase64Url(publicKey);
  const known = properKeys.get(x);
  if (known) return known;
  if (!isProperKey(publicKey)) return undefined;
  return properKeys.set(x, createPublicKey({ key: { ...JWK, x }, format: "jwk" }));
}

export function verifyEd25519(signature: Uint8Array, message: Uint8Array, publicKey: Uint8Array): boolean {
  const key = readKey(publicKey);
  if (!key) return false;
  // OpenSSL's equation has no cofactor, so it refuses a few signatures that a browser's verifier takes.
  return verify(null, message, key, signature) || verifyStrictly(signature, message, publicKey);
}
