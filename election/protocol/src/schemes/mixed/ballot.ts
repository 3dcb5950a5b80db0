/** The `mixed` ballot: the choices' primes under multi-key ElGamal, and a Schnorr proof of the nonce. */
import * as z from "zod/mini";
import { knowsLog, nonceLimit, respond, type Context, type Engine } from "@ostrakon/crypto-lib";
import type { Election } from "../../election.js";
import { parse } from "../../shapes.js";
import { Intake, proofShape, readProof, writeProof } from "../../values.js";
import type { BallotFrame, Preparation, PrepareOptions } from "../scheme.js";
import { ballotChallenge, ciphertextShape, readCiphertext, trackerOf, voteKey, writeCiphertext } from "./content.js";
import { byPlaintext, fillSlots, layoutOf } from "./layout.js";
import { bitsBelow, draw, preparedPowers, randomnessLimit } from "./powers.js";

const witnessBitsOf = (election: Election): number[] => [
  bitsBelow(randomnessLimit(election.manifest, voteKey(election).group)),
];

export async function prepareMixed(
  context: Context,
  frame: BallotFrame,
  options: PrepareOptions,
): Promise<Preparation> {
  const { election, contests } = frame;
  const { group, parts: pk } = voteKey(election);
  const layout = layoutOf(election.manifest, contests);
  const r = draw(context, randomnessLimit(election.manifest, group));
  const u = draw(context, nonceLimit({ group, witnessBits: witnessBitsOf(election) }, 0));
  const wanted = [
    [r, [group.g, ...pk]],
    [u, [group.g]],
  ] as const;
  const [[alpha, ...masks], commitments] = await preparedPowers(context, group, wanted, options);
  return {
    seal(marks) {
      const betas = byPlaintext(layout, fillSlots(layout, marks)).map((m, j) => group.mul(masks[j], m));
      const vote = writeCiphertext(group, { alpha, betas });
      const tracker = trackerOf(frame, [vote]);
      const challenge = ballotChallenge(group, tracker, commitments);
      const proof = writeProof(group, [{ challenge, responses: [respond(group.q, u.value, challenge, r.value)] }]);
      return Promise.resolve({ content: { vote, proof }, tracker });
    },
  };
}

/** Whether the plaintexts are a valid vote shows only when they are decrypted. */
export async function verifyMixed(engine: Engine, frame: BallotFrame, json: unknown): Promise<string> {
  const { group, parts } = voteKey(frame.election);
  const shape = z.strictObject({ vote: ciphertextShape(parts.length), proof: proofShape });
  const { vote, proof } = parse(shape, json, "The ballot");
  const intake = new Intake(group, "The ballot");
  const { alpha } = readCiphertext(vote, intake.element);
  const tracker = trackerOf(frame, [vote]);
  const claim = {
    group,
    statements: [knowsLog(group.g, alpha)],
    witnessBits: witnessBitsOf(frame.election),
    challenge: (commitments: readonly bigint[]) => ballotChallenge(group, tracker, commitments),
  };
  await intake.prove(engine, [{ claim, proof: readProof(group, proof), what: "that its voter encrypted it" }]);
  return tracker;
}
