import { gTo, H, modQ, product, secret, sum } from "./arithmetic.js";
import { contestHash, optionHash } from "./manifest.js";

const bySequence = (items) => items.toSorted((a, b) => a.sequence_order - b.sequence_order);

/** `m` is what is encrypted, and `r` the nonce. For an `m` above 1, the proof is made as if it were 1. */
function selectionOf({ s, Qe, cheat }, ballot, option, placeholder, vote) {
  const id = option.object_id;
  const { m, r } = cheat("vote", { m: vote, r: secret(ballot, id) }, ballot, id);
  const ciphertext = cheat("ciphertext", { pad: gTo(r), data: gTo(m + s * r) }, ballot, id);
  const [t, fakeC, fakeV] = ["t", "c", "v"].map((name) => secret(ballot, id, name));
  const real = m === 0n ? 0 : 1;
  const honest = [gTo(t), gTo(s * t)];
  const faked = [gTo(fakeV - r * fakeC), gTo(s * (fakeV - r * fakeC) + (BigInt(1 - real) - m) * fakeC)];
  const [a0, b0, a1, b1] = cheat("selectionCommitments", real ? [...faked, ...honest] : [...honest, ...faked]);
  const c = H(Qe, ciphertext.pad, ciphertext.data, a0, b0, a1, b1);
  const realC = cheat("selectionChallenge", { c: modQ(c - fakeC) }).c;
  const branches = [
    [realC, modQ(t + realC * r)],
    [fakeC, fakeV],
  ];
  const [[c0, v0], [c1, v1]] = real ? branches.reverse() : branches;
  const json = {
    object_id: id,
    sequence_order: option.sequence_order,
    description_hash: optionHash(option),
    ciphertext,
    crypto_hash: H(id, optionHash(option), H(ciphertext.pad, ciphertext.data)),
    is_placeholder_selection: placeholder,
    nonce: null,
    proof: {
      ...{ proof_zero_pad: a0, proof_zero_data: b0, proof_zero_challenge: c0, proof_zero_response: v0 },
      ...{ proof_one_pad: a1, proof_one_data: b1, proof_one_challenge: c1, proof_one_response: v1 },
      challenge: c,
      usage: "Prove selection's value (0 or 1)",
    },
  };
  return { json: cheat("selection", json), id, placeholder, m, r };
}

function contestOf(setting, ballot, contest, chosen) {
  const { s, Qe, cheat } = setting;
  const { object_id: id, number_elected: L } = contest;
  const options = bySequence(contest.ballot_selections);
  const marks = options.map((o) => selectionOf(setting, ballot, o, false, BigInt(chosen.includes(o.object_id))));
  const unused = L - options.filter((option) => chosen.includes(option.object_id)).length;
  for (let i = 0; i < L; i++) {
    const n = options.at(-1).sequence_order + 1 + i;
    const option = { object_id: `${id}-${n}-placeholder`, sequence_order: n, candidate_id: `${id}-${n}-candidate` };
    marks.push(selectionOf(setting, ballot, option, true, BigInt(i < unused)));
  }
  const selections = marks.map(({ json }) => json);
  const [A, B] = ["pad", "data"].map((part) => product(selections.map(({ ciphertext }) => ciphertext[part])));
  const t = secret(ballot, id, "sum");
  const [a, b] = cheat("contestCommitments", [gTo(t), gTo(s * t)]);
  const { c } = cheat("contestChallenge", { c: H(Qe, A, B, a, b) });
  const json = {
    object_id: id,
    sequence_order: contest.sequence_order,
    description_hash: contestHash(contest),
    ballot_selections: selections,
    ciphertext_accumulation: { pad: A, data: B },
    crypto_hash: H(id, contestHash(contest), ...selections.map((selection) => selection.crypto_hash)),
    nonce: null,
    proof: {
      ...{ pad: a, data: b, challenge: c, response: modQ(t + c * sum(marks.map(({ r }) => r))) },
      constant: Number(sum(marks.map(({ m }) => m))),
      usage: "Prove value within selection's limit",
    },
    extended_data: null,
  };
  return { json: cheat("contest", json), id, marks: marks.filter(({ placeholder }) => !placeholder) };
}

/** A submitted ballot, and for each of its contests what the options' ciphertexts hide. */
export function ballotOf(setting, { id, style, chosen, state, nonces = id }, seed) {
  const { manifest, M, cheat } = setting;
  const units = manifest.ballot_styles.find(({ object_id }) => object_id === style).geopolitical_unit_ids;
  const own = bySequence(manifest.contests).filter((contest) => units.includes(contest.electoral_district_id));
  const contests = cheat("contests", own).map((contest) => contestOf(setting, nonces, contest, chosen));
  const crypto_hash = H(id, M, ...contests.map(({ json }) => json.crypto_hash));
  const json = cheat("ballot", {
    ...{ object_id: id, style_id: style, manifest_hash: M, code_seed: seed, timestamp: 1_803_888_000 },
    ...{ contests: contests.map((contest) => contest.json), crypto_hash, nonce: null, state },
  });
  json.code = H(json.code_seed, json.timestamp, json.crypto_hash);
  return { json, contests };
}
