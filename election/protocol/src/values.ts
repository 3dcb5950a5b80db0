/** Elements, exponents and proofs as they stand in messages, and the checks on their way in. */
import * as z from "zod/mini";
import { decodeScalar, isHex, NotAMemberError, toHex, verifyAll } from "@ostrakon/crypto-lib";
import type { Claim, Engine, Group, Proof } from "@ostrakon/crypto-lib";
import type { Element } from "./election.js";
import { demand, Refusal, type Reason } from "./refusal.js";
import { manyOf } from "./shapes.js";

/** For each statement, its challenge and then its responses. */
export const proofShape = manyOf(manyOf(z.string(), "exponents"), "lists of exponents");
export type ProofJson = z.infer<typeof proofShape>;

export const writeScalar = (group: Group<Element>, value: bigint): string => toHex(value, group.scalarBytes);

export const writeProof = (group: Group<Element>, proof: Proof): ProofJson =>
  proof.map(({ challenge, responses }) => [challenge, ...responses].map((value) => writeScalar(group, value)));

export function readScalar(group: Group<Element>, text: string): bigint {
  const value = decodeScalar(group, text);
  demand(value !== undefined, "malformed", `An exponent is not ${2 * group.scalarBytes} hex digits below q.`);
  return value;
}

export function readProof(group: Group<Element>, json: ProofJson): Proof {
  return json.map((part) => {
    demand(part.length > 0, "malformed", "A proof lacks a challenge.");
    const [challenge, ...responses] = part.map((text) => readScalar(group, text));
    return { challenge, responses };
  });
}

/**
 * Reads the elements of one message and remembers them, so that `prove` tests the membership of every one. Nothing may
 * rely on them before that.
 */
export class Intake {
  readonly #group: Group<Element>;
  readonly #owner: string;
  readonly #elements: Element[] = [];

  /** `owner` names the message in refusals, as in "The ballot". */
  constructor(group: Group<Element>, owner: string) {
    this.#group = group;
    this.#owner = owner;
  }

  readonly element = (text: string): Element => {
    const digits = 2 * this.#group.elementBytes;
    demand(isHex(text, digits / 2), "malformed", `${this.#owner} has an element that is not ${digits} hex digits.`);
    const element = this.#group.decodeUnchecked(text);
    if (element === undefined) throw this.#foreign();
    this.#elements.push(element);
    return element;
  };

  /** Tests the elements and the proofs in one batch, and refuses for the first that fails. */
  async prove(engine: Engine, obligations: readonly Obligation[]): Promise<void> {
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

export interface Obligation {
  readonly claim: Claim<Element>;
  readonly proof: Proof;
  /** Completes "... does not prove". */
  readonly what: string;
  readonly reason?: Reason;
}
