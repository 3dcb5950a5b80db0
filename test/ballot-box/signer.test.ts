import { Worker } from "node:worker_threads";
import { afterEach, expect, test, vi } from "vitest";
import { range } from "@ostrakon/crypto-lib";
import { newSigningKey, sign } from "@ostrakon/protocol";
import { Signer } from "../../election/ballot-box/dist/signer.js";
import { seededRandom } from "../support/seeded.js";
import { refuseThreads } from "../support/threads.js";

afterEach(() => vi.restoreAllMocks());

const random = seededRandom("signer");
const key = newSigningKey(random);
const groupOf = (size) => range(size).map(() => random.bytes(32));
const expectedFor = (group) => group.map((hash) => sign(key, hash));

test("groups that are signed at once each get their own signatures, the large ones from a thread", async () => {
  const [signer, groups] = [new Signer(key), [9, 1, 5].map(groupOf)];
  const posted = vi.spyOn(Worker.prototype, "postMessage");
  expect(await Promise.all(groups.map((group) => signer.signAll(group)))).toEqual(groups.map(expectedFor));
  expect(posted).toHaveBeenCalledTimes(2);
  expect(posted.mock.contexts[0].threadId).toBeGreaterThan(0);
});

test("a group is signed although its thread ends, and the next gets a new thread", async () => {
  const [signer, group] = [new Signer(key), groupOf(5)];
  const posted = vi.spyOn(Worker.prototype, "postMessage").mockImplementationOnce(function () {
    void this.terminate();
  });
  expect([await signer.signAll(group), await signer.signAll(group)]).toEqual(Array(2).fill(expectedFor(group)));
  expect(posted.mock.contexts.map(({ threadId }) => threadId > 0)).toEqual([false, true]);
});

test("a group is signed although no thread can start", async () => {
  refuseThreads();
  const group = groupOf(5);
  expect(await new Signer(key).signAll(group)).toEqual(expectedFor(group));
});
