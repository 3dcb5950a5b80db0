/** RFC 8017, section 5, on native integers: forge's own blinds from its global generator and never checks a result. */
import { invert, pow as powerVartime } from "@noble/curves/abstract/modular.js";
import type { Random } from "@ostrakon/prng";
import { bitLength, mod } from "../../integers.js";
import { KeystoreError, malformed, unsupported } from "../errors.js";
import { checkLimit, LIMITS } from "../limits.js";
import { privateParts, publicParts, rsaPrivateFields, rsaPublicFields } from "./keys.js";
import type { PrivateKey, PublicKey } from "./keys.js";

const MIN_BITS = 2048;
const EXPONENT_BLINDING_BITS = 64;

export interface RsaPublic {
  readonly n: bigint;
  readonly e: bigint;
}

export interface RsaPrivate extends RsaPublic {
  readonly p: bigint;
  readonly q: bigint;
  readonly dP: bigint;
  readonly dQ: bigint;
  readonly qInv: bigint;
}

const inconsistent = (): KeystoreError => malformed("The numbers of the RSA key do not fit together.");

function checked(n: bigint, e: bigint): RsaPublic {
  checkLimit(bitLength(n), LIMITS.rsaBits, "bits in an RSA modulus");
  checkLimit(bitLength(e), 64, "bits in an RSA public exponent");
  // With e = 1 every padded message is its own signature.
  if (e < 3n || e % 2n === 0n || n % 2n === 0n) throw inconsistent();
  if (bitLength(n) < MIN_BITS) throw new KeystoreError("weak-key", `An RSA key needs at least ${MIN_BITS} bits.`);
  return { n, e };
}

export function rsaPublic({ spki }: PublicKey): RsaPublic {
  const { type, key } = publicParts(spki);
  if (type !== "rsa") throw unsupported("A key other than RSA");
  const [n, e] = rsaPublicFields(key);
  return checked(n, e);
}

export function rsaPrivate({ pkcs8 }: PrivateKey): RsaPrivate {
  const { type, key } = privateParts(pkcs8);
  if (type !== "rsa") throw unsupported("A key other than RSA");
  const [version, n, e, , p, q, dP, dQ, qInv] = rsaPrivateFields(key);
  if (version !== 0n) throw unsupported("An RSA key with more than two primes");
  const open = checked(n, e);
  // The bounds also keep a crafted key from asking for a huge exponentiation.
  if (p < 3n || q < 3n || p * q !== n || dP >= p || dQ >= q || qInv >= p) throw inconsistent();
  return { ...open, p, q, dP, dQ, qInv };
}

export const publicPower = ({ n, e }: RsaPublic, x: bigint): bigint => powerVartime(x, e, n);

export function gcdVartime(a: bigint, b: bigint): bigint {
  while (b !== 0n) [a, b] = [b, a % b];
  return a;
}

/** x^d mod n. Base and exponents are blinded afresh, so that timings of many calls do not add up to the key. */
export function privatePower(key: RsaPrivate, x: bigint, random: Random): bigint {
  const { n, p, q, dP, dQ, qInv } = key;
  let r: bigint;
  do r = random.below(n);
  while (gcdVartime(r, n) !== 1n);
  const blinded = (x * publicPower(key, r)) % n;
  const modulo = (prime: bigint, d: bigint) =>
    powerVartime(blinded % prime, d + random.bigint(EXPONENT_BLINDING_BITS) * (prime - 1n), prime);
  const [yP, yQ] = [modulo(p, dP), modulo(q, dQ)];
  const y = ((yQ + q * mod((yP - yQ) * qInv, p)) * invert(r, n)) % n;
  // A result that is right modulo one prime and wrong modulo the other gives away the factors of n.
  if (publicPower(key, y) !== x) throw inconsistent();
  return y;
}
