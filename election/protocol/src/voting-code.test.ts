import { expect, test } from "vitest";
import { seededRandom } from "../../../test/support/seeded.js";
import { credentialOf, newVotingCode, readVotingCode } from "./voting-code.js";

const random = seededRandom("codes");
const codes = Array.from({ length: 20 }, () => newVotingCode(random));

test("a code is read through case, spaces, dashes and look-alikes", () => {
  for (const code of codes) {
    expect(code).toMatch(/^([0-9A-Z]{5}-){4}[0-9A-Z]{5}$/);
    const typings = [
      ` ${code.toLowerCase()}\n`,
      code.replaceAll("-", ""),
      code.replaceAll("-", "\u00a0\u2013\u200b"),
      code.replaceAll("0", "o").replaceAll("1", "l").replaceAll("V", "U"),
      code.replace(/\w/g, (letter) => String.fromCharCode(letter.charCodeAt(0) + 0xfee0)),
    ];
    for (const typed of typings) expect(readVotingCode(typed)).toEqual({ code });
  }
});

test("any one wrong character, and any swap of two, is noticed", () => {
  const characters = [...codes[0].replaceAll("-", "")];
  const slips = characters.flatMap((own, i) => [
    ...[..."0123456789ABCDEFGHJKMNPQRSTVWXYZ"].map((other) => characters.with(i, other)),
    ...characters.map((other, j) => characters.with(i, other).with(j, own)),
  ]);
  for (const slip of slips.map((each) => each.join("")).filter((each) => each !== characters.join(""))) {
    expect(readVotingCode(slip)).toEqual({ problem: "mistyped" });
  }
  expect(readVotingCode(codes[0].slice(1))).toEqual({ problem: "wrong-length" });
  expect(readVotingCode(`${codes[0].slice(1)}?`)).toEqual({ problem: "wrong-character" });
});

test("one code gives unrelated keys in two elections", () => {
  expect(credentialOf("a", codes[0])).toEqual(credentialOf("a", codes[0]));
  expect(credentialOf("a", codes[0]).public).not.toBe(credentialOf("b", codes[0]).public);
});
