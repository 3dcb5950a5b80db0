import fc from "fast-check";
import { afterAll, describe, expect, test } from "vitest";
import { seededRandom } from "../../test/support/seeded.js";
import { decrypt, decryptNumbers, encrypt, encryptNumbers, generateKey, multiplyCiphertexts } from "./elgamal.js";
import { NotAMemberError } from "./engine/engine.js";
import { groups } from "./groups/named.js";
import { bitLength } from "./integers.js";
import { smallLogarithms } from "./logarithms.js";
import { createEngine } from "./platform/node.js";

const engine = await createEngine();
const context = { engine, random: seededRandom("elgamal") };
afterAll(() => engine.close());

describe.for([groups.ffdhe2048, groups.electionguard3072, groups.ristretto255, groups.p256, groups.p28224])(
  "$name",
  async (group) => {
    const key = await generateKey(context, group, 3);

    test("decrypts what it encrypted, under one key or several, and never the same way twice", async () => {
      for (const messages of [[group.g], [group.g, group.identity, group.inverse(group.g)]]) {
        const [first, second] = await Promise.all([1, 2].map(() => encrypt(context, key.publicKey, messages)));
        expect((await decrypt(engine, key, first.ciphertext)).map(group.encode)).toEqual(messages.map(group.encode));
        expect(group.equals(first.ciphertext.betas[0], second.ciphertext.betas[0])).toBe(false);
      }
    });

    test("adds numbers under encryption", () =>
      fc.assert(
        fc.asyncProperty(fc.nat(500), fc.nat(500), async (a, b) => {
          const [x, y] = await Promise.all([a, b].map((n) => encryptNumbers(context, key.publicKey, [n, 0])));
          const sum = multiplyCiphertexts(group, x.ciphertext, y.ciphertext);
          expect(await decryptNumbers(engine, key, sum, 1000)).toEqual([a + b, 0]);
        }),
        { numRuns: 5 },
      ));

    test("finds logarithms up to the bound and no further", async () => {
      const numbers = [0, 1, 99, 100, 101, 5000];
      const powers = await engine.exp(
        group,
        numbers.map((n) => ({ base: group.g, exponent: BigInt(n) })),
      );
      expect(await smallLogarithms(group, group.g, powers, 100)).toEqual([0, 1, 99, 100, undefined, undefined]);
    });

    test("refuses more messages than the key has parts", () =>
      expect(encrypt(context, key.publicKey, Array(4).fill(group.g))).rejects.toThrow("1 to 3 messages"));
  },
);

test("short exponents have 256 bits, and are refused outside safe-prime groups", async () => {
  const key = await generateKey(context, groups.ffdhe2048, 2);
  const { ciphertext, nonce } = await encrypt(context, key.publicKey, [4n, 9n], { short: true });
  expect(bitLength(nonce)).toBeGreaterThan(240);
  expect(bitLength(nonce)).toBeLessThanOrEqual(256);
  expect(await decrypt(engine, key, ciphertext)).toEqual([4n, 9n]);
  const other = await generateKey(context, groups.electionguard3072);
  await expect(encrypt(context, other.publicKey, [1n], { short: true })).rejects.toThrow("safe-prime");
});

test("a ciphertext outside the group is not decrypted", async () => {
  const key = await generateKey(context, groups.ffdhe2048);
  await expect(decrypt(engine, key, { alpha: groups.ffdhe2048.p - 1n, betas: [4n] })).rejects.toThrow(NotAMemberError);
});

test.for(["p256", "ristretto255"])("an object that only looks like a point of %s is not decrypted", async (name) => {
  const group = groups[name];
  const alpha = Object.create(Object.getPrototypeOf(group.g));
  await expect(decrypt(engine, await generateKey(context, group), { alpha, betas: [group.g] })).rejects.toThrow(
    NotAMemberError,
  );
});

test.for([[[1n, 9n]], [[9n, 9n]]])("a key that would not hide both messages is refused, case %#", ([parts]) =>
  expect(encrypt(context, { group: groups.ffdhe2048, parts }, [4n, 4n])).rejects.toThrow("would not hide"),
);
