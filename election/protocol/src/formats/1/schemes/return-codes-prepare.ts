/**
 * The Neuchâtel ballot. All but the chosen options' partial codes, and one commitment for each plaintext, can be
 * computed before any choice, so this prover writes out the commitments of `statementOf`, in its order.
 */
import { inverses, nonceLimit, respond, type Context } from "@ostrakon/crypto-lib";
import type { SigningKey, VoterKey } from "../../../signatures.js";
import { writeProof } from "../../../values.js";
import { masked, voteKey, writeCiphertext } from "../../../schemes/mixed/content.js";
import { byPlaintext, chosenPrimes, fillersOf, fillSlots } from "../../../schemes/mixed/layout.js";
import { bitsBelow, draw, preparedPowers, randomnessLimit, SHORT_LIMIT, times } from "../../../schemes/mixed/powers.js";
import type { BallotFrame, Marks, Preparation, PrepareOptions } from "../../../schemes/scheme.js";
import { slotKeysOf } from "../../../schemes/return-codes/content.js";
import { PartialCodes } from "../../../schemes/return-codes/partial-codes.js";
import { returnSecretOf } from "../../../schemes/return-codes/sheet.js";
import { layoutOf } from "./layout.js";
import { trackerOfParts, witnessBitsOf, type Content } from "./return-codes-content.js";
import { ballotChallenge } from "./transcript.js";

export async function prepareWithCodes(
  context: Context,
  frame: BallotFrame,
  options: PrepareOptions,
  voter: VoterKey,
): Promise<Preparation> {
  const { election, contests } = frame;
  const { group, parts: pk } = voteKey(election);
  const { g } = group;
  const layout = layoutOf(election.manifest, contests);
  const slotKeys = slotKeysOf(frame);
  const fillers = layout.contests.flatMap(fillersOf);

  const k = { value: returnSecretOf(voter as SigningKey), limit: SHORT_LIMIT };
  const [r, s] = [0, 1].map(() => draw(context, randomnessLimit(election.manifest, group)));
  const x = times(group, r, k);
  const witnesses = [r, k, x, s];
  const witnessBits = witnessBitsOf(election, group);
  const nonces = witnesses.map((_, w) => draw(context, nonceLimit({ group, witnessBits }, w)));
  const [ur, uk, ux, us] = nonces;
  const wanted = [
    [r, [g, ...pk]],
    [s, [g, ...slotKeys]],
    [k, [g, ...fillers]],
    [x, [g, ...pk]],
    [ur, [g]],
    [uk, [g]],
    [times(group, r, uk), [g]],
    [ux, [g, ...pk]],
    [us, [g, ...inverses(group, byPlaintext(layout, slotKeys))]],
  ] as const;
  const [voteMasks, codeMasks, [returnKey, ...fillerCodes], raisedMasks, [gUr], [gUk], [alphaUk], byUx, byUs] =
    await preparedPowers(context, group, wanted, options);
  const equality = [byUx[0], byUs[0], ...pk.map((_, j) => group.mul(byUx[j + 1], byUs[j + 1]))];
  const partialCodes = new PartialCodes(
    context.engine,
    group,
    k.value,
    fillers.map((prime, i) => [prime, fillerCodes[i]]),
  );

  async function seal(marks: Marks): Promise<{ content: Content; tracker: string }> {
    const primes = fillSlots(layout, marks);
    const vote = masked(group, voteMasks, byPlaintext(layout, primes));
    const jobs = vote.betas.map((base) => ({ base, exponent: uk.value }));
    const [codes, betasUk] = await Promise.all([
      partialCodes.of(primes),
      context.engine.exp(group, jobs, { secret: "both", bits: bitsBelow(uk.limit), outsource: "never" }),
    ]);
    const parts = {
      vote: writeCiphertext(group, vote),
      codes: writeCiphertext(group, masked(group, codeMasks, codes)),
      raised: writeCiphertext(group, masked(group, raisedMasks, byPlaintext(layout, codes))),
      returnKey: group.encode(returnKey),
    };
    const tracker = trackerOfParts(frame, parts);
    const challenge = ballotChallenge(group, tracker, [gUr, gUk, alphaUk, ...betasUk, ...equality]);
    const responses = nonces.map((nonce, w) => respond(group.q, nonce.value, challenge, witnesses[w].value));
    return { content: { ...parts, proof: writeProof(group, [{ challenge, responses }]) }, tracker };
  }

  return { choose: (marks) => partialCodes.getAhead(chosenPrimes(layout, marks).flat()), seal };
}
