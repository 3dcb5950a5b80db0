/** The ranges of a proof's numbers, which a short-exponent claim narrows. */
import type { Claim } from "./claim.js";

type Lengths<E> = Pick<Claim<E>, "group" | "witnessBits">;

const CHALLENGE_BITS = 256;
/** A response is a nonce less challenge times witness, over the integers. With fewer spare bits it shows the witness. */
const SPARE_BITS = 128;

const upToOrder = (q: bigint, bits: number): bigint => (q >> BigInt(bits) > 0n ? 1n << BigInt(bits) : q);

/** A longer challenge would outgrow the short nonces. */
export const challengeLimit = <E>({ group: { q }, witnessBits }: Lengths<E>): bigint =>
  witnessBits ? upToOrder(q, CHALLENGE_BITS) : q;

/** The nonces and responses for a witness lie below this. */
export function nonceLimit<E>({ group: { q }, witnessBits }: Lengths<E>, witness: number): bigint {
  const bits = witnessBits?.at(witness);
  return bits === undefined ? q : upToOrder(q, bits + CHALLENGE_BITS + SPARE_BITS);
}
