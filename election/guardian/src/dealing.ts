/** A guardian's part of the election's keys. It follows from its secret and the board, so none of it is ever stored. */
import { hkdf } from "@noble/hashes/hkdf.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { hexToBytes } from "@noble/hashes/utils.js";
import { fromBytes, hashTranscript, range, sumMod } from "@ostrakon/crypto-lib";
import { demand, guardianInWords, schemeOf, writeScalar } from "@ostrakon/protocol";
import { evaluate, evaluateInGroup, openShares } from "@ostrakon/protocol/threshold";
import type { GuardianSession } from "./secrets.js";

/** With this many bytes more than q has, the remainder is within 2^-256 of uniform. */
const SPARE_BYTES = 32;

/** A polynomial for each of the election's keys, and the secret of kappa. */
export function dealingOf({ board, secrets }: GuardianSession): { polynomials: bigint[][]; zeta: bigint } {
  const { setup, guardians } = board.state;
  const { group, manifest, HB } = setup;
  // With one polynomial for two lists of guardians, the office could collect a quorum of its shares.
  const salt = hashTranscript(["ostrakon guardian dealing 1", HB, guardians]);
  const derive = (...place: (string | number)[]): bigint =>
    fromBytes(
      hkdf(sha256, hexToBytes(secrets.key.secret), salt, hashTranscript(place), group.scalarBytes + SPARE_BYTES),
    ) % group.q;
  return {
    polynomials: schemeOf(manifest)
      .keyLabels(manifest)
      .map((_, k) => range(manifest.guardians.quorum).map((j) => derive("coefficient", k, j))),
    zeta: derive("zeta"),
  };
}

/** This guardian's share of each key, once every part of it matches its sender's commitments (equations 24 and 28). */
export async function collectShares(session: GuardianSession): Promise<string[]> {
  const { board, guardian, onProgress } = session;
  const { engine } = session.context;
  const { setup, orderedKeys, shares } = board.state;
  const { group } = setup;
  const { polynomials, zeta } = dealingOf(session);
  const received: bigint[][] = [];
  for (const [i, { commitments }] of orderedKeys.entries()) {
    const route = { from: i + 1, to: guardian, kappa: orderedKeys[guardian - 1].kappa };
    const sealed = shares.get(route.from)?.get(guardian);
    const values = sealed
      ? await openShares(engine, setup, route, sealed, zeta)
      : polynomials.map((coefficients) => evaluate(group.q, coefficients, guardian));
    const jobs = values.map((value) => ({ base: group.g, exponent: value % group.q }));
    const actual = await engine.exp(group, jobs, { outsource: "never" });
    const expected = await evaluateInGroup(engine, setup, commitments, guardian);
    const [from, to] = [route.from, guardian].map((each) => guardianInWords(board.state, each));
    demand(
      expected.every((element, k) => group.equals(element, actual[k])),
      "bad-share",
      `The share that ${from} gave ${to} does not fit the sender's key. The officer must create the election anew.`,
    );
    received.push(values);
    onProgress?.(received.length, orderedKeys.length);
  }
  const total = (k: number): bigint =>
    sumMod(
      received.map((values) => values[k]),
      group.q,
    );
  return polynomials.map((_, k) => writeScalar(group, total(k)));
}
