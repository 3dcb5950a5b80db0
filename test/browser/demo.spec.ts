import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { createEngine } from "@ostrakon/crypto-lib/engine";
import { checkElection } from "@ostrakon/protocol";
import { httpTransport } from "@ostrakon/transport/http";
import { expectAccessible } from "../support/axe.js";
import { cast, choose, codesOnScreen, readSheet, signIn, submit } from "../support/booth.js";
import { metric, ostrakonServer, scratchFolder } from "../support/command.js";
import { seededRandom } from "../support/seeded.js";
import { sealed } from "../support/voters.js";

test.describe.configure({ mode: "serial" });

let demo, small, large, town, servers, page, recordFolder;
test.beforeAll(async ({ browser }) => {
  demo = await ostrakonServer(["demo"], { count: 2 });
  [small, large, town] = await (await fetch(`${demo.url}/api/demo`)).json();
  servers = large.manifest.expServers;
  page = await browser.newPage();
});
// A link that differs only in its fragment would not load the booth afresh.
test.beforeEach(() => page.goto("about:blank"));
test.afterAll(() => Promise.all([demo.stop(), page.close()]));

/** The powers that each exp-server has computed. */
const work = () => Promise.all(servers.map((url) => metric(url, "ostrakon_modexps_total")));
const cardOf = (name) => page.getByRole("region", { name });

async function expectRows(card, rows) {
  for (const row of rows)
    await expect(card.getByRole("row", { name: new RegExp(`^${row.replace(/[()]/g, "\\$&")}`) })).toBeVisible();
}

test("a vote made on the device, from the printed link", async () => {
  const complaints = [];
  page.on("console", (message) => complaints.push(message.text())).on("pageerror", (error) => complaints.push(error));
  await signIn(page, demo.lines[1]);
  await choose(page, ["Yes"], ["Ada Example", "Bo Example"]);
  const facts = await cast(page);
  expect(facts).toMatchObject({ Where: "All on this device", Exponentiations: "52" });
  expect(small.manifest).toMatchObject({ group: "ristretto255", expServers: [] });
  expect(Number(facts["Kernel workers"])).toBeGreaterThan(0);
  expect(await work()).toEqual([0, 0]);
  expect(page.url()).not.toContain("code=");
  expect(complaints).toEqual([]);
});

test("a vote on another kernel", async () => {
  await signIn(page, small.voters[1].link, { kernel: "bigint" });
  await choose(page, ["No"], ["Ada Example"]);
  expect(await cast(page)).toMatchObject({ Kernel: "bigint" });
});

test("a typed code, an overvote prevented, and a change after the review", async () => {
  const { code } = small.voters[2];
  await page.goto(small.booth);
  await page.getByLabel("Voting code").fill(code.replace(/^./, (first) => (first === "A" ? "B" : "A")));
  await submit(page);
  await expect(page.getByRole("alert")).toContainText("typing mistake");
  await expect(page.getByRole("alert")).toBeFocused();
  await page.getByLabel("Voting code").fill(code.toLowerCase().replaceAll("-", " "));
  await submit(page);
  await choose(page, ["Yes"], ["Bo Example", "Cy Example"]);
  const first = await page.locator("code").innerText();

  await page.goBack();
  await page.getByLabel("Eli Example").click();
  await expect(page.getByRole("alert")).toContainText("at most 2");
  await expect(page.getByLabel("Eli Example")).not.toBeChecked();
  await page.getByLabel("Bo Example").uncheck();
  await submit(page);
  await expect(page.locator("code")).not.toHaveText(first);
  const tracker = await page.locator("code").innerText();
  expect((await cast(page))["Ballot tracker"]).toBe(tracker);
});

test("a second vote says that it replaces the first", async () => {
  await signIn(page, small.voters[1].link);
  await expect(page.getByText("it replaces the earlier one")).toBeVisible();
  await choose(page, [], ["Ada Example"]);
  await cast(page);
});

test("the 250-candidate ballot, split", async () => {
  const before = await work();
  await signIn(page, large.voters[0].link, { where: "always" });
  await page.getByLabel("Search the list").fill("juniper");
  await choose(page, ["Candidate 250", "Candidate 230"]);
  expect(await cast(page)).toMatchObject({
    Where: "1522 split across 2 exp-servers, and checked here",
    Kernel: "wasm-fma",
    Exponentiations: "1522",
  });
  expect(await work()).toEqual(before.map((count) => count + 1522));
});

test("the paper's test election, with the codes held against the sheet", async () => {
  const sheet = await readSheet(page, `${demo.url}/${town.voters[0].sheet}`);
  await expectAccessible(page, ["light"]);
  const [party, executive, otherParty, council] = town.manifest.contests.map(({ options }) =>
    options.map(({ name }) => name.en),
  );
  const chosen = [[party[1]], executive.slice(2, 7), [otherParty[3]], council.slice(-41)];
  const before = await work();
  await signIn(page, town.voters[0].link, { where: "always" });
  await choose(page, ...chosen);
  await submit(page);
  expect(await codesOnScreen(page)).toEqual(
    chosen.map((names, i) => names.map((name) => [name, sheet.codes[i][name]])),
  );
  await page.getByLabel("Confirmation code").fill(sheet.confirmation);
  // 4 powers for the ballot, 2 for each of its 48 slots, and 10 for each of its 4 rows.
  expect((await cast(page)).Where).toBe("140 split across 2 exp-servers, and checked here");
  await expect(page.getByText(sheet.finalisation)).toBeVisible();
  expect(await work()).toEqual(before.map((count) => count + 140));
});

