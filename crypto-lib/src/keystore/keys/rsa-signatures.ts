import { createRandom } from "@ostrakon/prng";
import forge from "node-forge";
import { bitLength, byteLength, fromBytes, toBytes } from "../../integers.js";
import { encode } from "../encoding/asn1.js";
import { build } from "../encoding/asn1-builders.js";
import { fromBinary, toBinary } from "../encoding/binary-strings.js";
import { checkBytes } from "../errors.js";
import { HASHES, type SignatureHash } from "../hashes.js";
import type { RandomOptions } from "../randomness.js";
import type { PrivateKey, PublicKey } from "./keys.js";
import { privatePower, publicPower, rsaPrivate, rsaPublic, type RsaPublic } from "./rsa-arithmetic.js";

const SALT_BYTES = 32;

/** Options of {@link signRsa} and {@link verifyRsa}. The hash is SHA-256. */
export interface RsaSignatureOptions {
  /** `pss`, the default, has MGF1 with SHA-256 and a 32-byte salt. `pkcs1` is PKCS#1 v1.5. */
  readonly padding?: "pss" | "pkcs1";
}

export type RsaScheme =
  | { readonly padding: "pkcs1"; readonly hash: SignatureHash }
  | { readonly padding: "pss"; readonly hash: SignatureHash; readonly saltLength: number };

/** What forge's PSS offers. Its published type is `any`. */
interface Pss {
  encode(hash: { digest(): forge.util.ByteStringBuffer }, modulusBits: number): string;
  verify(digest: string, encoded: string, modulusBits: number): boolean;
}

function pss(hash: SignatureHash, salt: { salt: string } | { saltLength: number }): Pss {
  const mgf: unknown = forge.mgf.mgf1.create(forge.md[hash].create());
  return forge.pss.create({ md: forge.md[hash].create(), mgf, ...salt }) as Pss;
}

/** EMSA-PKCS1-v1_5 (RFC 8017, 9.2). */
function pkcs1Encoding(n: bigint, hash: SignatureHash, message: Uint8Array): bigint {
  const { oid, digest } = HASHES[hash];
  const info = encode(build.sequence(build.algorithm(oid), build.octets(digest(message))));
  const encoded = new Uint8Array(byteLength(n)).fill(0xff);
  encoded.set([0, 1]);
  encoded.set([0, ...info], encoded.length - info.length - 1);
  return fromBytes(encoded);
}

function pssEncoding(n: bigint, message: Uint8Array, salt: Uint8Array): bigint {
  const digest = () => forge.util.createBuffer(toBinary(HASHES.sha256.digest(message)));
  return fromBytes(fromBinary(pss("sha256", { salt: toBinary(salt) }).encode({ digest }, bitLength(n))));
}

function paddingOf({ padding = "pss" }: RsaSignatureOptions): "pss" | "pkcs1" {
  if (!["pss", "pkcs1"].includes(padding)) throw new RangeError('The padding is "pss" or "pkcs1".');
  return padding;
}

export function verifyScheme(key: RsaPublic, scheme: RsaScheme, message: Uint8Array, signature: Uint8Array): boolean {
  const { n } = key;
  // Otherwise s + n, or s with zeros in front, would be a second signature.
  if (signature.length !== byteLength(n) || fromBytes(signature) >= n) return false;
  const m = publicPower(key, fromBytes(signature));
  // Comparing whole encodings leaves no parser in which a forger could hide bytes.
  if (scheme.padding === "pkcs1") return m === pkcs1Encoding(n, scheme.hash, message);
  // When the modulus has 8k + 1 bits, forge does not look at the top one.
  if (bitLength(m) >= bitLength(n) || scheme.saltLength > signature.length) return false;
  const verifier = pss(scheme.hash, { saltLength: scheme.saltLength });
  const digest = toBinary(HASHES[scheme.hash].digest(message));
  const encoded = toBinary(toBytes(m, signature.length));
  try {
    return verifier.verify(digest, encoded, bitLength(n));
  } catch {
    // forge throws for most kinds of bad padding, and returns false for the rest.
    return false;
  }
}

/**
 * Signs a message with an RSA key and SHA-256.
 * @throws {@link KeystoreError} if the key is not RSA, is damaged, or is not of 2048 to 8192 bits.
 */
export function signRsa(
  privateKey: PrivateKey,
  message: Uint8Array,
  options: RsaSignatureOptions & RandomOptions = {},
): Uint8Array {
  const key = rsaPrivate(privateKey);
  const random = createRandom(options.random);
  const m =
    paddingOf(options) === "pss"
      ? pssEncoding(key.n, message, random.bytes(SALT_BYTES))
      : pkcs1Encoding(key.n, "sha256", message);
  return toBytes(privatePower(key, m, random), byteLength(key.n));
}

/**
 * Whether the signature is this key's, on this message and with this padding. A bad signature never throws.
 * @throws {@link KeystoreError} if the key is not RSA, is damaged, or is not of 2048 to 8192 bits.
 */
export function verifyRsa(
  publicKey: PublicKey,
  message: Uint8Array,
  signature: Uint8Array,
  options: RsaSignatureOptions = {},
): boolean {
  checkBytes(message, signature);
  const scheme = { padding: paddingOf(options), hash: "sha256", saltLength: SALT_BYTES } as const;
  return verifyScheme(rsaPublic(publicKey), scheme, message, signature);
}
