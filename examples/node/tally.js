// Three voters encrypt a yes or a no and prove it. Only the sum is decrypted.
import { claimOf, createEngine, createRandom, decryptNumbers, encryptNumbers, encryptsOneOf } from "ostrakon";
import { generateKey, groups, multiplyCiphertexts, prove, verify } from "ostrakon";

const engine = await createEngine();
const context = { engine, random: createRandom() };
const group = groups.ristretto255;
const key = await generateKey(context, group);

// Naming the voter keeps anybody else from casting a copy.
const claimFor = (voter, { alpha, betas }) =>
  claimOf(group, encryptsOneOf(group, key.publicKey.parts[0], alpha, betas[0], 0, 1), ["example vote", voter]);

const ballots = [];
for (const [voter, vote] of [1, 0, 1].entries()) {
  const { ciphertext, nonce } = await encryptNumbers(context, key.publicKey, [vote]);
  ballots.push({ voter, ciphertext, proof: await prove(context, claimFor(voter, ciphertext), [nonce], vote) });
}

for (const { voter, ciphertext, proof } of ballots) {
  if (!(await verify(engine, claimFor(voter, ciphertext), proof))) throw new Error(`Ballot ${voter} is invalid.`);
}
const sum = ballots.map(({ ciphertext }) => ciphertext).reduce((a, b) => multiplyCiphertexts(group, a, b));
const [yes] = await decryptNumbers(engine, key, sum, ballots.length);
console.log(`${yes} of ${ballots.length} said yes.`);
await engine.close();