test("closing shows the result as a chart, and its verify line works in any folder, with nothing on the PATH", async () => {
  await page.goto(demo.url);
  const card = cardOf("Rowing club");
  await expect(card).toContainText("3 of 6 have voted");
  for (const name of ["Assembly", "Town"]) await expect(cardOf(name)).toContainText("1 of 6 have voted");
  await expectAccessible(page);
  await card.getByRole("button", { name: "Close the election" }).click();
  await expect(card.getByRole("status")).toContainText("Guardians 1 and 3 of 3", { timeout: 100_000 });
  await expectRows(card, [
    "Yes 2 100.0%",
    "No 0 0.0%",
    "Ada Example Wins 2 ",
    "Bo Example Tied 1 ",
    "Cy Example Tied 1 ",
  ]);

  const line = await card.locator("code").innerText();
  [, recordFolder] = /verify (\S+)/.exec(line);
  const elsewhere = scratchFolder();
  try {
    const output = execFileSync("/bin/sh", ["-c", `${line} --json`], {
      cwd: elsewhere.path,
      env: { PATH: elsewhere.path },
    });
    expect(JSON.parse(output)).toMatchObject({
      valid: true,
      counts: { referendum: { yes: 2, no: 0 }, board: { ada: 2, bo: 1, cy: 1, dee: 0, eli: 0 } },
    });
  } finally {
    elsewhere.remove();
  }
  await page.goto(small.voters[3].link);
  await expect(page.getByRole("heading", { level: 1 })).toContainText("Voting has closed");
});

test("the large elections' results are charts too", async () => {
  // test/cli/rehearse.test.ts counts them. Here that takes most of a minute, so the page is given their counts, beside the small election's real ones.
  const [counted] = await (await fetch(`${demo.url}/api/demo`)).json();
  function withResult(election, votes, invalid) {
    const countsOf = ({ options }) => Object.fromEntries(options.map(({ id }) => [id, votes[id] ?? 0]));
    const counts = Object.fromEntries(election.manifest.contests.map((contest) => [contest.id, countsOf(contest)]));
    return {
      ...election,
      open: false,
      result: { ...counted.result, findings: { ...counted.result.findings, counts }, invalid },
    };
  }
  const json = [counted, withResult(large, { c250: 2, c230: 1 }), withResult(town, { birch: 1, "delta-15": 1 }, 0)];
  await page.route("**/api/demo", (route) => route.fulfill({ json }));
  await page.goto(demo.url);
  await expectRows(cardOf("Assembly"), [
    "Candidate 250 (Juniper List) Wins 2 ",
    "Candidate 230 (Juniper List) Wins 1 ",
  ]);
  await expect(cardOf("Assembly")).toContainText("248 options got no vote.");
  await expectRows(cardOf("Town"), ["Delta candidate 15 (Delta List) Wins 1 "]);
  await expect(cardOf("Town").getByRole("row", { name: /^Birch List Wins 1 / })).toHaveCount(2);
  await expect(cardOf("Town").getByRole("status")).toContainText("Invalid votes: 0.");
  await expectAccessible(page);
  await page.unrouteAll();
});

test("rankings, grades and a written name are counted and drawn", async () => {
  const union = (await (await fetch(`${demo.url}/api/demo`)).json()).at(-1);
  const context = { engine: await createEngine({ threads: 0 }), random: seededRandom("demo") };
  const box = httpTransport(fetch).box(new URL(union.booth).origin);
  const election = await checkElection(context.engine, await box.status(union.manifest.id));
  const choices = {
    council: ["gus", "reopen"],
    campaign: ["night"],
    charity: { grades: { river: 3 } },
    welfare: { options: [], names: ["Kim"] },
  };
  await box.send(
    election.manifest,
    await sealed({ context }, { election }, { ...union.voters[0], group: "all" }, choices),
  );
  await context.engine.close();
  await page.goto(demo.url);
  const card = cardOf("Students' union");
  await card.getByRole("button", { name: "Close the election" }).click();
  await expect(card.getByRole("status")).toContainText("shuffled the other votes and the written names");
  await expectRows(card, [
    "Gus Example Wins in round 1",
    "1. Night buses Wins",
    "River clean-up Wins Excellent",
    "Kim Written in Wins 1 ",
  ]);
});

test("Ctrl-C stops every process and leaves nothing behind", async () => {
  await page.goto(demo.url);
  await expect(cardOf("Assembly")).toContainText("Open");
  expect(await demo.stop("SIGINT")).toBe(0);
  await expect(page.getByRole("alert")).toContainText("The demo does not answer");
  await expect(page.getByRole("region")).toHaveCount(0);
  for (const url of [demo.url, small.booth, town.manifest.codeService.url, ...servers])
    await expect(fetch(url)).rejects.toThrow();
  expect(existsSync(recordFolder)).toBe(false);
  expect(demo.log()).not.toContain(small.voters[0].code);
});
