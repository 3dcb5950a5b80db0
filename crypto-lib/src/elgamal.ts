import type { Context, Engine } from "./engine/engine.js";
import { divide, inverses, isSafePrime, type Group } from "./groups/group.js";
import { range } from "./lists.js";
import { smallLogarithms } from "./logarithms.js";

/** Enough for 128-bit security in a safe-prime group, and for none in a group whose p - 1 has small factors. */
export const SHORT_EXPONENT_BITS = 256;

/** One part for each message that a ciphertext can carry. An ordinary key has one. */
export interface PublicKey<E> {
  readonly group: Group<E>;
  readonly parts: readonly E[];
}

/** A public key, and the logarithm of each of its parts. */
export interface SecretKey<E> {
  readonly publicKey: PublicKey<E>;
  readonly exponents: readonly bigint[];
}

/** alpha = g^r, and each beta is a message times its part of the key to the same r. */
export interface Ciphertext<E> {
  readonly alpha: E;
  readonly betas: readonly E[];
}

/** A ciphertext, and the randomness that it was made with. */
export interface Encryption<E> {
  readonly ciphertext: Ciphertext<E>;
  /** r, which proofs about the ciphertext need. Whoever has it can decrypt. */
  readonly nonce: bigint;
}

/** How to encrypt. */
export interface EncryptOptions {
  /** Draws a 256-bit nonce instead of one as long as q. Only for safe-prime groups. */
  readonly short?: boolean;
}

/** An ElGamal key pair that can carry `parts` messages in one ciphertext. */
export async function generateKey<E>(context: Context, group: Group<E>, parts = 1): Promise<SecretKey<E>> {
  const { engine, random } = context;
  if (!Number.isInteger(parts) || parts < 1) throw new RangeError("A key needs at least one part.");
  const exponents = range(parts).map(() => 1n + random.below(group.q - 1n));
  const jobs = exponents.map((exponent) => ({ base: group.g, exponent }));
  return { publicKey: { group, parts: await engine.exp(group, jobs, { outsource: "never" }) }, exponents };
}

function demandRoom(key: PublicKey<unknown>, messages: number): void {
  if (messages < 1 || messages > key.parts.length) {
    throw new RangeError(`This key carries 1 to ${key.parts.length} messages, not ${messages}.`);
  }
}

/**
 * Multiplicative ElGamal. The messages share one nonce. They and the key must be members of the group, which is not
 * tested here: the ciphertext of any other message shows that it is not one.
 */
export async function encrypt<E>(
  context: Context,
  key: PublicKey<E>,
  messages: readonly E[],
  options: EncryptOptions = {},
): Promise<Encryption<E>> {
  const { engine, random } = context;
  const { short = false } = options;
  const { group, parts: h } = key;
  demandRoom(key, messages.length);
  // Two equal parts would show the quotient of their messages.
  if (new Set([group.identity, ...h].map((part) => group.encode(part))).size <= h.length) {
    throw new RangeError("A part of the key is the identity, or comes twice, and would not hide its message.");
  }
  if (short && !isSafePrime(group)) {
    throw new RangeError(`Short exponents are for safe-prime groups, and ${group.name} is not one.`);
  }
  const r = short ? random.bigint(SHORT_EXPONENT_BITS) : random.below(group.q);
  const jobs = [group.g, ...h.slice(0, messages.length)].map((base) => ({ base, exponent: r }));
  const [alpha, ...masks] = await engine.exp(group, jobs, { bits: short ? SHORT_EXPONENT_BITS : undefined });
  return { ciphertext: { alpha, betas: masks.map((mask, i) => group.mul(mask, messages[i])) }, nonce: r };
}

/** The messages. Rejects with {@link NotAMemberError} for a ciphertext outside the group, whose decryption would leak bits of the key. */
export async function decrypt<E>(engine: Engine, key: SecretKey<E>, ciphertext: Ciphertext<E>): Promise<E[]> {
  const { alpha, betas } = ciphertext;
  const { group } = key.publicKey;
  demandRoom(key.publicKey, betas.length);
  const jobs = betas.map((_, i) => ({ base: alpha, exponent: key.exponents[i] }));
  const masks = await engine.exp(group, jobs, { untrusted: [alpha, ...betas], outsource: "never" });
  return inverses(group, masks).map((unmask, i) => group.mul(betas[i], unmask));
}

/** The encryption of the messages' products, which for exponential ElGamal is that of the numbers' sums. */
export function multiplyCiphertexts<E>(group: Group<E>, a: Ciphertext<E>, b: Ciphertext<E>): Ciphertext<E> {
  if (a.betas.length !== b.betas.length) throw new RangeError("The ciphertexts carry different numbers of messages.");
  return { alpha: group.mul(a.alpha, b.alpha), betas: a.betas.map((beta, i) => group.mul(beta, b.betas[i])) };
}

const NUMBER_BITS = 53;

/** Exponential ElGamal as in ElectionGuard 2: the number m travels as its part of the key to the power m. */
export async function encryptNumbers<E>(
  context: Context,
  key: PublicKey<E>,
  numbers: readonly number[],
  options?: EncryptOptions,
): Promise<Encryption<E>> {
  demandRoom(key, numbers.length);
  if (!numbers.every((m) => Number.isSafeInteger(m) && m >= 0)) {
    throw new RangeError("Only whole numbers, zero or more, can be encrypted in the exponent.");
  }
  // The 1 that is added and divided out again keeps a zero from taking a faster path.
  const jobs = numbers.map((m, i) => ({ base: key.parts[i], exponent: BigInt(m) + 1n }));
  const powers = await context.engine.exp(key.group, jobs, { bits: NUMBER_BITS + 1, outsource: "never" });
  const { ciphertext, nonce } = await encrypt(context, key, powers, options);
  const betas = ciphertext.betas.map((beta, i) => divide(key.group, beta, key.parts[i]));
  return { ciphertext: { alpha: ciphertext.alpha, betas }, nonce };
}

/** The numbers of `encryptNumbers`, or their sums. Rejects if one is above `max`. The search takes about the square root of `max` steps. */
export async function decryptNumbers<E>(
  engine: Engine,
  key: SecretKey<E>,
  ciphertext: Ciphertext<E>,
  max: number,
): Promise<number[]> {
  const { group, parts } = key.publicKey;
  const powers = await decrypt(engine, key, ciphertext);
  return Promise.all(
    powers.map(async (power, i) => {
      const [number] = await smallLogarithms(group, parts[i], [power], max);
      if (number === undefined) throw new RangeError(`Message ${i} is not a number from 0 to ${max}.`);
      return number;
    }),
  );
}
