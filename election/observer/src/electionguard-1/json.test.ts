import fc from "fast-check";
import { expect, test } from "vitest";
import { Place } from "./fault.js";
import { parseJson } from "./json.js";
import { MAX_DEPTH } from "./limits.js";

const parse = (text) => parseJson(Buffer.from(text), new Place("a.json"));

test("texts full of JSON's own marks count towards no limit", () => {
  const marks = fc.string({ unit: fc.constantFrom(...'"\\[]{}:,é'), maxLength: 200, size: "max" });
  fc.assert(
    fc.property(fc.dictionary(marks, fc.oneof(marks, fc.jsonValue({ maxDepth: 3 }))), (value) => {
      const text = JSON.stringify(value, undefined, 1);
      expect(parse(text)).toEqual(JSON.parse(text));
    }),
  );
});

test("nesting is allowed up to the limit", () => {
  const nested = (depth) => "[".repeat(depth) + "]".repeat(depth);
  expect(JSON.stringify(parse(nested(MAX_DEPTH)))).toBe(nested(MAX_DEPTH));
  expect(() => parse(nested(MAX_DEPTH + 1))).toThrow(`nested over ${MAX_DEPTH} deep`);
});

test("a repeated key is found however it is spelled", () => {
  expect(() => parse('[{"a":{"tally":1,"t\\u0061lly":2}}]')).toThrow("same key twice");
});
