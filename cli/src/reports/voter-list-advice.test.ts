import { expect, test } from "vitest";
import { readVoterList } from "@ostrakon/office";
import { describeListProblem } from "./voter-list-advice.js";

async function wordsAbout(file) {
  const list = await readVoterList(Buffer.from(file, "latin1")).catch(({ problem }) => ({ problems: [problem] }));
  return [...list.problems, ...(list.notes ?? [])].map(describeListProblem).join("\n");
}

test.for([
  ["a@example.org,5", "Column 2 could also be the weight. If so, add --column weight=2."],
  ["Ada,a@example.org", "Column 1 could also be the name. If so, add --column name=1."],
  ["id,Email,Work email\n1,a@example.org,b@example.org", '"Work email" (column 3). If so, add --column email=3.'],
  ["Ada E,unknown\nBo E,b@example.org", "If it is a voter, add --header 0."],
  ["9,c@example.org\nid,email\n1,a@example.org", "header in line 2. Move it. Or skip it with --header 2"],
  ["id,name\n1,Jürgen Müller", 'windows-1252, which gives "Jürgen Müller". If that is wrong'],
  ["i\0d\0", "--encoding utf-16le"],
  ["Name,Town\nAda E,X", 'The columns are "Name" and "Town". Name one, as in --column id=1.'],
  ["id\n1\n2\n3\n4\n5\n6\n7\n8\n9\n10", "codes printed: lines 2, 3, 4, 5, 6, 7, 8 and 9 (and 2 more)."],
  ['[{"login":"a"},7]', 'Expected an object like {"address": "ada@example.org"}'],
])("the words about a list say what to do (%#)", async ([file, words]) => {
  expect(await wordsAbout(file)).toContain(words);
});

test("a list without weights is told both ways out", () => {
  expect(describeListProblem({ code: "missing-column", params: { role: "weight" } })).toBe(
    "The election has weights, but no column gives them. Name one with --column weight=COLUMN. If every voter counts 1, add --column weight=none",
  );
});
