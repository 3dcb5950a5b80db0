import { readdirSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { ostrakonInProcess, scratchFolder } from "../support/command.js";

function emptyFolder() {
  const { path, remove } = scratchFolder();
  onTestFinished(remove);
  return path;
}

test.for([
  ["codes export -"],
  ["codes print -"],
  ["election new -"],
  ["election export -"],
  ["election backup -"],
  ["election restore backup --office -"],
  ["election restore backup", { OSTRAKON_OFFICE: "-" }],
  ["box backup -"],
  ["box restore backup --data -"],
  ["code-service restore backup --data=-"],
  ["guardian join link --name Ada --key -"],
  ["guardian password -"],
  ["rehearse election.yaml --ballots 1 --out -"],
  ["verify record --csv -"],
])("%s is refused before it does anything", async ([line, env]) => {
  const folder = emptyFolder();
  expect(await ostrakonInProcess(line.split(" "), env, folder)).toEqual({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining('"-" would mean standard input or output'),
  });
  expect(readdirSync(folder)).toEqual([]);
});

test("./- names a file", async () => {
  const folder = emptyFolder();
  expect(await ostrakonInProcess(["election", "new", "./-"], {}, folder)).toMatchObject({ status: 0 });
  expect(readdirSync(folder)).toEqual(["-"]);
});
