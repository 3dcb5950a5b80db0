/** Writes ElectionGuard 1.x records, honest or not. A record maps paths to JSON values, with bigints for big numbers. */
import { g, gTo, H, modQ, p, product, q, secret, sum } from "./arithmetic.js";
import { ballotOf } from "./ballots.js";
import { byId, KNOWLEDGE, tallyOf, weightOf } from "./decryptions.js";
import { contestHash, manifestHash, optionHash, sampleManifest } from "./manifest.js";

export const BALLOTS = [
  { id: "a", style: "north", chosen: ["ada", "di"], state: 1 },
  { id: "b", style: "town", chosen: ["ada"], state: 1 },
  { id: "c", style: "town", chosen: ["bo"], state: 2 },
];
export const COUNTS = { mayor: { ada: 2, bo: 0 }, council: { cy: 0, di: 1 }, unused: { ed: 0 } };

function guardianOf({ id, x, polynomial }, cheat) {
  const commitments = cheat("keys", polynomial.map(gTo));
  const proofs = commitments.map((K, j) => {
    const t = secret(id, j, "t");
    const [h] = cheat("keyCommitments", [gTo(t)]);
    const { c } = cheat("keyChallenge", { c: H(K, h) });
    return { public_key: K, commitment: h, challenge: c, response: modQ(t + c * polynomial[j]), usage: KNOWLEDGE };
  });
  return {
    ...{ guardian_id: id, sequence_order: Number(x), election_public_key: commitments[0] },
    ...{ election_commitments: commitments, election_proofs: proofs },
  };
}

function talliesOf(setting, cast) {
  const { manifest, s } = setting;
  const contests = manifest.contests.map((contest) => {
    const marks = cast.flatMap((ballot) => ballot.contests.find(({ id }) => id === contest.object_id)?.marks ?? []);
    const totals = contest.ballot_selections.map((option) => {
      const own = marks.filter(({ id }) => id === option.object_id);
      return { option, id: option.object_id, m: sum(own.map(({ m }) => m)), r: sum(own.map(({ r }) => r)) };
    });
    return { contest, id: contest.object_id, marks: totals };
  });
  const described = ({ object_id, sequence_order }, hash) => ({ object_id, sequence_order, description_hash: hash });
  const encrypted = contests.map(({ contest, marks }) => ({
    ...described(contest, contestHash(contest)),
    selections: byId(
      marks.map(({ option, m, r }) => ({
        ...described(option, optionHash(option)),
        ciphertext: { pad: gTo(r), data: gTo(m + s * r) },
      })),
    ),
  }));
  return {
    "encrypted_tally.json": { object_id: "tally", contests: byId(encrypted) },
    "tally.json": tallyOf(setting, "tally", contests),
  };
}

/**
 * `cheats` maps the name of a stage to a function that changes that stage's value in place. What follows is hashed and
 * proved from the changed value, so that only the check aimed at can notice.
 */
export function writeRecord(plan = {}) {
  const { manifest = sampleManifest(), ballots = BALLOTS, quorum = 2, absent = ["g2"], cheats = {} } = plan;
  // The files' order is not that of the coordinates.
  const { coordinates = { g3: 1, g2: 2, g1: 5 } } = plan;
  function cheat(stage, value, ...where) {
    cheats[stage]?.(value, ...where);
    return value;
  }
  const guardians = Object.entries(coordinates).map(([id, x]) => ({
    id,
    x: BigInt(x),
    polynomial: Array.from({ length: quorum }, (_, j) => secret(id, j)),
  }));
  const present = guardians.filter(({ id }) => !absent.includes(id));
  const published = guardians.map((guardian) => guardianOf(guardian, cheat));
  const M = manifestHash(manifest);
  const C = H(published.flatMap((guardian) => guardian.election_commitments));
  const Q = H(p, q, g, guardians.length, quorum, M);
  const s = sum(guardians.map(({ polynomial }) => polynomial[0]));
  const setting = { manifest, M, s, Qe: H(Q, C), guardians, present, cheat };
  const device = { device_id: 2 ** 47, session_id: 2, launch_code: 3, location: "Zürich" };

  const record = {
    "constants.json": { large_prime: p, small_prime: q, cofactor: (p - 1n) / q, generator: g },
    "manifest.json": manifest,
    "context.json": {
      ...{ number_of_guardians: guardians.length, quorum, commitment_hash: C, manifest_hash: M },
      elgamal_public_key: product(published.map((guardian) => guardian.election_public_key)),
      ...{ crypto_base_hash: Q, crypto_extended_base_hash: setting.Qe, extended_data: null },
    },
    "coefficients.json": { coefficients: Object.fromEntries(present.map((l) => [l.id, weightOf(l, present)])) },
    "encryption_devices/device_1.json": device,
  };
  for (const guardian of published) record[`guardians/guardian_${guardian.guardian_id}.json`] = guardian;
  let seed = H(...Object.values(device));
  const cast = [];
  for (const each of ballots) {
    const { json, contests } = ballotOf(setting, each, seed);
    const name = each.file ?? each.id;
    seed = json.code;
    record[`submitted_ballots/submitted_ballot_${name}.json`] = json;
    if (each.state === 1) cast.push({ contests });
    if (each.state === 2 || each.decrypted) {
      record[`spoiled_ballots/spoiled_ballot_${name}.json`] = tallyOf(setting, each.id, contests);
    }
  }
  return { ...record, ...talliesOf(setting, cast) };
}
