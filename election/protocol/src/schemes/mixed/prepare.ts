/** The `mixed` ballot: for each contest, the choices' primes under multi-key ElGamal, and a Schnorr proof of the nonce. */
import { regroup, type Context, type Engine } from "@ostrakon/crypto-lib";
import { Hq } from "../../hashes.js";
import { BALLOT_NONCE_BYTES, type BallotFrame, type Marks, type Preparation, type PrepareOptions } from "../scheme.js";
import { voteKey } from "./content.js";
import { fillSlots } from "./layout.js";
import { preparedPowersOfParts, randomnessLimit, type Secret } from "./powers.js";
import { encryptRow, rowProverOf } from "./row-prover.js";
import { layoutsOf, nonceBitsOf, rowKeysOf, trackerOf } from "./row.js";

/** Hq is uniform modulo q, which is so much longer than a short exponent that cutting it leaves no bias. */
function rowNoncesOf({ election, contests, HI }: BallotFrame, ballotNonce: Uint8Array): Secret[] {
  const { group } = voteKey(election);
  const limit = randomnessLimit(election.manifest, group);
  return contests.map(({ id }) => ({ value: Hq(group, HI, 0x21, [ballotNonce, id]) % limit, limit }));
}

export async function prepareMixed(
  context: Context,
  frame: BallotFrame,
  options: PrepareOptions,
): Promise<Preparation> {
  const layouts = layoutsOf(frame);
  const ballotNonce = context.random.bytes(BALLOT_NONCE_BYTES);
  const provers = rowNoncesOf(frame, ballotNonce).map((r, i) => rowProverOf(context, frame, layouts[i], r));
  const powers = await preparedPowersOfParts(context, voteKey(frame.election).group, provers, options);
  return {
    ballotNonce,
    seal(marks) {
      const rows = provers.map((prover, i) => prover.seal(powers[i], fillSlots(layouts[i], [marks[i]])));
      const votes = rows.map(({ vote }) => vote);
      return Promise.resolve({ content: { rows }, tracker: trackerOf(frame, votes) });
    },
  };
}

export async function encryptMixedAgain(
  engine: Engine,
  frame: BallotFrame,
  ballotNonce: Uint8Array,
  marks: Marks,
): Promise<string> {
  const { election } = frame;
  const { group } = voteKey(election);
  const layouts = layoutsOf(frame);
  const jobs = rowNoncesOf(frame, ballotNonce).map(({ value: exponent }, i) =>
    [group.g, ...rowKeysOf(election, layouts[i])].map((base) => ({ base, exponent })),
  );
  const masks = regroup(
    await engine.exp(group, jobs.flat(), { bits: nonceBitsOf(election), outsource: "never" }),
    jobs,
  );
  const votes = layouts.map((layout, i) => encryptRow(layout, masks[i], fillSlots(layout, [marks[i]])));
  return trackerOf(frame, votes);
}
