import { encryptsOneOf, type Claim, type Engine } from "@ostrakon/crypto-lib";
import type { Element } from "../../election.js";
import { bytesOf } from "../../hashes.js";
import { describeLimits } from "../../contests/selection.js";
import { readProof, UntrustedElements, type Obligation } from "../../values.js";
import type { BallotFrame } from "../scheme.js";
import { contestIndex, contestSum, parseContent, rangeChallenge, trackerOf } from "./content.js";

/** ElectionGuard's verifications 6, 7 and 8. */
export async function verifyBallot(engine: Engine, frame: BallotFrame, json: unknown): Promise<string> {
  const { group, keys } = frame.election;
  const intake = new UntrustedElements(group, "The ballot");
  const inRange = (
    indices: number[],
    [alpha, beta]: Element[],
    bytes: Uint8Array[],
    min: number,
    max: number,
  ): Claim<Element> => ({
    group,
    statements: encryptsOneOf(group, keys[0], alpha, beta, min, max),
    challenge: (commitments) => rangeChallenge(frame, indices, bytes, bytesOf(group, commitments)),
  });

  const obligations: Obligation[] = [];
  const hashed = parseContent(frame.contests, json).map(({ options, proof }, i) => {
    const contest = frame.contests[i];
    const { min, max } = contest.choose;
    const index = contestIndex(frame, contest);
    const ciphertexts = options.map(({ alpha, beta }) => intake.elements([alpha, beta]));
    const bytes = ciphertexts.map((ciphertext) => bytesOf(group, ciphertext));
    options.forEach((option, j) =>
      obligations.push({
        claim: inRange([index, j + 1], ciphertexts[j], bytes[j], 0, 1),
        proof: readProof(group, option.proof),
        what: `that option "${contest.options[j].id}" of "${contest.id}" has one vote or none`,
      }),
    );
    const sum = contestSum(frame, contest, ciphertexts);
    obligations.push({
      claim: inRange([index], sum, bytesOf(group, sum), min, max),
      proof: readProof(group, proof),
      what: `that "${contest.id}" has ${describeLimits(contest)}`,
      reason: "outside-limits",
    });
    return bytes.flat();
  });
  await intake.verify(engine, obligations);
  return trackerOf(frame, hashed);
}
