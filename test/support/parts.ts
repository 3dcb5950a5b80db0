/** Ranked and score contests and write-ins, and a booth that puts whatever it likes into their parts. */
import { encodeAll, encryptsOneOf, knowsLog, mod, prove, range } from "@ostrakon/crypto-lib";
import { credentialOf, newSigningKey, schemeOf, signMessage } from "@ostrakon/protocol";
import { ballotFrameOf } from "@ostrakon/protocol/return-codes";
import { marksOf } from "../../election/protocol/dist/choices.js";
import { partChallenge, partDigestOf, partLayoutsOf } from "../../election/protocol/dist/parts/content.js";
import { plainFrameOf, trackerWithParts } from "../../election/protocol/dist/parts/content.js";
import { embedMarks } from "../../election/protocol/dist/parts/layout.js";
import { writeProof } from "../../election/protocol/dist/values.js";
import { contestOf } from "./election.js";

export const rankedOf = (id, method, size, changes = {}) => ({
  ...contestOf(id, size, 0, size),
  ...{ type: "ranked", method, ...changes },
});

export const scoreOf = (id, method, size, grades, changes = {}) => ({
  ...contestOf(id, size, 0, size),
  ...{ type: "score", method, grades: range(grades).map((i) => ({ en: `${i}` })), ...changes },
});

export const writeInsOf = (id, size, seats, changes = {}) => ({
  ...contestOf(id, size, 0, seats),
  ...{ seats, writeIns: seats, ...changes },
});

/** Encrypts the cells and the elements as they are, and claims of each constraint the nearest thing that it allows. */
async function provePart(context, frame, layout, { cells, elements, ciphertexts: copied }) {
  const { group, keys } = frame.election;
  const { engine, random } = context;
  const power = async (base, exponent) => (await engine.exp(group, [{ base, exponent: mod(exponent, group.q) }]))[0];
  const nonces = layout.widths.map(() => random.below(group.q));
  const own = await Promise.all(
    layout.widths.map(async (width, j) => {
      const plaintexts = [...(j < cells.length ? [await power(keys[0], BigInt(cells[j]))] : []), ...elements];
      const masks = await Promise.all(keys.slice(0, width).map((key) => power(key, nonces[j])));
      return [await power(group.g, nonces[j]), ...masks.map((mask, i) => group.mul(mask, plaintexts[i]))];
    }),
  );
  const ciphertexts = copied?.(own.map((each) => encodeAll(group, each))) ?? own.map((each) => encodeAll(group, each));
  const digest = partDigestOf(frame, layout, ciphertexts);
  async function proofOf(i, statements, witness, known) {
    const challenge = (commitments) => partChallenge(frame, digest, i, encodeAll(group, commitments));
    return writeProof(group, await prove(context, { group, statements, challenge }, [witness], known));
  }
  const proofs = layout.constraints.map(async ({ terms, values }, i) => {
    const sum = (list) => terms.reduce((all, [cell, times]) => all + BigInt(times) * BigInt(list[cell]), 0n);
    const [nonce, value] = [mod(sum(nonces), group.q), sum(cells)];
    const [alpha, beta] = [await power(group.g, nonce), await power(keys[0], nonce + value)];
    const statements = values.flatMap((each) => encryptsOneOf(group, keys[0], alpha, beta, each, each));
    return proofOf(i, statements, nonce, Math.max(0, values.indexOf(Number(value))));
  });
  if (proofs.length === 0) proofs.push(proofOf(0, [knowsLog(group.g, own[0][0])], nonces[0], 0));
  return { digest, part: { ciphertexts, proofs: await Promise.all(proofs) } };
}

/**
 * A signed ballot with these choices, but for the contests in `altered`. Each of those has `marks`, `cells` or `elements` of
 * its own, `ciphertexts` that change those which were encrypted, or a whole `part`.
 */
export async function alteredParts(context, election, voter, choices, altered) {
  const key = credentialOf(election.manifest.id, voter.code);
  const salt = newSigningKey(context.random).public;
  const frame = ballotFrameOf(election, voter.group, key.public, salt);
  const marks = new Map(marksOf(frame.contests, choices).map((own, i) => [frame.contests[i], own]));
  const plainFrame = plainFrameOf(frame);
  const prepared = await schemeOf(election.manifest).prepare(context, plainFrame, {}, key);
  const plain = await prepared.seal(plainFrame.contests.map((contest) => marks.get(contest)));
  const parts = [];
  for (const layout of partLayoutsOf(frame)) {
    const { part, marks: own = marks.get(layout.contest), ...changes } = altered[layout.contest.id] ?? {};
    const honest = { cells: layout.valuesOf(own), elements: embedMarks(election.group, layout, own) };
    parts.push(
      part
        ? { part, digest: partDigestOf(frame, layout, part.ciphertexts) }
        : await provePart(context, frame, layout, { ...honest, ...changes }),
    );
  }
  const digests = parts.map(({ digest }) => digest);
  const content = { plain: plain.content, parts: parts.map(({ part }) => part) };
  const tracker = trackerWithParts(plain.tracker, digests);
  return signMessage(election, key, "ballot", { credential: key.public, salt, replaces: null, tracker, content });
}
