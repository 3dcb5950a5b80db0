/** A copy of a virtual machine has its original's memory, and only the system's generator differs. */
import { afterEach, expect, test, vi } from "vitest";
import { seededRandom } from "../support/seeded.js";

afterEach(() => void vi.unstubAllGlobals().restoreAllMocks());

/** Loads the generator afresh, on a platform whose `getRandomValues` gives the bytes of `platform.source`. */
async function boot() {
  const platform = { source: seededRandom("snapshot") };
  const getRandomValues = (bytes) => (bytes.set(platform.source.bytes(bytes.length)), bytes);
  vi.stubGlobal("crypto", { getRandomValues }).resetModules();
  return { platform, ...(await import("../../prng/src/index.js")) };
}

const withoutNode = () => vi.spyOn(process, "getBuiltinModule").mockReturnValue(undefined);

test.each([
  ["bytes", (random) => random.bytes(16)],
  ["bigint", (random) => random.bigint(128)],
  ["below", (random) => random.below(3n ** 80n)],
])("in a browser, two copies differ from their first call of %s", async (_, draw) => {
  withoutNode();
  const histories = [];
  for (const copy of ["one", "another"]) {
    const { platform, createRandom } = await boot();
    const random = createRandom();
    const before = draw(random);
    platform.source = seededRandom(copy);
    histories.push({ before, after: draw(random) });
  }
  expect(histories[0].before).toEqual(histories[1].before);
  expect(histories[0].after).not.toEqual(histories[1].after);
});

test.skipIf(process.platform === "win32")(
  "in Node, two copies differ although OpenSSL's state is copied too",
  async () => {
    const draw = async () => (await boot()).createRandom().bytes(16);
    expect(await draw()).not.toEqual(await draw());
  },
);

test("a platform that starts to give zeros, or to refuse, does not undo the seed", async () => {
  withoutNode();
  const refusing = () => {
    throw new Error("refused");
  };
  for (const bytes of [(count) => new Uint8Array(count), refusing]) {
    const { platform, createRandom } = await boot();
    const randoms = [createRandom(), createRandom()];
    platform.source = { bytes };
    const draws = [...randoms, ...randoms].map((random) => random.bigint(128));
    expect(new Set(draws).size).toBe(4);
  }
});
