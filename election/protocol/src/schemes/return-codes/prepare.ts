/**
 * The Neuchâtel ballot, with a row for each contest. All but the chosen options' partial codes, and one commitment for each
 * plaintext, can be computed before any choice, so this prover writes out the commitments of `annexStatementOf`, in its order.
 */
import { inverses, nonceLimit, regroup, respond, type Context } from "@ostrakon/crypto-lib";
import { digestOf } from "../../encoding/canonical.js";
import type { SigningKey, VoterKey } from "../../signatures.js";
import { writeProof } from "../../values.js";
import { masked, voteKey, writeCiphertext } from "../mixed/content.js";
import { byPlaintext, chosenPrimes, fillersOf, fillSlots } from "../mixed/layout.js";
import { bitsBelow, draw, preparedPowersOfParts, randomnessLimit, SHORT_LIMIT, times } from "../mixed/powers.js";
import type { Secret, Wanted } from "../mixed/powers.js";
import { encryptRow, rowProverOf } from "../mixed/row-prover.js";
import { layoutsOf, rowKeysOf, trackerOf } from "../mixed/row.js";
import type { BallotFrame, Marks, Preparation, PrepareOptions } from "../scheme.js";
import { annexChallenge, byRow, witnessBitsOf, type Annex } from "./annex.js";
import { slotKeysOf } from "./content.js";
import { PartialCodes } from "./partial-codes.js";
import { returnSecretOf } from "./sheet.js";

export async function prepareWithCodes(
  context: Context,
  frame: BallotFrame,
  options: PrepareOptions,
  voter: VoterKey,
): Promise<Preparation> {
  const { election } = frame;
  const { group } = voteKey(election);
  const { g } = group;
  const layouts = layoutsOf(frame);
  const slotKeys = slotKeysOf(frame);
  const fillers = layouts.flatMap(({ contests }) => contests.flatMap(fillersOf));

  const drawNonce = (): Secret => draw(context, randomnessLimit(election.manifest, group));
  // Only voters with codes have sheets.
  const k = { value: returnSecretOf(voter as SigningKey), limit: SHORT_LIMIT };
  const s = drawNonce();
  const rowWitnesses = layouts.map(drawNonce).map((r) => [r, times(group, r, k)]);
  const witnesses = [k, s, ...rowWitnesses.flat()];
  const witnessBits = witnessBitsOf(election, layouts.length);
  const nonces = witnesses.map((_, w) => draw(context, nonceLimit({ group, witnessBits }, w)));
  const [uk, us] = nonces;
  const rowNonces = regroup(nonces.slice(2), rowWitnesses);

  const ofBallot: Wanted[] = [
    [k, [g, ...fillers]],
    [s, [g, ...slotKeys]],
    [uk, [g]],
    [us, [g]],
  ];
  const provers = layouts.map((layout, i) => rowProverOf(context, frame, layout, rowWitnesses[i][0]));
  const ofAnnexRows = byRow(layouts, slotKeys).map((ownKeys, i): Wanted[] => {
    const [[r, x], [ur, ux]] = [rowWitnesses[i], rowNonces[i]];
    const pk = rowKeysOf(election, layouts[i]);
    return [
      [x, [g, ...pk]],
      [ur, [g]],
      [times(group, r, uk), [g]],
      [ux, [g, ...pk]],
      [us, inverses(group, byPlaintext(layouts[i], ownKeys))],
    ];
  });
  const parts = [{ wanted: ofBallot }, ...provers, ...ofAnnexRows.map((wanted) => ({ wanted }))];
  const [common, ...own] = await preparedPowersOfParts(context, group, parts, options);
  const [[returnKey, ...fillerCodes], codeMasks, [gUk], [gUs]] = common;
  const [rowPowers, annexPowers] = regroup(own, [provers, ofAnnexRows]);
  const partialCodes = new PartialCodes(
    context.engine,
    group,
    k.value,
    fillers.map((prime, i) => [prime, fillerCodes[i]]),
  );

  /** `betasUk` are each row's betas to the power of k's nonce. */
  const commitmentsOf = (betasUk: readonly (readonly bigint[])[]): bigint[] => [
    gUk,
    gUs,
    ...annexPowers.flatMap(([, [gUr], [alphaUk], [gUx, ...keysUx], slotKeysUs], i) => [
      gUr,
      alphaUk,
      ...betasUk[i],
      gUx,
      ...keysUx.map((each, j) => group.mul(each, slotKeysUs[j])),
    ]),
  ];

  async function seal(marks: Marks): Promise<{ content: object; tracker: string; annex: Annex }> {
    const slots = layouts.map((layout, i) => fillSlots(layout, [marks[i]]));
    const rows = provers.map((prover, i) => prover.seal(rowPowers[i], slots[i]));
    const votes = rows.map(({ vote }) => vote);
    const jobs = votes.map(([, ...betas]) => betas.map((hex) => ({ base: BigInt(`0x${hex}`), exponent: uk.value })));
    const [codes, betasUk] = await Promise.all([
      partialCodes.of(slots.flat()),
      context.engine.exp(group, jobs.flat(), { secret: "both", bits: bitsBelow(uk.limit), outsource: "never" }),
    ]);
    const elements = {
      codes: writeCiphertext(group, masked(group, codeMasks, codes)),
      raised: byRow(layouts, codes).map((ownCodes, i) => encryptRow(layouts[i], annexPowers[i][0], ownCodes)),
      returnKey: group.encode(returnKey),
    };
    const challenge = annexChallenge(frame, votes, elements, commitmentsOf(regroup(betasUk, jobs)));
    const responses = nonces.map((nonce, w) => respond(group.q, nonce.value, challenge, witnesses[w].value));
    const annex = { ...elements, proof: writeProof(group, [{ challenge, responses }]) };
    const digest = digestOf(annex);
    return { content: { rows, annex: digest }, tracker: trackerOf(frame, votes, digest), annex };
  }

  const chosenIn = (marks: Marks): bigint[] => layouts.flatMap((layout, i) => chosenPrimes(layout, [marks[i]])[0]);
  return { choose: (marks) => partialCodes.getAhead(chosenIn(marks)), seal };
}
