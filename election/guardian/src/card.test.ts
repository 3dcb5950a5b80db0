import fc from "fast-check";
import { expect, test } from "vitest";
import { readGuardianCard, writeGuardianCard } from "./card.js";

const ELECTION = "0123456789abcdef".repeat(2);
const CARD = { key: "ab".repeat(32), name: "Zoë O'Neil-Ray" };
const LINE = writeGuardianCard(CARD, ELECTION);

test("any name comes back from a line that a shell leaves alone", () => {
  fc.assert(
    fc.property(fc.string({ unit: "binary", maxLength: 99 }), (text) => {
      const card = { ...CARD, name: `a${text.replace(/\p{Cc}/gu, " ")}` };
      const line = writeGuardianCard(card, ELECTION);
      expect(line).toMatch(/^[\w+-]+$/);
      expect(readGuardianCard(line, ELECTION)).toEqual(card);
    }),
    { seed: 1 },
  );
});

test.for(["\u2028a", "a\u2028b"])("a line separator is no control character, wherever it stands (%#)", (name) => {
  expect(readGuardianCard(writeGuardianCard({ ...CARD, name }, ELECTION), ELECTION).name).toBe(name);
});

test.for([
  ` ${LINE}\r\n`,
  `“${LINE}”.`,
  `> ${LINE.slice(0, 50)}\n> ${LINE.slice(50)}`,
  `G${LINE.slice(1, 40)}\u200b${LINE.slice(40).toUpperCase()}`,
  LINE.replaceAll("-", "\u2011"),
])("a card survives mail: %j", (text) => {
  expect(readGuardianCard(text, ELECTION)).toEqual(CARD);
});

test.for([
  ["", "not a guardian's card"],
  [LINE.repeat(100), "not a guardian's card"],
  [LINE.slice(0, -1), "damaged"],
  [LINE.replace("abab", "abba"), "damaged"],
  [LINE.replace("Ray", "Roy"), "damaged"],
  [LINE.replace("+c3", "+ff"), "damaged"],
  [writeGuardianCard({ ...CARD, name: "two\nlines" }, ELECTION), "damaged"],
  [writeGuardianCard(CARD, "f".repeat(32)), "another election"],
])("a bad card is refused with its cause (%#)", ([text, cause]) => {
  expect(readGuardianCard(text, ELECTION)).toHaveProperty("problem", expect.stringContaining(cause));
});
