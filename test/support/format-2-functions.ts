/** The project's function for each list of pairs in docs/vectors/format-2/pairs.json, from JSON to JSON. */
import { embed, groups } from "@ostrakon/crypto-lib";
import { setUp, signingBaseOf } from "@ostrakon/protocol";
import { rowChallenge, trackerOf } from "../../election/protocol/dist/schemes/mixed/row.js";
import { decodeRow } from "../../election/protocol/dist/schemes/rows.js";
import { outcomeRowsOf } from "../../election/protocol/dist/secrecy/outcome-rows.js";
import { areCovered } from "../../election/protocol/dist/secrecy/weights.js";
import { bytes, FORMAT_FUNCTIONS, hex } from "./format-functions.js";

const counted = (weights) => new Map(weights.map((own) => [own, weights.filter((other) => other === own).length]));

export const FORMAT_2_FUNCTIONS = {
  electionHashes({ manifest, keys, names }) {
    const setup = setUp(manifest);
    const HR = signingBaseOf(setup, { guardians: keys, guardianNames: names }, "presence").HS;
    return { HP: hex(setup.HP), HB: hex(setup.HB), HS: hex(setup.HS), HT: hex(setup.HT), HR: hex(HR) };
  },
  challenge: FORMAT_FUNCTIONS.challenge,
  shuffleGenerator: FORMAT_FUNCTIONS.shuffleGenerator,
  covered: ({ weights, minimumBallots }) => areCovered({}, counted(weights), minimumBallots),
  outcomeRows({ weights, eligible, ...rules }) {
    const rows = outcomeRowsOf(
      { ...rules, options: [{ id: "yes" }, { id: "no" }] },
      counted(weights),
      eligible,
      200_000,
    );
    return rows.map(({ yes, no, value }) => [yes, no, value].map(Number));
  },
  rowChallenge({ group, HI, contest, vote, commitment }) {
    const frame = { election: { group: groups[group] }, HI: bytes(HI) };
    return hex(rowChallenge(frame, { id: contest }, vote, BigInt(`0x${commitment}`)));
  },
  mixedTracker: ({ HI, contests, votes, annex }) =>
    trackerOf({ HI: bytes(HI), contests: contests.map((id) => ({ id })) }, votes, annex),
  decodeRow: ({ group, scheme, contest, plaintexts }) =>
    decodeRow({ group, scheme, contests: [contest] }, contest, plaintexts.map(BigInt)) ?? null,
  piece: ({ group, piece }) => groups[group].encode(embed(groups[group], bytes(piece))),
};
