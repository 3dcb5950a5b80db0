/** Format 1's `mixed` ballot: the choices' primes under multi-key ElGamal, and a Schnorr proof of the nonce. */
import * as z from "zod/mini";
import { knowsLog, nonceLimit, respond, type Context, type Engine } from "@ostrakon/crypto-lib";
import type { Election } from "../../../election.js";
import { parse } from "../../../encoding/shapes.js";
import { Hq } from "../../../hashes.js";
import { proofShape, readProof, UntrustedElements, writeProof } from "../../../values.js";
import {
  BALLOT_NONCE_BYTES,
  type BallotFrame,
  type Marks,
  type Preparation,
  type PrepareOptions,
} from "../../../schemes/scheme.js";
import { ciphertextShape, masked, readCiphertext, voteKey, writeCiphertext } from "../../../schemes/mixed/content.js";
import { byPlaintext, fillSlots } from "../../../schemes/mixed/layout.js";
import { bitsBelow, draw, preparedPowers, randomnessLimit, type Secret } from "../../../schemes/mixed/powers.js";
import { layoutOf } from "./layout.js";
import { ballotChallenge, trackerOf } from "./transcript.js";

const witnessBitsOf = (election: Election): number[] => [
  bitsBelow(randomnessLimit(election.manifest, voteKey(election).group)),
];

/** Hq is uniform modulo q, which is so much longer than a short exponent that cutting it leaves no bias. */
function randomnessOf({ election, HI }: BallotFrame, ballotNonce: Uint8Array): Secret {
  const { group } = voteKey(election);
  const limit = randomnessLimit(election.manifest, group);
  return { value: Hq(group, HI, 0x21, [ballotNonce]) % limit, limit };
}

function voteOf({ election, contests }: BallotFrame, powers: readonly bigint[], marks: Marks): string[] {
  const { group } = voteKey(election);
  const layout = layoutOf(election.manifest, contests);
  return writeCiphertext(group, masked(group, powers, byPlaintext(layout, fillSlots(layout, marks))));
}

export async function prepareMixed(
  context: Context,
  frame: BallotFrame,
  options: PrepareOptions,
): Promise<Preparation> {
  const { election } = frame;
  const { group, parts: pk } = voteKey(election);
  const ballotNonce = context.random.bytes(BALLOT_NONCE_BYTES);
  const r = randomnessOf(frame, ballotNonce);
  const u = draw(context, nonceLimit({ group, witnessBits: witnessBitsOf(election) }, 0));
  const wanted = [
    [r, [group.g, ...pk]],
    [u, [group.g]],
  ] as const;
  const [powers, commitments] = await preparedPowers(context, group, wanted, options);
  return {
    ballotNonce,
    seal(marks) {
      const vote = voteOf(frame, powers, marks);
      const tracker = trackerOf(frame, [vote]);
      const challenge = ballotChallenge(group, tracker, commitments);
      const proof = writeProof(group, [{ challenge, responses: [respond(group.q, u.value, challenge, r.value)] }]);
      return Promise.resolve({ content: { vote, proof }, tracker });
    },
  };
}

export async function encryptMixedAgain(
  engine: Engine,
  frame: BallotFrame,
  ballotNonce: Uint8Array,
  marks: Marks,
): Promise<string> {
  const { group, parts: pk } = voteKey(frame.election);
  const r = randomnessOf(frame, ballotNonce);
  const jobs = [group.g, ...pk].map((base) => ({ base, exponent: r.value }));
  const powers = await engine.exp(group, jobs, { bits: bitsBelow(r.limit), outsource: "never" });
  return trackerOf(frame, [voteOf(frame, powers, marks)]);
}

/** Whether the plaintexts are a valid vote shows only when they are decrypted. */
export async function verifyMixed(engine: Engine, frame: BallotFrame, json: unknown): Promise<string> {
  const { group, parts } = voteKey(frame.election);
  const shape = z.strictObject({ vote: ciphertextShape(parts.length), proof: proofShape });
  const { vote, proof } = parse(shape, json, "The ballot");
  const intake = new UntrustedElements(group, "The ballot");
  const { alpha } = readCiphertext(vote, intake.element);
  const tracker = trackerOf(frame, [vote]);
  const claim = {
    group,
    statements: [knowsLog(group.g, alpha)],
    witnessBits: witnessBitsOf(frame.election),
    challenge: (commitments: readonly bigint[]) => ballotChallenge(group, tracker, commitments),
  };
  await intake.verify(engine, [{ claim, proof: readProof(group, proof), what: "that its voter encrypted it" }]);
  return tracker;
}
