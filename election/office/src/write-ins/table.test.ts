import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { isWrittenName, tidyName } from "@ostrakon/protocol";
import { bodyOf, planMerge } from "./rulings.js";
import { findLookAlikes, suggestRulings } from "./suggestions.js";
import { readMergeTable, writeMergeTable } from "./table.js";

const OPTIONS = [
  { id: "ida", name: { en: "Ida Example" } },
  { id: "blank", name: { en: "Blank vote" }, blank: true },
];
const listOf = (texts, max = 1, options = OPTIONS) => ({
  contest: { id: "007", choose: { min: 1, max }, options },
  spellings: texts.map((text) => ({ text, votes: 1 })),
});

async function mergeOf(list, text) {
  const { rulings } = await readMergeTable(Buffer.from(text), [list]);
  return bodyOf(planMerge(list, rulings));
}

describe("the suggestions", () => {
  const suggest = (...list) =>
    suggestRulings(listOf(...list)).map(({ suggestion, note }) => suggestion ?? note?.code ?? "alone");

  test("join what differs only in form, under the spelling that looks most like a name", () => {
    const zoe = { name: "Zoë Sample" };
    expect(suggest(["ZOE SAMPLE", "Zoë Sample", "Sample, Zoe", "zoesample"])).toEqual([zoe, "alone", zoe, zoe]);
  });

  test("only point out a near miss, or a part of a name", () => {
    const texts = ["Mario Rossi", "Maria Rossi", "Rossi", "Ida Exampel"];
    expect(suggest(texts)).toEqual(["alone", "similar-name", "similar-name", "similar-name"]);
  });

  test("put the note of a near miss on the name with fewer votes in all its spellings", () => {
    const [slip, name] = suggest(["Zoe Sampel", "Zoë Sample", "zoe sample"]);
    expect([slip, name]).toEqual(["similar-name", "alone"]);
  });

  test("join nothing whose marks or signs are all that tells it apart", () => {
    const texts = ["1-2", "12", "2-1", "?", "!", "राम", "रमा", "かと", "かど"];
    expect(suggest(texts)).toEqual(texts.map(() => "alone"));
  });

  test("give a listed name to its option, unless a voter could have marked that too, or two have it", () => {
    expect(suggest(["example ida"])).toEqual([{ option: "ida" }]);
    expect(suggest(["example ida"], 2)).toEqual([{ void: true }]);
    expect(suggest(["example ida"], 1, [OPTIONS[0], { ...OPTIONS[0], id: "2" }])).toEqual(["name-of-several-options"]);
  });

  test("warn of a merge that leaves one person's votes apart", () => {
    const list = listOf(["Zoe", "zoë", "ida example", "Bo"]);
    expect(findLookAlikes(list.contest, planMerge(list, []))).toMatchObject([
      { code: "counted-apart", params: { name: "zoë", other: "Zoe" } },
      { code: "counted-apart", params: { name: "ida example", isListed: true } },
    ]);
  });
});

describe("the table", () => {
  test("has no cell that a spreadsheet would change", () => {
    const texts = ["=1+1", "007", "1-2", "@a", "March 3", "TRUE", "void", "'t Hart"];
    expect(writeMergeTable([listOf(texts)]).slice(1)).toEqual(texts.map((text) => `'007,'${text},1,,\r\n`));
  });

  test("gives the suggestions back if it is not edited, whatever was written", async () => {
    const pieces = [..."=+-@'\",;|`\\ 07eE\u0301\u00a0é", "void", "Void", "ida", "Ida Example", "a@b.org", "count as"];
    const name = fc.string({ unit: fc.constantFrom(...pieces), minLength: 1, maxLength: 4 }).map(tidyName);
    const check = fc.asyncProperty(fc.uniqueArray(name.filter(isWrittenName), { minLength: 1 }), async (texts) => {
      const list = listOf(texts);
      const rulings = suggestRulings(list).flatMap(({ text, suggestion: countAs }) =>
        countAs ? { contest: "007", text, countAs } : [],
      );
      expect(await mergeOf(list, writeMergeTable([list]).join(""))).toEqual(bodyOf(planMerge(list, rulings)));
    });
    await fc.assert(check, { seed: 1, numRuns: 150 });
  });

  const list = listOf(["Zoe", "zo", "=1+1", "Ida", "void"]);
  const tableOf = (cells, texts = list.spellings.map(({ text }) => text)) =>
    ["Names", "Count As;Written;Contest", ...texts.map((text, i) => `${cells[i] ?? ""};'${text};007`)].join("\r\n");

  test("is read in any order of columns, and follows a name that is changed in turn", async () => {
    expect(await mergeOf(list, tableOf(["Zoë Sample", "Zoe", "VOID", "ida example"]))).toEqual({
      contest: "007",
      candidates: [{ name: "Zoë Sample", spellings: ["Zoe", "zo"] }],
      options: [{ option: "ida", spellings: ["Ida"] }],
      void: ["=1+1"],
    });
  });

  test.for([
    ["rulings-in-circle", tableOf(["zo", "Zoe"])],
    ["bad-candidate-name", tableOf(["x".repeat(91)])],
    ["rows-missing", tableOf([], ["Zoe"])],
    ["row-repeated", tableOf([], ["Zoe", "Zoe"])],
    ["row-not-listed", tableOf([], ["Zo?"])],
    ["row-of-other-contest", tableOf([]).replace("007", "7")],
    ["not-a-merge-table", "id,email\n1,a@example.org"],
    ["option-takes-no-names", tableOf(["ida"]), 2],
  ])("is refused with %s", async ([code, text, max = 1]) => {
    const contest = { ...list.contest, choose: { min: 1, max } };
    await expect(mergeOf({ ...list, contest }, text)).rejects.toMatchObject({ problem: { code } });
  });
});
