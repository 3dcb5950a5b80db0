import fc from "fast-check";
import { expect, test } from "vitest";
import { parseGuardianCard, writeGuardianCard } from "./card.js";

const ELECTION = "0123456789abcdef".repeat(2);
const CARD = { key: "ab".repeat(32), name: "Zoë O'Neil-Ray" };
const LINE = writeGuardianCard(CARD, ELECTION);

test("any name comes back from a line that a shell leaves alone", () => {
  fc.assert(
    fc.property(fc.string({ unit: "binary", maxLength: 99 }), (text) => {
      const card = { ...CARD, name: `a${text.replace(/\p{Cc}/gu, " ")}` };
      const line = writeGuardianCard(card, ELECTION);
      expect(line).toMatch(/^[\w+-]+$/);
      expect(parseGuardianCard(line, ELECTION)).toEqual(card);
    }),
    { seed: 1 },
  );
});

test.for(["\u2028a", "a\u2028b"])("a line separator is no control character, wherever it stands (%#)", (name) => {
  expect(parseGuardianCard(writeGuardianCard({ ...CARD, name }, ELECTION), ELECTION).name).toBe(name);
});

test.for([
  ` ${LINE}\r\n`,
  `“${LINE}”.`,
  `> ${LINE.slice(0, 50)}\n> ${LINE.slice(50)}`,
  `G${LINE.slice(1, 40)}\u200b${LINE.slice(40).toUpperCase()}`,
  LINE.replaceAll("-", "\u2011"),
])("a card survives mail: %j", (text) => {
  expect(parseGuardianCard(text, ELECTION)).toEqual(CARD);
});

test.for([
  ["", "not-a-card"],
  [LINE.repeat(100), "not-a-card"],
  [LINE.slice(0, -1), "card-damaged"],
  [LINE.replace("abab", "abba"), "card-damaged"],
  [LINE.replace("Ray", "Roy"), "card-damaged"],
  [LINE.replace("+c3", "+ff"), "card-damaged"],
  [writeGuardianCard({ ...CARD, name: "two\nlines" }, ELECTION), "card-damaged"],
  [writeGuardianCard(CARD, "f".repeat(32)), "card-of-another-election"],
])("a bad card is refused with its cause (%#)", ([text, code]) => {
  expect(parseGuardianCard(text, ELECTION)).toHaveProperty("problem.code", code);
});
