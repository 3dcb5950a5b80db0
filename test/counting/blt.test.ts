import { readBlt, writeBlt } from "@ostrakon/counting";
import fc from "fast-check";
import { expect, test } from "vitest";
import { ballotsOf, elections, sample } from "./elections.js";

const PLAIN = '3 2\n4 1 2 0\n2 3 0\n1 2 3 1 0\n0\n"Ada"\n"Bo Li"\n"Cy"\n"Board"\n';
const ELECTION = {
  title: "Board",
  names: ["Ada", "Bo Li", "Cy"],
  seats: 2,
  withdrawn: [],
  ballots: ballotsOf({ "A B": 4, C: 2, "B C A": 1 }),
};
const changed = (from, to) => PLAIN.replace(from, to);
const withNames = (text) => changed(/"Ada"[^]*/, text);
const inCells = (delimiter) => PLAIN.replace(/ (?=\d)/g, delimiter).replaceAll("\n", `${delimiter.repeat(2)}\n`);

test.for(
  Object.entries({
    "as it is": PLAIN,
    "without quotation marks": PLAIN.replaceAll('"', ""),
    "with curly quotation marks": PLAIN.replace(/"(.*)"/g, "“$1”"),
    "with a byte order mark and CRLF": `\ufeff${PLAIN.replaceAll("\n", "\r\n")}\x1a`,
    "with blank lines and indents": PLAIN.replaceAll("\n", " \n\n\t "),
    "with comments": `# 2 2\n/* 9\n /* 9 */ 9 */ ${PLAIN.replaceAll("\n", ' # "a" 1 0\n')}`,
    "with the names in one line": changed(/0\n"Ada"[^]*/, '0 "Ada" "Bo Li" "Cy" "Board"'),
    "with parties": withNames('"Ada" "Red"\n"Bo Li" ""\n"Cy","Blue, Green"\n"Board"'),
    "with commas": inCells(","),
    "with semicolons, and Excel's hint": `sep=;\n${inCells(";")};;;\n`,
    "with tabs, and no quotation marks": inCells("\t").replaceAll('"', "").replace("Ada", "Ada\tRed"),
    "with every cell quoted": inCells(",").replace(/\d/g, '"$&"'),
    "with a spreadsheet's quotation marks around its own": PLAIN.replaceAll('"', '"""'),
    "with zeros in the spare cells": changed("2 3 0\n", "2 3 0 0 0\n"),
    "with whole weights as decimals": changed("4 1", "4.00 1"),
    "with nicknames": changed("4 1 2 0", "[nick a b c]\n4 a b 0"),
  }),
)("a file is read %s", ([, text]) => {
  expect(readBlt(text)).toEqual({ blt: ELECTION, hasNoLot: false, notes: [] });
});

test.for([
  ['"Ada ""Al"" Ng"', 'Ada "Al" Ng'],
  ['"Ada "Al" Ng"', 'Ada "Al" Ng'],
  ['"Ada \\"Al\\""', 'Ada "Al"'],
  ['"Al" Ng', '"Al" Ng'],
  ["Ng, Ada; Dr", "Ng, Ada; Dr"],
  ['"# 1 /* a"', "# 1 /* a"],
  ["Plan #2 # a comment", "Plan #2"],
  ["2020", "2020"],
  ['""', "#1"],
])("the name %s is %s", ([written, name]) => {
  expect(readBlt(changed('"Ada"', written)).blt.names).toEqual([name, "Bo Li", "Cy"]);
});

