/** The guardians' public keys (ElectionGuard 3.2.2). Guardians count from 1. Equation numbers are the specification's. */
import { bytesToHex } from "@noble/hashes/utils.js";
import { mod, power, product, range, type Claim, type Engine, type Job } from "@ostrakon/crypto-lib";
import type { Element, Setup } from "../election.js";
import { digestOf } from "../encoding/canonical.js";
import { bytesOf, H, Hq } from "../hashes.js";
import { ceremonyKeyOf, keyLabelsOf } from "./key-labels.js";

export interface GuardianKey {
  /** For each of the election's keys, g to each coefficient of the guardian's polynomial. */
  readonly commitments: readonly (readonly Element[])[];
  /** The key under which the others send this guardian its shares. */
  readonly kappa: Element;
}

/** For each of the election's keys: the guardian knows its coefficients, and the secret of kappa (equations 11 and 13). */
export function keyClaims(setup: Setup, guardian: number, key: GuardianKey): Claim<Element>[] {
  const { group, manifest } = setup;
  return keyLabelsOf(manifest).map((label, k) => {
    const images = [...key.commitments[k], key.kappa];
    return {
      group,
      statements: [images.map((image, witness) => power(group.g, image, witness))],
      challenge: (h) => Hq(group, ceremonyKeyOf(setup), 0x10, [label, guardian, ...bytesOf(group, [...images, ...h])]),
    };
  });
}

/** The commitments to the sum of all guardians' polynomials. */
const jointCommitments = ({ group }: Setup, keys: readonly GuardianKey[]): Element[][] =>
  keys[0].commitments.map((own, k) =>
    own.map((_, j) =>
      product(
        group,
        keys.map(({ commitments }) => commitments[k][j]),
      ),
    ),
  );

/** The election's keys (equations 25 and 26). */
export const jointKeys = (setup: Setup, keys: readonly GuardianKey[]): Element[] =>
  jointCommitments(setup, keys).map(([key]) => key);

/** The hash HG of all guardians' keys (equation 27). */
function ceremonyHash(setup: Setup, keys: readonly GuardianKey[]): string {
  const joint = jointKeys(setup, keys);
  const commitments = range(joint.length).flatMap((k) => keys.flatMap((key) => key.commitments[k]));
  return bytesToHex(
    H(setup.HT, 0x13, bytesOf(setup.group, [...joint, ...commitments, ...keys.map((key) => key.kappa)])),
  );
}

/** What guardians sign and compare. It covers their keys for the election, and the signing keys that say who they are. */
export const ceremonyDigest = (setup: Setup, keys: readonly GuardianKey[], guardians: readonly string[]): string =>
  digestOf([ceremonyHash(setup, keys), guardians]);

/** P(x), by Horner's rule (equation 7). */
export const evaluate = (q: bigint, coefficients: readonly bigint[], x: number): bigint =>
  coefficients.reduceRight((value, coefficient) => mod(value * BigInt(x) + coefficient, q), 0n);

/** g^P(x) for each polynomial, from the commitments to it (equation 14). */
export function evaluateInGroup(
  engine: Engine,
  { group }: Setup,
  polynomials: readonly (readonly Element[])[],
  x: number,
): Promise<Element[]> {
  const powers = (commitments: readonly Element[]): Job<Element>[] =>
    commitments.map((base, j) => ({ base, exponent: BigInt(x) ** BigInt(j) % group.q }));
  return engine.multiExp(group, polynomials.map(powers), { secret: "none", outsource: "never" });
}

/** g to a guardian's share of each of the election's keys. */
export const computeShareKeys = (
  engine: Engine,
  setup: Setup,
  keys: readonly GuardianKey[],
  guardian: number,
): Promise<Element[]> => evaluateInGroup(engine, setup, jointCommitments(setup, keys), guardian);
