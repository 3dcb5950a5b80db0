import { expect, test } from "vitest";
import { findProblem } from "./written-names.js";

const options = [
  { id: "zoe", name: { en: "Zoë O’Neil-Smith", ar: "زُوي أونيل" } },
  { id: "ram", name: { en: "राम" } },
];
const problemOf = (name, earlier = []) => findProblem({ options }, name, earlier);

test.each(["zoe oneil smith", "O'Neil-Smith, Zoë", "ZoeONeilSmith", "زوي أونيل"])("%s is a listed option", (name) => {
  expect(problemOf(name)).toEqual({ is: "listed", option: options[0] });
});

test.each(["", "Zoë", "Zoë O’Neil-Smith (junior)", "रमा", "a".repeat(90), "ع".repeat(45), "<b>"])(
  "%j may be written",
  (name) => {
    expect(problemOf(name, ["", "Someone Else"])).toBeUndefined();
  },
);

test.each([
  ["a".repeat(91), 1],
  ["ع".repeat(48), 3],
  [`${"a".repeat(87)}😀😀`, 2],
])("a name past 90 bytes is too long by whole characters", (name, excess) => {
  expect(problemOf(name)).toEqual({ is: "too-long", excess });
});

test("a name that differs from an earlier one only in case and accents is repeated", () => {
  expect(problemOf("JOSE LI", ["", "José Li"])).toEqual({ is: "repeated" });
});