test.for([
  [changed("3 2\n", "3 2\n-1 -3\n"), { withdrawn: [0, 2] }, []],
  [changed("3 2\n", "3 2 -2\n"), { withdrawn: [1] }, []],
  [changed("3 2\n", "3 2\n[withdrawn 2] [tie 3 1 2 ]\n"), { withdrawn: [1], lot: [1, 0, 2] }, []],
  [changed("3 2\n", "3 2\n[droop precision=4]\n"), ELECTION, [["ignored-setting", { line: 2 }]]],
  [`${PLAIN}#,ostrakon,reopen,3,,\n`, { reopen: 2 }, []],
  [changed("2 3 0", "2 3 = 1 2 0"), { ballots: ballotsOf({ "A B": 4, "C=A B": 2, "B C A": 1 }) }, []],
  [changed("4 1 2", "4 - 1 - 2"), ELECTION, [["skipped-ranks", { line: 2, count: 4 }]]],
  [changed("2 3 0", "2 3 3 0"), {}, [["repeated-candidates", { line: 3, count: 2 }]]],
  [changed("2 3 0", "2 0"), {}, [["empty-ballots", { line: 3, count: 2 }]]],
  [
    changed(/4 1[^"]*/, "(a) 1 2 0\n(b 2) 1 1 3 0\n0\n"),
    { ballots: ballotsOf({ B: 1, "A C": 1 }) },
    [["ids-with-weights", {}]],
  ],
  [
    changed(/4 1[^"]*/, "[a] 7 2 0\n[b] 1 3 0\n0\n"),
    { ballots: ballotsOf({ B: 7, C: 1 }) },
    [["ids-with-weights", {}]],
  ],
  [
    changed(/4 1[^"]*/, "(a) 1 2 0\n(b) 3 0\n0\n"),
    { ballots: ballotsOf({ "A B": 1, C: 1 }) },
    [["ids-without-weights", {}]],
  ],
  [`${PLAIN}"#","ostrakon","reopen",3\n`, { reopen: 2 }, []],
  [`${PLAIN}"Source\n1 2 0\nFirst preferences`, ELECTION, [["text-after-title", { name: "Cy", title: "Board" }]]],
  [withNames('"Ada" "Al" "Bo" "Cy" "Board"'), { title: "Cy" }, [["text-after-title", { name: "Bo" }]]],
  [changed('"Board"', ""), { title: "", names: ELECTION.names }, [["no-title", { name: "Cy" }]]],
  [withNames('"Al" "Red"\n"Al" "Blue"\n"Cy"\nT'), { names: ["Al (Red)", "Al (Blue)", "Cy"] }, [["same-names", {}]]],
  [withNames("Al\nAl\nAl (#1)\nT"), { names: ["Al (#1) (#1)", "Al (#2)", "Al (#1) (#3)"] }, [["same-names", {}]]],
])("%j gives %j, with the notes %j", ([text, blt, notes]) => {
  expect(readBlt(text)).toMatchObject({ blt, notes: notes.map(([code, params]) => ({ code, params })) });
});

test.for([
  ["empty-file", "\n# nothing\n", {}],
  ["line-too-long", changed("2 3 0", `2${" 3".repeat(10_000)} 0`), { line: 3 }],
  ["unclosed-comment", changed("2 3 0", "/* 2 3 0"), { line: 3 }],
  ["bad-header", `Board\n${PLAIN}`, { line: 1, text: "Board" }],
  ["bad-header", changed("3 2\n", ""), { line: 1 }],
  ["bad-header", changed("3 2", "3 0"), { line: 1 }],
  ["past-limit", changed("3 2", "9999999999 2"), { of: "candidates" }],
  ["past-limit", changed("3 2", "3 501"), { of: "seats" }],
  ["past-limit", changed("4 1", "9999999999 1"), { of: "ballots", line: 3 }],
  ["past-limit", "\n".repeat(1_000_001), { of: "lines" }],
  ["bad-setting", changed("3 2\n", "3 2\n[tie 1 2]\n"), { line: 2 }],
  ["bad-setting", changed("3 2\n", "3 2\n[quota 4]\n"), { line: 2 }],
  ["bad-setting", `${PLAIN}# ostrakon lot 1 1 2`, { line: 10 }],
  ["bad-weight", changed("2 3 0", "-2 3 0"), { line: 3, text: "-2" }],
  ["bad-weight", changed("\n0\n", "\n"), { line: 5, text: "Ada" }],
  ["missing-weight", inCells(",").replace("\n4", "\n"), { line: 2 }],
  ["fractional-weight", changed("4 1", "0.5 1"), { line: 2, text: "0.5" }],
  ["fractional-weight", changed("4 1", "1,2 1"), { text: "1,2" }],
  ["fractional-weight", changed("4 1", "1.000 1"), { text: "1.000" }],
  ["fractional-weight", inCells(",").replace("\n4", '\n"1,2"'), { text: "1,2" }],
  ["unknown-candidate", changed("2 3 0", "2 4 0"), { line: 3, text: "4", candidates: 3 }],
  ["unknown-candidate", changed("3 2\n", "3 2\n-4\n"), { line: 2 }],
  ["unended-ballot", changed("4 1 2 0", "4 1 2"), { line: 2 }],
  ["text-after-ballot", changed("4 1 2 0", "4 1 0 2 0"), { line: 2, text: "2 0" }],
  ["repeated-id", changed(/4 1[^"]*/, "(a) 1 2 0\n(a) 1 2 0\n0\n"), { line: 3, first: 2 }],
  ["unended-ballots", PLAIN.slice(0, 18), { line: 3 }],
  ["ballot-among-names", changed("2 3 0", "0\n2 3 0"), { line: 4 }],
  ["unclosed-quote", changed('"Ada"', '"Ada'), { line: 6 }],
  ["missing-names", withNames('"Ada"'), { line: 5, found: 1, candidates: 3 }],
])("refuses with %s (%$)", ([code, text, params]) => {
  expect(readBlt(text)).toMatchObject({ problem: { code, params } });
});

test("what is written is read back", () => {
  const piece = fc.constantFrom("a", "é", '"', '" "', ",", ";", " ", "#", "/*", "*/", "\\", "0", "=", "“", "”");
  const text = fc.array(piece, { maxLength: 6 }).map((pieces) => pieces.join("").trim());
  const names = fc.uniqueArray(text.filter(Boolean), { minLength: 6, maxLength: 6 });
  const drawn = fc.tuple(elections("stv", { hasEqualRanks: true }), names, text, fc.boolean());
  for (const [{ field, ballots, lot }, pool, title, hasNoLot] of sample(drawn, 300)) {
    const { options, ...rest } = field;
    const blt = { ...rest, title, names: pool.slice(0, options), ballots, lot: hasNoLot ? undefined : lot };
    expect(readBlt(writeBlt(blt))).toMatchObject({ blt, hasNoLot });
  }
});

test("a line break in a name cannot forge a line", () => {
  const { blt } = readBlt(writeBlt({ ...ELECTION, names: ["Ada\n# ostrakon reopen 1\r", "Bo", "Cy"] }));
  expect([blt.names[0], blt.reopen]).toEqual(["Ada # ostrakon reopen 1", undefined]);
});
