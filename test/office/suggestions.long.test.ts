import { expect, test } from "vitest";
import { join } from "node:path";
import { renameSync } from "node:fs";
import { ostrakon } from "../support/command.js";
import { mortalBox, openSmall } from "../recovery/mishaps.js";

const SUGGESTED = /ostrakon (?:election|voters|codes) [a-z-]+.*/g;

test("every suggested command stays in the folder that was named, and a step names its election", async () => {
  const box = await mortalBox();
  const { folder, manifest } = await openSmall(box);
  renameSync(folder, join(box.folder, "second try"));
  const run = (words, flags = ["--office", "second try"], env = {}) =>
    ostrakon([...words.split(" "), ...flags], env, box.folder);

  for (const words of [
    "election status",
    "codes status",
    "voters add e",
    "voters add e",
    "codes print sheets",
    "election tally",
    "election close --early",
  ]) {
    const { stdout, stderr } = await run(words);
    const suggested = (stdout + stderr).match(SUGGESTED) ?? [];
    expect(suggested, words).not.toEqual([]);
    for (const command of suggested) expect(command).toMatch(/^ostrakon \S+ \S+ --office 'second try'/);
    expect(stdout).toContain(`Election: "${manifest.title.en}", in the folder second try`);
  }
  const byVariable = await run("election status", [], { OSTRAKON_OFFICE: "second try" });
  expect(byVariable.stdout).toContain("ostrakon election tally --office 'second try'");
  renameSync(join(box.folder, "second try"), join(box.folder, "ostrakon-office"));
  expect((await run("election status", [])).stdout).toMatch(/ostrakon election tally$/m);
});
