/** An election with every kind of contest through the officer's commands, and a merge that meets with mishaps. */
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test, vi } from "vitest";
import { cardOf } from "@ostrakon/guardian";
import { BoxClient, httpTransport } from "@ostrakon/transport/http";
import { mortalBox, openSmall, rowsIn, smallDraft, TOKEN } from "../recovery/mishaps.js";
import { ostrakonInProcess, root } from "../support/command.js";
import { ballotOf, contestOf } from "../support/election.js";
import { guardianInMemory, joinElection } from "../support/guardians.js";
import { answering, castWith, problem } from "../support/office.js";
import { takeAllShortcuts } from "../support/shortcuts.js";

beforeAll(takeAllShortcuts);

const UNION = readFileSync(join(root, "examples/student-union.yaml"), "utf8")
  .replace("2027-03-01 09:00", "now")
  .replace("2027-03-05", "2099-03-05")
  .replace("count: 3, quorum: 2", "count: 2, quorum: 2");

const ballotWith = (name) => ({
  president: ["reopen", "ada-example"],
  council: ["di-example", "reopen"],
  campaign: { ranks: [["night-buses"], ["rents", "library-hours"]] },
  charity: { grades: { "food-bank": 2, "night-shelter": 5 } },
  ball: { grades: { boathouse: 3 } },
  welfare: { options: [], names: [name] },
});

test("a student union's election goes from its file to a verified result, which waits for the merge", async () => {
  const box = await mortalBox(undefined, join(root, "client/dist"));
  const stage = { ...box, transport: httpTransport(fetch), fetch };
  const path = (name) => join(box.folder, name);
  const env = { OSTRAKON_OPERATOR_TOKEN: TOKEN, OSTRAKON_PASSWORD: "the backup's password" };
  async function run(line, expected = 0) {
    const { status, stdout, stderr } = await ostrakonInProcess(line.split(" "), env, box.folder);
    expect(status, `${line}\n${stdout}\n${stderr}`).toBe(expected);
    return line.includes("--json") ? JSON.parse(stdout) : stdout + stderr;
  }
  const names = ["Zoë Sample", "sample, zoe", "=1+1", "ida example", "ZOE SAMPLE"];
  writeFileSync(path("union.yaml"), UNION);
  writeFileSync(path("voters.csv"), `id\n${names.map((_, i) => `v${i}`).join("\n")}`);

  const { links } = await run(`election create union.yaml --box ${box.url} --json`);
  const guardians = [];
  for (const name of ["Ann", "Bo"])
    guardians.push(guardianInMemory(stage, await joinElection(stage, { link: links.guardian }, name)));
  const attend = async (...order) => {
    for (const i of order) await guardians[i].attend();
  };
  await run(`election appoint ${guardians.map(({ identity }) => cardOf(identity)).join(" ")}`);
  await attend(0, 1, 0, 1, 0);
  await run("voters import voters.csv");
  await run("election open");
  await run("election backup office.backup");
  await run("codes export codes.csv");
  for (const [i, { link }] of rowsIn(path("codes.csv")).entries())
    expect(await castWith(box, link, ballotWith(names[i]))).toMatchObject({ accepted: true });
  expect(await run("election merge --as-written", 2)).toContain("There is nothing to merge");

  expect(await run("election close --early")).toContain("they come once more to open those");
  await attend(0, 1, 0);
  expect((await run("election status --json")).next).toEqual([
    { kind: "await-guardians", task: "open-names", names: ["Bo"] },
  ]);
  await attend(1);
  expect(await run("election status")).toMatch(/waits for you[^]*Next: .*ostrakon election write-ins/);
  expect(await run("election export record")).toContain("Next: merge the write-ins");
  expect(await run("election finish --abandon", 2)).toContain("Nothing was erased");

  rmSync(path("ostrakon-office"), { recursive: true });
  expect(await run("election restore office.backup --json")).toMatchObject({ state: "awaiting-merge" });
  expect(await run("election write-ins names.csv")).toContain('Suggested: count it as "Zoë Sample"');
  writeFileSync(path("names.csv"), readFileSync(path("names.csv"), "utf8").replace("'=1+1,1,", "'=1+1,1,void"));
  expect(await answering("no", ["election", "merge", "names.csv"], env, box.folder)).toMatchObject({
    status: 2,
    stdout: expect.stringMatching(/3 votes for "Zoë Sample"[^]*Void: "=1\+1"/),
  });
  expect(await run("election merge names.csv")).toContain("Signed 1 merge");
  expect(await run("election merge names.csv --json")).toMatchObject({ merged: [], state: "counted" });
  expect((await run("election merge --as-written --json", 2)).error.code).toBe("merged-otherwise");
  expect(await run("election write-ins --json")).toMatchObject({ contests: [] });

  await run("election export record");
  await run("election finish");
  const { outcomes, details, lot } = await run("verify record --json");
  expect(
    Object.values(outcomes)
      .map(({ elected }) => elected.join())
      .sort(),
  ).toEqual(
    ["reopen", "di-example,reopen,reopen", "night-buses", "night-shelter", "boathouse", "write-in:Zoë Sample"].sort(),
  );
  expect(await run("election status --json")).toMatchObject({ outcomes, details, lot });
});

test("a merge goes on after an interruption, and after the box has lost it", async () => {
  const box = await mortalBox();
  const contests = ["p", "q"].map((id) => ({ ...contestOf(id, 1, 0, 1), writeIns: 1 }));
  const election = await openSmall(box, ["a"], smallDraft({ group: "ristretto255", ...ballotOf(...contests) }));
  const { office } = election;
  const written = { options: [], names: ["Zoe"] };
  await castWith(box, (await election.links()).a, { p: written, q: written });
  await office.close({ early: true });
  await election.attend();
  const backup = await box.backUp();

  // The box takes the first merge, and its answer is lost.
  const { send } = BoxClient.prototype;
  vi.spyOn(BoxClient.prototype, "send").mockImplementationOnce(async function (...message) {
    await send.apply(this, message);
    throw new Error("Interrupted.");
  });
  const rulings = [{ contest: "p", text: "Zoe", countAs: { option: "p0" } }];
  await expect(office.mergeWriteIns({ rulings })).rejects.toThrow("Interrupted");
  expect((await office.listWriteIns()).contests).toMatchObject([{ contest: "q" }]);
  const { merged, outcomes } = await office.mergeWriteIns({ rulings });
  expect(merged).toMatchObject([{ contest: "q" }]);
  expect(outcomes).toMatchObject({ p: { elected: ["p0"] }, q: { elected: ["write-in:Zoe"] } });

  await box.replaceDisk(backup);
  await expect(office.mergeWriteIns("as-written")).rejects.toMatchObject(problem("entries-lost"));
  await box.replaceDisk(backup, "--record", election.record);
  expect(await office.overview()).toMatchObject({ state: "counted", outcomes });
});
