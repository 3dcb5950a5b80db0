/** Elements, exponents and proofs as they stand in messages, and the checks on their way in. */
import * as z from "zod/mini";
import { decodeAllUnchecked, decodeScalar, isHex, NotAMemberError, toHex, verifyAll } from "@ostrakon/crypto-lib";
import type { Claim, Engine, Group, Proof } from "@ostrakon/crypto-lib";
import type { Element } from "./election.js";
import { manyOf } from "./encoding/shapes.js";
import { demand, Refusal, type Reason } from "./refusal.js";

/** For each statement, its challenge and then its responses. */
export const proofShape = manyOf(manyOf(z.string(), "exponents"), "lists of exponents");
export type ProofJson = z.infer<typeof proofShape>;

export const writeScalar = (group: Group<Element>, value: bigint): string => toHex(value, group.scalarBytes);

export const writeProof = (group: Group<Element>, proof: Proof): ProofJson =>
  proof.map(({ challenge, responses }) => [challenge, ...responses].map((value) => writeScalar(group, value)));

export function readScalar(group: Group<Element>, text: string, owner = "The message"): bigint {
  const value = decodeScalar(group, text);
  demand(
    value !== undefined,
    "malformed",
    `${owner} has an exponent that is not ${2 * group.scalarBytes} hex digits below q.`,
  );
  return value;
}

export function readProof(group: Group<Element>, json: ProofJson, owner = "The message"): Proof {
  return json.map((part) => {
    demand(part.length > 0, "malformed", `${owner} has a proof without a challenge.`);
    const [challenge, ...responses] = part.map((text) => readScalar(group, text, owner));
    return { challenge, responses };
  });
}

/**
 * Reads the elements of one message and remembers them, so that `verify` tests the membership of every one. Nothing may
 * rely on them before that.
 */
export class UntrustedElements<E extends Element = Element> {
  readonly #group: Group<E>;
  readonly #owner: string;
  readonly #elements: E[] = [];

  /** `owner` names the message in refusals, as in "The ballot". */
  constructor(group: Group<E>, owner: string) {
    this.#group = group;
    this.#owner = owner;
  }

  readonly element = (text: string): E => this.elements([text])[0];

  /** Faster on a curve than one by one. */
  readonly elements = (texts: readonly string[]): E[] =>
    decodeAllUnchecked(this.#group, texts).map((element, i) => {
      if (element === undefined) {
        const digits = 2 * this.#group.elementBytes;
        const detail = `${this.#owner} has an element that is not ${digits} hex digits.`;
        throw isHex(texts[i], digits / 2) ? this.#foreign() : new Refusal("malformed", detail);
      }
      this.#elements.push(element);
      return element;
    });

  /** Tests the elements and the proofs in one batch, and refuses for the first that fails. */
  async verify(engine: Engine, obligations: readonly Obligation<E>[]): Promise<void> {
    const holds = await verifyAll(engine, this.#group, obligations, { untrusted: this.#elements }).catch(
      (error: unknown) => {
        throw error instanceof NotAMemberError ? this.#foreign() : error;
      },
    );
    const failed = obligations.find((_, i) => !holds[i]);
    if (failed) throw new Refusal(failed.reason ?? "invalid-proof", `${this.#owner} does not prove ${failed.what}.`);
  }

  #foreign(): Refusal {
    return new Refusal("foreign-element", `${this.#owner} has an element that is not in the group.`);
  }
}

export interface Obligation<E extends Element = Element> {
  readonly claim: Claim<E>;
  readonly proof: Proof;
  /** Completes "... does not prove". */
  readonly what: string;
  readonly reason?: Reason;
}

/** Reads public keys from outside. Refuses one that is not in the group, or is the identity and so would hide nothing. */
export async function demandKeys(
  engine: Engine,
  group: Group<Element>,
  texts: readonly string[],
  owner: string,
): Promise<Element[]> {
  const intake = new UntrustedElements(group, owner);
  const keys = texts.map(intake.element);
  await intake.verify(engine, []);
  demand(!keys.some((key) => group.equals(key, group.identity)), "foreign-element", `${owner} would hide nothing.`);
  return keys;
}
