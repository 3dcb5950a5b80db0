import fc from "fast-check";
import { expect, test } from "vitest";
import { TextIndex } from "./text-index.js";

test("texts are numbered in the order in which they first appear", () => {
  const text = fc.oneof(fc.string({ unit: fc.constantFrom(..."aäb😀"), maxLength: 4 }), fc.string({ size: "large" }));
  fc.assert(
    fc.property(fc.array(text, { maxLength: 300, size: "max" }), (texts) => {
      const [index, distinct] = [new TextIndex(), [...new Set(texts)]];
      expect(texts.map((each) => index.numberOf(each))).toEqual(texts.map((each) => distinct.indexOf(each)));
      expect(distinct.map((_, number) => index.textOf(number))).toEqual(distinct);
    }),
    { numRuns: 20, seed: 1 },
  );
});
