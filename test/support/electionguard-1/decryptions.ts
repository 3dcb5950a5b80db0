import { divideModQ, gTo, H, modQ, secret, sum } from "./arithmetic.js";

export const KNOWLEDGE = "Prove knowledge of secret value";

export const weightOf = (guardian, present) =>
  present.reduce((w, { x }) => (x === guardian.x ? w : divideModQ(w * x, modQ(x - guardian.x))), 1n);

/** One option's entry in a tally, for the ciphertext of `m` under the nonce `r`. */
function decryptionOf({ s, Qe, guardians, present, cheat }, { id, m, r }) {
  const message = { pad: gTo(r), data: gTo(m + s * r) };
  function proven(kind, key) {
    const t = secret(r, key);
    const { share } = cheat(`${kind}Share`, { share: gTo(r * key) });
    const [a, b] = cheat(`${kind}Commitments`, [gTo(t), gTo(r * t)]);
    const { c } = cheat(`${kind}Challenge`, { c: H(Qe, message.pad, message.data, a, b, share) });
    return { share, proof: { pad: a, data: b, challenge: c, response: modQ(t + c * key), usage: KNOWLEDGE } };
  }
  const shares = guardians.map((guardian) => {
    const named = { object_id: id, guardian_id: guardian.id };
    if (present.includes(guardian))
      return { ...named, ...proven("own", guardian.polynomial[0]), recovered_parts: null };
    const parts = present.map(({ id: helper, x }) => {
      const { key } = cheat("backup", { key: sum(guardian.polynomial.map((a, j) => a * x ** BigInt(j))) });
      const part = { object_id: id, guardian_id: helper, missing_guardian_id: guardian.id, recovery_key: gTo(key) };
      return [helper, { ...part, ...proven("part", key) }];
    });
    const share = gTo(r * guardian.polynomial[0]);
    return { ...named, share, proof: null, recovered_parts: Object.fromEntries(parts) };
  });
  return { object_id: id, tally: Number(m), value: gTo(m), message, shares };
}

export const byId = (entries) => Object.fromEntries(entries.map((entry) => [entry.object_id, entry]));

/** tally.json, or a decrypted ballot. */
export const tallyOf = (setting, object_id, contests) => ({
  object_id,
  contests: byId(
    contests.map(({ id, marks }) => ({
      object_id: id,
      selections: byId(marks.map((mark) => decryptionOf(setting, mark))),
    })),
  ),
});
