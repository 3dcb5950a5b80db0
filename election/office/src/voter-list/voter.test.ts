import fc from "fast-check";
import { createTransport } from "nodemailer";
import { expect, test } from "vitest";
import { idKey, readVoter } from "./voter.js";

const refusal = (code, params = {}) => ({ problem: { code, params: expect.objectContaining(params) } });

test("the id defaults to the address, and the weight to 1", () => {
  expect(readVoter({ email: " Ada@Example.org " })).toEqual({
    voter: {
      line: 0,
      id: "Ada@Example.org",
      email: "Ada@Example.org",
      name: "",
      weight: 1,
      group: "",
      language: "",
      extra: {},
    },
  });
});

test.each([
  ['"Example, Ada" <ada@example.org>', "ada@example.org", "Example, Ada"],
  ["ada@example.org (Ada)", "ada@example.org", "Ada"],
  ["ada@example.org <mailto:ada@example.org>", "ada@example.org", ""],
  ["MAILTO:ada+vote@example.org?cc=bo@example.org", "ada+vote@example.org", ""],
  ["'ada@example.org';", "ada@example.org", ""],
  ["o’neil@bücher.example", "o'neil@bücher.example", ""],
])("%s is an address", (text, email, name) => {
  expect(readVoter({ email: text })).toMatchObject({ voter: { email, name } });
});

test.each([
  ...["a@example.org, b@example.org", "a@example.org <b@example.org>", "a@example.org\r\nBcc: b@example.org"].map(
    (text) => [text, "several-emails"],
  ),
  ...[
    "ada",
    "a@example",
    "a b@example.org",
    "a..b@example.org",
    "a@example,org",
    "a@example.org.",
    "all:a@example.org",
    "mailto:a%0Ab@example.org",
  ].map((text) => [text, "not-an-email"]),
])("%j is not", (email, code) => {
  expect(readVoter({ id: "1", email })).toEqual(refusal(code));
});

test("nodemailer takes every accepted address for that one recipient", async () => {
  const transport = createTransport({ jsonTransport: true });
  const noise = fc.string({ maxLength: 3 });
  const emails = fc
    .tuple(noise, noise)
    .map(([before, after]) => readVoter({ email: `${before}a${after}@example.org` }).voter?.email)
    .filter(Boolean);
  await fc.assert(
    fc.asyncProperty(emails, async (to) => {
      expect((await transport.sendMail({ from: "office@example.org", to, text: "" })).envelope.to).toEqual([to]);
    }),
    { numRuns: 300 },
  );
});

test.each([
  ["3", 3],
  ["+3", 3],
  ["３", 3],
  ["1e+05", 1e5],
  ["3,0", 3],
  ["1'000", 1000],
  ["1\u202f000", 1000],
  ["1.000.000", 1e6],
  ["1,000.00", 1000],
])("the weight %s is %d", (text, weight) => {
  expect(readVoter({ id: "1", weight: text })).toMatchObject({ voter: { weight } });
});

test.each([
  ...["1.5", "1,5", "-1", "50%", "1.25E+01", "2²", "0x10", "two", "1.000.00"].map((weight) => [
    { id: "1", weight },
    "bad-weight",
  ]),
  [{ id: "1", weight: "1,000" }, "ambiguous-weight", { large: 1000, small: 1 }],
  [{ id: "1", weight: "2.500" }, "ambiguous-weight", { large: 2500, small: 2.5 }],
  [{ id: "1", weight: "0" }, "zero-weight"],
  [{ id: "1", weight: "10000000001" }, "weight-above-limit"],
  [{ id: "1.23457E+11" }, "rounded-id"],
  [{ id: "#N/A" }, "formula-error"],
  [{ id: "x".repeat(255) }, "field-too-long", { limit: 254 }],
  [{ name: "Ada" }, "no-id-or-email"],
])("%j is refused", (fields, code, params?) => {
  expect(readVoter(fields)).toEqual(refusal(code, params));
});

test("ids clash by case, spaces and invisible characters, and not by leading zeros or accents", () => {
  expect(new Set(["Weiß 1", "WEISS1", "weiss\u00a01\u200d", "ｗeiss1"].map(idKey)).size).toBe(1);
  expect(new Set(["7", "007", "e", "é"].map(idKey)).size).toBe(4);
});
