/** The same verdicts as ./ed25519.ts, several times as fast. A box and a verifier check signatures for every ballot. */
import { createPublicKey, verify, type KeyObject } from "node:crypto";
import { ed25519 } from "@noble/curves/ed25519.js";
import { LruCache } from "../lru-cache.js";
import { verifyEd25519 as verifyStrictly } from "./ed25519.js";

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
  const x = Buffer.from(publicKey).toString("base64url");
  const known = properKeys.get(x);
  if (known) return known;
  if (!isProperKey(publicKey)) return undefined;
  return properKeys.set(x, createPublicKey({ key: { kty: "OKP", crv: "Ed25519", x }, format: "jwk" }));
}

export function verifyEd25519(signature: Uint8Array, message: Uint8Array, publicKey: Uint8Array): boolean {
  const key = readKey(publicKey);
  if (!key) return false;
  // OpenSSL's equation has no cofactor, so it refuses a few signatures that a browser's verifier takes.
  return verify(null, message, key, signature) || verifyStrictly(signature, message, publicKey);
}
