/** The same keys, signatures and verdicts as ./ed25519.ts, by OpenSSL. A box signs and checks for every ballot. */
import { createPrivateKey, createPublicKey, sign, verify, type KeyObject } from "node:crypto";
import { ed25519, ED25519_TORSION_SUBGROUP } from "@noble/curves/ed25519.js";
import { abytes, concatBytes } from "@noble/hashes/utils.js";
import { LruCache } from "../lru-cache.js";
import { verifyEd25519 as verifyStrictly, type Ed25519Signer } from "./ed25519.js";

export type { Ed25519Signer };

/** What stands before a seed in PKCS#8 (RFC 8410, section 7). */
const PKCS8_PREFIX = Buffer.from("302e020100300506032b657004220420", "hex");
const JWK = { kty: "OKP", crv: "Ed25519" };

/** A copy would put a seed into the pool that all small Buffers share. */
const toBase64Url = ({ buffer, byteOffset, length }: Uint8Array): string =>
  Buffer.from(buffer, byteOffset, length).toString("base64url");

/** OpenSSL 3 takes ten times as long over PKCS#8 as over a JWK, whose `x` Node does not need but may compare. */
function readSeed(seed: Uint8Array): KeyObject {
  // OpenSSL would ignore the rest of a longer one.
  abytes(seed, 32, "seed");
  try {
    return createPrivateKey({ key: { ...JWK, d: toBase64Url(seed), x: "" }, format: "jwk" });
  } catch {
    return createPrivateKey({ key: Buffer.from(concatBytes(PKCS8_PREFIX, seed).buffer), format: "der", type: "pkcs8" });
  }
}

export const deriveEd25519Key = (seed: Uint8Array): Uint8Array =>
  new Uint8Array(Buffer.from(createPublicKey(readSeed(seed)).export({ format: "jwk" }).x ?? "", "base64url"));

export function createEd25519Signer(seed: Uint8Array): Ed25519Signer {
  const key = readSeed(seed);
  return (message) => sign(null, message, key);
}

/** An encoding is y, lowest byte first, with the sign of x in the top bit. */
const yOf = (point: Uint8Array): bigint =>
  BigInt.asUintN(255, BigInt(`0x0${Buffer.from(point).reverse().toString("hex")}`));
const SMALL_ORDER = new Set(ED25519_TORSION_SUBGROUP.map((hex) => yOf(Buffer.from(hex, "hex"))));

/** OpenSSL refuses a key that is no point. It takes those that are not canonical, and those of small order, for which anybody can sign. */
function isProperKey(publicKey: Uint8Array): boolean {
  const y = yOf(publicKey);
  return publicKey.length === 32 && y < ed25519.Point.Fp.ORDER && !SMALL_ORDER.has(y);
}

/** The box's key signs every entry, so it is read once. */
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
