import { invert, pow as powerVartime } from "@noble/curves/abstract/modular.js";
import { nextTick } from "@noble/hashes/utils.js";
import { createRandom, type Random } from "@ostrakon/prng";
import { build } from "../encoding/asn1-builders.js";
import type { RandomOptions } from "../randomness.js";
import { wrapRsaPrivateKey, wrapRsaPublicKey, type PrivateKey, type PublicKey } from "./keys.js";
import { gcdVartime } from "./rsa-arithmetic.js";

const E = 65537n;
/** For random candidates of 1024 bits or more, a composite passes with a chance below 2^-128. */
const MILLER_RABIN_ROUNDS = 8;
const TRIAL_DIVISION_BOUND = 4096n;

/** Options of {@link generateRsaKeyPair}. */
export interface RsaKeyOptions extends RandomOptions {
  /** The length of the modulus. Default 3072. */
  readonly bits?: 2048 | 3072 | 4096;
}

/** The two halves of a key. */
export interface KeyPair {
  /** Signs and decrypts. */
  readonly privateKey: PrivateKey;
  /** Verifies and encrypts. */
  readonly publicKey: PublicKey;
}

function smallOddPrimes(): bigint[] {
  const primes: bigint[] = [];
  for (let k = 3n; k < TRIAL_DIVISION_BOUND; k += 2n) if (primes.every((prime) => k % prime !== 0n)) primes.push(k);
  return primes;
}

/** For w = 3 mod 4, where w - 1 has a single factor of two and a round needs no squarings. */
function passesMillerRabin(w: bigint, random: Random): boolean {
  for (let round = 0; round < MILLER_RABIN_ROUNDS; round++) {
    const z = powerVartime(2n + random.below(w - 3n), w >> 1n, w);
    if (z !== 1n && z !== w - 1n) return false;
  }
  return true;
}

async function randomPrime(bits: number, random: Random): Promise<bigint> {
  const divisors = smallOddPrimes();
  for (;;) {
    // Without the top two bits, a product of two primes could come out a bit short.
    const w = random.bigint(bits) | (3n << BigInt(bits - 2)) | 3n;
    if (w % E === 1n || divisors.some((divisor) => w % divisor === 0n)) continue;
    if (passesMillerRabin(w, random)) return w;
    await nextTick();
  }
}

/** Makes an RSA key with the public exponent 65537. This takes seconds, so on a page call it in a worker. */
export async function generateRsaKeyPair(options: RsaKeyOptions = {}): Promise<KeyPair> {
  const { bits = 3072 } = options;
  if (![2048, 3072, 4096].includes(bits)) throw new RangeError("A new RSA key has 2048, 3072 or 4096 bits.");
  const random = createRandom(options.random);
  const [p, q] = [await randomPrime(bits / 2, random), await randomPrime(bits / 2, random)];
  // Close primes are found from the square root of n. Only a broken source gives them, so trying again is no cure.
  if ((p > q ? p - q : q - p) >> BigInt(bits / 2 - 100) === 0n) throw new RangeError("The random source repeats.");
  const n = p * q;
  const d = invert(E, ((p - 1n) * (q - 1n)) / gcdVartime(p - 1n, q - 1n));
  const sequenceOf = (...numbers: bigint[]) => build.sequence(...numbers.map(build.natural));
  return {
    privateKey: wrapRsaPrivateKey(sequenceOf(0n, n, E, d, p, q, d % (p - 1n), d % (q - 1n), invert(q, p))),
    publicKey: wrapRsaPublicKey(sequenceOf(n, E)),
  };
}
