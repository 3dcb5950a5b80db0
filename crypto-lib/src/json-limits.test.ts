import fc from "fast-check";
import { expect, test } from "vitest";
import { findExceededLimit } from "./json-limits.js";

test.for([
  ["[[1,2]]", undefined],
  ["[[[]]]", "depth"],
  ['{"a":{"b":{}}}', "depth"],
  ["[1,2,3,4]", "values"],
  ["[[],[]]", "values"],
  ['["[[[,,,', undefined],
])("%s exceeds %s", ([text, limit]) => {
  expect(findExceededLimit(text, { depth: 2, values: 3 })).toBe(limit);
});

test("JSON's own signs count for nothing inside a key or a text", () => {
  const signs = fc.string({ unit: fc.constantFrom(...'"\\[]{}:,é') });
  fc.assert(
    fc.property(signs, signs, (key, value) => {
      const keys = [];
      const text = JSON.stringify({ [key]: value });
      expect(findExceededLimit(text, { depth: 1, values: 1 }, (each) => keys.push(each))).toBeUndefined();
      expect(keys).toEqual([JSON.stringify(key).slice(1, -1)]);
    }),
  );
});
