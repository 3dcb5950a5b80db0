import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { ostrakon, ostrakonInProcess, root, scratchFolder } from "../support/command.js";

const folder = scratchFolder();
afterAll(folder.remove);

const meeting = readFileSync(join(root, "examples/association-meeting.yaml"), "utf8");

function saved(name, text) {
  const file = join(folder.path, `${name}.yaml`);
  writeFileSync(file, text);
  return file;
}

test("a new file is in the machine's zone, passes the check, and is never written over", async () => {
  const file = join(folder.path, "new.yaml");
  const made = await ostrakon(["election", "new", file, "--scheme", "mixed", "--json"], { TZ: "Asia/Tokyo" });
  expect([made.status, JSON.parse(made.stdout)]).toEqual([0, { file, scheme: "mixed" }]);
  const again = await ostrakonInProcess(["election", "new", file]);
  expect(again).toMatchObject({ status: 2, stderr: expect.stringContaining("exists already") });
  const { status, stdout } = await ostrakonInProcess(["election", "check", file, "--json"]);
  expect([status, JSON.parse(stdout)]).toMatchObject([
    0,
    { valid: true, warnings: [], election: { timezone: "Asia/Tokyo", scheme: "mixed" } },
  ]);
});

test("the check says the election back in words", async () => {
  const file = saved("words", `${meeting.replace("Ada Example", '{ id: ada, name: "Ada\\e[2J" }')}guardians: 2 of 2`);
  const { status, stdout } = await ostrakonInProcess(["election", "check", file, "--voters", "0"]);
  expect(status).toBe(0);
  for (const words of [
    "Monday, 8 March 2027 at 17:00 (Europe/Zurich, GMT+1)",
    "7 days and 8 hours",
    "if yes has at least 2/3 of the ballots that are not blank, by weight",
    'exactly 2 of 3 options, or "Abstain" alone',
    "a turnout of at least 25% of all eligible voters",
    "Voter group guests (Guests) votes on venue",
    "Warning: All 2 guardians",
    "Ada\\u001b[2J",
    "ostrakon election preview",
  ])
    expect(stdout).toContain(words);
});

test("the check says how rankings, scores and write-ins are cast, counted and published", async () => {
  const union = readFileSync(join(root, "examples/student-union.yaml"), "utf8");
  const file = saved("union", `${union.replaceAll("2027-", "2099-")}languages: [en, de]`);
  const { stdout } = await ostrakonInProcess(["election", "check", file, "--voters", "0"]);
  for (const words of [
    "A voter ranks 2 to 6 of 6 options, and may leave it empty",
    "The 3 seats are filled by single transferable vote",
    '"Re-open nominations" can win one seat or several',
    '"Excellent" is the best, and an option without a grade gets "Reject"',
    "A tie is reported, since a contest with write-ins cannot have a lot",
    'Warning: Every ranking in "president" and "council" will be published',
    // Neither people's names nor numbers need a translation.
    'no text in de for "title", "president > title" and "council > title" (and 4 more)',
  ])
    expect(stdout).toContain(words);
});

test("the new file's commented contests are right", async () => {
  const file = join(folder.path, "kinds.yaml");
  await ostrakonInProcess(["election", "new", file]);
  writeFileSync(file, readFileSync(file, "utf8").replace(/^ {2}# (?=- id| {2}\w)/gm, "  "));
  const { election } = JSON.parse((await ostrakonInProcess(["election", "check", file, "--json"])).stdout);
  expect(election.contests.slice(3)).toMatchObject([{ method: "stv" }, { method: "total" }, { writeIns: 1 }]);
});

test.for([
  ["now", "As soon as you open the election", {}],
  ["on cue", "On cue: once the election is open, and you run ostrakon election start", { onCue: true }],
])("opens: %s is said back, with the rules of secrecy, and JSON has no placeholder", async ([opens, words, more]) => {
  const text = meeting.replace("2027-03-01 09:00", opens).replace("2027-03-08", "2099-03-08");
  const file = saved("cue", text.replace("weighted-totals: always", "minimum-ballots: 5"));
  const { stdout } = await ostrakonInProcess(["election", "check", file, "--voters", "0"]);
  for (const said of [words, "fewer than 5 ballots is never decrypted", "only if no weight stands out"])
    expect(stdout).toContain(said);
  expect(stdout).not.toContain("has passed");
  const { election } = JSON.parse((await ostrakonInProcess(["election", "check", file, "--json"])).stdout);
  expect(election).toMatchObject({ minimumBallots: 5, weightedTotals: "covered", ...more });
  for (const key of ["team", "keys", "id"]) expect(election).not.toHaveProperty(key);
});

test("JSON has each warning in words and as a code, and an estimate if the voters are counted", async () => {
  const file = saved("estimate", `${meeting.replaceAll("2027-", "2099-")}guardians: 2 of 2`);
  const check = async (voters) =>
    JSON.parse((await ostrakonInProcess(["election", "check", file, "--json", "--voters", voters])).stdout);
  expect(await check("0")).not.toHaveProperty("estimate");
  const { warnings, warningCodes, estimate } = await check("500");
  expect(warnings).toEqual([expect.stringContaining("All 2 guardians"), expect.stringContaining("weighted-totals")]);
  expect(warningCodes).toEqual([
    { code: "all-guardians-needed", params: { count: 2 } },
    { code: "totals-may-show-votes", params: {} },
  ]);
  expect(estimate).toEqual({
    voters: 500,
    recordBytes: expect.toSatisfy(Number.isSafeInteger),
    verifySeconds: expect.toSatisfy(Number.isFinite),
    guardianSeconds: expect.toSatisfy((seconds) => seconds >= estimate.verifySeconds),
    threads: expect.any(Number),
  });
});

test("a mistake fails the check with its line, and a missing file is unusable", async () => {
  const file = saved("typo", meeting.replace("majority: 2/3", "mayority: 2/3"));
  const message = "contests > #1 > mayority: There is no such setting. Did you mean majority?";
  expect(await ostrakonInProcess(["election", "check", file])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining(`typo.yaml:18: ${message}`),
  });
  const { status, stdout } = await ostrakonInProcess(["election", "check", file, "--json"]);
  expect([status, JSON.parse(stdout)]).toMatchObject([
    1,
    {
      valid: false,
      problems: [
        {
          line: 18,
          message,
          path: ["contests", 0, "mayority"],
          code: "misspelt-setting",
          params: { meant: "majority" },
        },
      ],
    },
  ]);
  expect(await ostrakonInProcess(["election", "check", `${file}.gone`])).toMatchObject({ status: 2, stdout: "" });
});
