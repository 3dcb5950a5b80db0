import { expect, test } from "vitest";
import { hash } from "./hash.js";

// From electionguard 1.4.0.
test.each([
  [[], 0xcbe5cfdf7c2118a9c3d78ef1d684f3afa089201352886449a06a6511cfef74a7n],
  [["a"], 0x5f0034faf44dd7e0373d9d2381e94e7c558176ab1a6e33567e974b18c9d9bd80n],
  [["a", 1, null], 0xb4eab9ee1593df15361add11fbfd98e21efffa5699cbb33a6c22749648e32914n],
  [[10n, 256n, []], 0xc1fa153283e7524443a6f093ee8fd2fe3fff16063c229ece232dc03ab9f673c5n],
  [[["a", "b"], "é"], 0xe3a392ce4521d043077ae1e056c99ca392d29d1491fa8004bcd9047674076a4dn],
])("known answer %#", (items, answer) => {
  expect(hash(...items)).toBe(answer);
});

test("zero and the empty text are not taken for null", () => {
  expect(hash(0n, 0, "", undefined)).toBe(hash("00|0||null"));
});
