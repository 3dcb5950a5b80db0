import { renameSync } from "node:fs";
import { dirname, join } from "node:path";
import { beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { ostrakonInProcess } from "../support/command.js";
import { exampleDraft, startMemoryStage } from "../support/election.js";
import { listOf, openOffice } from "../support/office.js";
import { takeAllShortcuts } from "../support/shortcuts.js";

beforeAll(takeAllShortcuts);

const SUGGESTED = /ostrakon (?:election|voters|codes) [a-z-]+.*/g;
/** With two spaces, which must both reach the shell. */
const NAME = "second  try";

test("every suggested command stays in the folder that was named, and a step names its election", async () => {
  const stage = await startMemoryStage("suggestions");
  onTestFinished(() => stage.stop());
  vi.stubGlobal("fetch", stage.fetch);
  const draft = exampleDraft({ trial: true, group: "electionguard3072", guardians: { count: 1, quorum: 1 } });
  const { folder, manifest } = await openOffice(stage, draft, listOf("a"));
  const home = dirname(folder);
  renameSync(folder, join(home, NAME));
  const run = (words, flags = ["--office", NAME], env = {}) =>
    ostrakonInProcess([...words.split(" "), ...flags], env, home);

  for (const words of [
    "election status",
    "codes status",
    "voters add e",
    "voters add e",
    "codes print sheets",
    "voters remove e",
    "voters replace e",
    "election notice Hello",
    "election tally",
    "election close --early",
  ]) {
    const { stdout, stderr } = await run(words);
    const suggested = (stdout + stderr).match(SUGGESTED) ?? [];
    expect(suggested, words).not.toEqual([]);
    for (const command of suggested) expect(command).toMatch(new RegExp(`^ostrakon \\S+ \\S+ --office '${NAME}'`));
    expect(stdout).toContain(`Election: "${manifest.title.en}", in the folder second try`);
  }
  const byVariable = await run("election status", [], { OSTRAKON_OFFICE: NAME });
  expect(byVariable.stdout).toContain(`ostrakon election status --office '${NAME}'`);
  renameSync(join(home, NAME), join(home, "ostrakon-office"));
  expect((await run("election status", [])).stdout).toMatch(/ostrakon election status$/m);
});
