import fc from "fast-check";
import { afterAll, describe, expect, test } from "vitest";
import { seededRandom } from "../../test/support/seeded.js";
import { generateKey } from "./elgamal.js";
import { NotAMemberError } from "./engine/engine.js";
import { divide } from "./groups/group.js";
import { groups } from "./groups/named.js";
import { smallPrimes } from "./groups/small-primes.js";
import { range } from "./lists.js";
import { createEngine } from "./platform/node.js";
import { answerTransfer, openTransfer, queryTransfer } from "./transfer.js";

const engine = await createEngine();
const context = { engine, random: seededRandom("transfer") };
afterAll(() => engine.close());

const SIZE = 6;
const messages = range(SIZE).map(() => context.random.bytes(40));

async function transferIn(group) {
  const [key, ...members] = (await generateKey(context, group, 1 + SIZE)).publicKey.parts;
  return { group, key, options: group.cofactor === "none" ? smallPrimes(group, SIZE) : members, maxChoices: 3 };
}

test.for([groups.ffdhe2048, groups.electionguard3072, groups.ristretto255, groups.p256])(
  "in $name the receiver opens the messages that it chose, and no other",
  async (group) => {
    const transfer = await transferIn(group);
    await fc.assert(
      fc.asyncProperty(fc.shuffledSubarray(range(SIZE), { minLength: 1, maxLength: 3 }), async (choices) => {
        const { query, secret } = await queryTransfer(context, transfer, choices);
        const response = await answerTransfer(context, transfer, query, messages);
        expect(await openTransfer(engine, transfer, secret, response)).toEqual(choices.map((i) => messages[i]));
        const greedy = { ...secret, choices: choices.map((i) => (i + 1) % SIZE) };
        for (const opened of await openTransfer(engine, transfer, greedy, response)) {
          expect(messages).not.toContainEqual(opened);
        }
      }),
      { numRuns: 4 },
    );
  },
);

describe("a cheat", async () => {
  const group = groups.ffdhe2048;
  const transfer = await transferIn(group);
  const { query, secret } = await queryTransfer(context, transfer, [0, 1]);
  const response = await answerTransfer(context, transfer, query, messages);

  test("cannot combine two answers into a third message", async () => {
    // With v2 = v0 * v1, the product of two keys would be the third's if the queries had no betas.
    const related = { ...transfer, options: transfer.options.with(2, transfer.options[0] * transfer.options[1]) };
    const { d, b, masked } = await answerTransfer(context, related, query, messages);
    const combined = { choices: [2], nonces: [(secret.nonces[0] + secret.nonces[1]) % group.q] };
    const forged = { d, b: [group.mul(b[0], b[1])], masked: [masked[0]] };
    expect(await openTransfer(engine, related, combined, forged)).not.toEqual([messages[2]]);
  });

  test("gets nothing for a query that hides a product of options", async () => {
    const mixed = [[divide(group, query[0][0], transfer.options[1]), query[0][1]]];
    const answer = await answerTransfer(context, transfer, mixed, messages);
    for (const choice of range(SIZE)) {
      const [opened] = await openTransfer(engine, transfer, { choices: [choice], nonces: [secret.nonces[0]] }, answer);
      expect(opened).not.toEqual(messages[choice]);
    }
  });

  test("is refused for too many choices, a foreign element or a wrong shape", async () => {
    const answer = (own, all = messages) => answerTransfer(context, transfer, own, all);
    const open = (changes) => openTransfer(engine, transfer, secret, { ...response, ...changes });
    await expect(answer([...query, ...query])).rejects.toThrow("1 to 3 choices");
    await expect(answer([[group.p - 1n, 4n]])).rejects.toThrow(NotAMemberError);
    const signed = { ...transfer, options: transfer.options.with(1, group.p - transfer.options[0]) };
    await expect(answerTransfer(context, signed, query, messages)).rejects.toThrow(NotAMemberError);
    const holed = response.masked.map((row) => Object.assign(Array(SIZE), row.slice(0, -1)));
    await expect(open({ masked: holed })).rejects.toThrow("shape");
    await expect(answer([[4n]])).rejects.toThrow("is a pair");
    await expect(answer(query, messages.with(0, new Uint8Array(1)))).rejects.toThrow("of one length");
    await expect(open({ d: group.p - response.d })).rejects.toThrow(NotAMemberError);
    await expect(open({ masked: response.masked.map((row) => row.slice(0, -1)) })).rejects.toThrow("shape");
    await expect(queryTransfer(context, transfer, [SIZE])).rejects.toThrow("position of an option");
    await expect(queryTransfer(context, { ...transfer, key: 1n }, [0])).rejects.toThrow("hide nothing");
  });
});
