import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { fingerprintOf, hashOfReceipt, publicLink, receiptOf, signMessage } from "@ostrakon/protocol";
import { receiptFile } from "@ostrakon/protocol/verification";
import { SimulatedElection } from "@ostrakon/simulation";
import { officeKeyOf } from "../../election/office/dist/secrets.js";
import { expectAccessible } from "../support/axe.js";
import { cast, choose, signIn } from "../support/booth.js";
import { root } from "../support/command.js";
import {
  ballotOf,
  exampleDraft,
  linesOfBoard,
  plainRoll,
  startStage,
  startStageWithCodes,
} from "../support/election.js";
import { setupOf, simulate } from "../support/simulation.js";
import { rechain, rewind } from "../support/forgery.js";
import { quickDraft, voteAgain } from "../support/voters.js";
import { ALONE, linkAt } from "../support/voting-links.js";

const ADA = { board: ["ada"] };
const TITLE = '<img src=x onerror="alert(1)"> Election';
const ONE_CONTEST = { ...ALONE, ...ballotOf(exampleDraft().contests[1]) };
const SMALL = quickDraft("homomorphic", ONE_CONTEST);
const BOARD = /\/board\?from=/;

/** `counted` has all that the page can show, and `plain` is the quickest to verify. */
let stage, counted, earlier, later, plain, plainBallot, lines;
const linkTo = ({ election }, tracker) => publicLink(stage.url, election.manifest.id, fingerprintOf(election), tracker);
const section = (page, name) => page.getByRole("region", { name });
const verdict = (page) => section(page, "Verify the election").getByRole("status");
const answer = (page) => section(page, "Find your ballot").getByRole("status");
const verify = (page) => page.getByRole("button", { name: "Verify", exact: true }).click();
const load = (page, label, text) =>
  page.getByLabel(label).setInputFiles({ name: "saved", mimeType: "application/json", buffer: Buffer.from(text) });

async function lookUp(page, tracker) {
  await page.getByLabel("Tracker").fill(tracker);
  await page.getByRole("button", { name: "Look up" }).click();
}

/** Has the box answer with what `change` makes of its true answer. */
const lie = (context, pattern, change) =>
  context.route(pattern, async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, json: change(await response.json()) });
  });

const serveBoard = (context, record) =>
  context.route(BOARD, (route) => {
    const rest = record.slice(Number(route.request().url().split("=")[1]));
    return route.fulfill({ contentType: "application/jsonl", body: rest.map((line) => `${line}\n`).join("") });
  });

test.beforeAll(async () => {
  stage = await startStageWithCodes("public page");
  const voterGroups = [
    { id: "full", name: { en: "Full members" }, contests: ["statutes", "board"] },
    { id: "associate", contests: ["board"] },
  ];
  const roll = [5, 2, 1].map((weight) => ({ weight, group: weight > 1 ? "full" : "associate" }));
  counted = await simulate(stage, quickDraft("homomorphic", { title: { en: TITLE }, maxWeight: 5, voterGroups }), roll);
  const { office, voters } = counted;
  earlier = await counted.vote(voters[0], { board: ["cy"] });
  later = await voteAgain(stage, counted, voters[0], { ...ADA, statutes: ["yes"] }, earlier);
  await counted.vote(voters[2], { board: ["bo"] });
  await office.addVoter({ id: "late", weight: "2", group: "full" });
  await counted.count([1, 3]);

  plain = await simulate(stage, SMALL, plainRoll(1));
  plainBallot = await plain.vote(plain.voters[0], ADA);
  await plain.count([1]);
  lines = await linesOfBoard(stage, plain);
});
test.afterAll(() => stage.stop());

const reportCores = (context, cores) =>
  context.addInitScript(
    (value) => Object.defineProperty(navigator, "hardwareConcurrency", { value, configurable: true }),
    cores,
  );
// Every check starts a worker for each core.
test.beforeEach(({ context }) => reportCores(context, 1));

test("a counted election is shown, verified in workers, fits 320 px, and is printed as minutes", async ({
  page,
  context,
}) => {
  await reportCores(context, 2);
  await page.goto(linkTo(counted));
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(TITLE);
  await expect(page.locator("img")).toHaveCount(0);
  await expect(page.getByRole("row", { name: /Ada Example/ })).toContainText("5");
  await expect(section(page, "Turnout")).toContainText("2 of 4 eligible voters voted");
  await expect(page.getByRole("row", { name: /Full members/ })).toContainText("5 of 9");
  await expect(section(page, "What the office did")).toContainText("Added 1 voter, with a weight of 2.");
  await expect(section(page, "Guardians").getByRole("listitem")).toContainText(["decrypted", "no part", "decrypted"]);
  await expect(section(page, "Fingerprints")).toContainText("It is the one in the link");
  await expect(section(page, "Signatures")).toBeHidden();

  await page.emulateMedia({ media: "print" });
  await expect(section(page, "Verification")).toContainText("has NOT verified the record");
  await page.emulateMedia({ media: "screen" });
  let workers = 0;
  page.on("worker", () => workers++);
  await verify(page);
  await expect(verdict(page)).toContainText("The record is valid.");
  expect(workers).toBe(1 + 2);
  await expect.poll(() => page.workers().length).toBe(0);

  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByText("Download the record", { exact: true }).click(),
  ]);
  const record = await linesOfBoard(stage, counted);
  expect(readFileSync(await download.path(), "utf8")).toBe(`${record.join("\n")}\n`);

  // A file that says nothing about the result leaves it verified.
  for (const [text, said] of [
    [receiptFile(later, ""), "That file is a receipt"],
    [record.toSpliced(3, 1).join("\n"), "The record in the file is NOT valid."],
  ]) {
    await load(page, "Verify a saved record", text);
    await expect(verdict(page)).toContainText(said);
    await expect(section(page, "Result")).toContainText("This browser has verified the result.");
  }
  await page.setViewportSize({ width: 320, height: 600 });
  await lookUp(page, "0".repeat(64));
  await expect(answer(page)).toContainText("No ballot has this tracker.");
  await expectAccessible(page);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);

  await page.emulateMedia({ media: "print" });
  await expect(section(page, "Verification")).toContainText("The record is valid.");
  await expect(section(page, "Signatures").getByRole("listitem")).toHaveCount(5);
  await expect(section(page, "Find your ballot")).toBeHidden();
});

test("a ballot is found by its tracker, however that is typed, and only with a signed entry", async ({
  page,
  context,
}) => {
  await page.goto(linkTo(counted));
  await lookUp(page, ` ${later.tracker.toUpperCase().replace(/.{8}/g, "$& ")}`);
  await expect(answer(page)).toContainText("The ballot box says that the ballot counts.");
  await lookUp(page, earlier.tracker);
  await expect(answer(page)).toContainText("replaced by a later one");
  await lookUp(page, earlier.tracker.slice(1));
  await expect(answer(page)).toContainText("not a whole tracker");
  await load(page, "Check a saved receipt", "{}");
  await expect(answer(page)).toContainText("not a receipt");

  const tracker = "1".repeat(64);
  await context.route(/ballots\/1{64}/, (route) => route.fulfill({ json: { position: later.position } }));
  await lie(context, /board\/\d+$/, (entry) => ({ ...entry, body: { ...entry.body, tracker } }));
  await lookUp(page, tracker);
  await expect(answer(page)).toContainText("could not back its answer with a signed entry");
});

test("what the box says without signing is held against the record", async ({ page, context }) => {
  await lie(context, /elections\/\w+$/, (status) => ({
    ...status,
    counts: { ...status.counts, board: { ada: 0, bo: 1, cy: 5 } },
  }));
  await lie(context, /changes$/, ({ changes }) => ({ changes: changes.filter(({ kind }) => kind !== "roll") }));
  await lie(context, /ballots\/\w+$/, ({ position }) => ({ position }));
  await page.goto(linkTo(counted, earlier.tracker));
  await expect(answer(page)).toContainText("The ballot box says that the ballot counts.");
  await verify(page);
  await expect(verdict(page)).toContainText("does NOT show what the record says");
  await expect(verdict(page)).toContainText("the result and what the office did");
  await expect(section(page, "Result")).toContainText("FAILED");
  await expect(answer(page)).toContainText("replaced by a later one");

  // The failed check is not forgotten when the next one cannot finish.
  await serveBoard(context, []);
  await verify(page);
  await expect(verdict(page)).toContainText("could not be finished");
  await expect(section(page, "Result")).toContainText("FAILED");
  await expect(section(page, "Verify the election")).toContainText("does NOT show what the record says");
});

test("another fingerprint than the link's is said first, and fails the check", async ({ page }) => {
  await page.goto(linkTo(plain).replace(/election=\w+/, `election=${"0".repeat(64)}`));
  await expect(page.getByRole("alert")).toContainText("NOT the election that your link was made for");
  await verify(page);
  await expect(verdict(page)).toContainText("It is of another election");
});

test("a forged record is invalid, and a broken download is not", async ({ page, context }) => {
  await page.goto(linkTo(plain));
  await serveBoard(context, lines.slice(0, -2));
  await verify(page);
  await expect(verdict(page)).toContainText("could not be finished");
  await expect(section(page, "Result")).toContainText("has not verified it");

  const { boxKey } = stage;
  await serveBoard(
    context,
    rechain(lines, boxKey, (all) => {
      const result = all.at(-1);
      result.body.counts.board.cy++;
      Object.assign(result, signMessage(plain.election, boxKey, "result", result.body));
    }),
  );
  await verify(page);
  await expect(verdict(page)).toContainText("The record is NOT valid.");
  await expect(verdict(page)).toContainText("The count is wrong");
});

test("a check can be cancelled, and a saved record verified without workers", async ({ page, context }) => {
  await page.goto(linkTo(plain));
  await context.route(BOARD, () => undefined);
  await Promise.all([context.waitForEvent("request", (request) => BOARD.test(request.url())), verify(page)]);
  await expect(page.getByRole("progressbar")).toBeVisible();
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(verdict(page)).toContainText("cancelled");
  await expect.poll(() => page.workers().length).toBe(0);

  await load(page, "Verify a saved record", lines.slice(0, -1).join("\n"));
  await expect(verdict(page)).toContainText("The file ends before the result.");
  await page.evaluate(() => Object.assign(window, { Worker: undefined }));
  await load(page, "Verify a saved record", lines.join("\r\n"));
  await expect(verdict(page)).toContainText("The record is valid.");
});

test("offline, Verify names the connection, and once that is back even a double tap verifies", async ({
  page,
  context,
}) => {
  await page.goto(linkTo(plain));
  await expect(section(page, "Result")).toBeVisible();
  await context.setOffline(true);
  await verify(page);
  await expect(verdict(page)).toContainText("Check your connection");
  await expect(verdict(page)).not.toContainText("memory");
  await context.setOffline(false);

  let release;
  const held = new Promise((resolve) => (release = resolve));
  await context.route(BOARD, (route) => held.then(() => route.continue()));
  const button = page.getByRole("button", { name: "Verify", exact: true });
  await button.hover();
  // Not every browser counts the second tap as part of a double click.
  for (let tap = 0; tap < 2; tap++) await page.mouse.down().then(() => page.mouse.up());
  release();
  await expect(verdict(page)).toContainText("The record is valid.");
});

test("a look-up follows its ballot until that is replaced", async ({ page, context }) => {
  const simulated = await simulate(stage, SMALL, plainRoll(2));
  const first = await simulated.vote(simulated.voters[0], ADA);
  let entriesFetched = 0;
  page.on("request", (request) => (entriesFetched += /board\/\d+$/.test(request.url())));
  await context.clock.install();
  await context.route(/ballots\/\w+$/, (route) => route.fulfill({ body: "Welcome" }));
  await page.goto(linkTo(simulated, first.tracker));
  await expect(answer(page)).toContainText("The look-up did not work");
  await context.unrouteAll();
  await context.clock.fastForward(10_000);
  await expect(answer(page)).toContainText("The ballot box says that the ballot counts.");

  await simulated.vote(simulated.voters[1], ADA);
  await context.clock.fastForward(10_000);
  await expect(section(page, "Turnout")).toContainText("2 of 2");
  await voteAgain(stage, simulated, simulated.voters[0], { board: ["bo"] }, first);
  await context.clock.fastForward(10_000);
  await expect(answer(page)).toContainText("replaced by a later one");
  // The ballot, then the ballot and its successor. Another voter's ballot is no reason to fetch it again.
  expect(entriesFetched).toBe(3);
});

test("a box that falls silent is reported", async ({ page, context }) => {
  const simulated = await simulate(stage, SMALL, plainRoll(1));
  const status = /elections\/\w+$/;
  await context.clock.install();
  await page.goto(linkTo(simulated));
  await expect(page.getByText("Voting is open")).toBeVisible();
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await context.route(status, (route) => held.then(() => route.continue()));
  await Promise.all([page.waitForRequest(status), context.clock.fastForward(10_000)]);
  await context.clock.fastForward(20_000);
  await expect(page.getByRole("alert")).toContainText("may be out of date");
  release();
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("an election that was closed before its opening time is not said to have begun", async ({ page, context }) => {
  const simulated = await simulate(stage, SMALL, plainRoll(1));
  const { opens } = simulated.manifest;
  const before = new Date(Date.parse(opens) - 3_600_000).toISOString();
  await simulated.office.close({ early: true });
  await lie(context, /changes$/, ({ changes }) => ({ changes: changes.map((each) => ({ ...each, time: before })) }));
  await page.goto(linkTo(simulated));
  await expect(page.getByText("Closed before voting began")).toBeVisible();
  await expect(page.getByText("Voting began", { exact: true })).toHaveCount(0);
});

test("the booth's link and receipt find the ballot, and expose a box that loses it", async ({ page, context }) => {
  const simulated = await simulate(stage, quickDraft("mixed", ONE_CONTEST), plainRoll(2));
  const { voters } = simulated;
  await signIn(page, linkAt(stage, simulated, voters[0].code));
  await choose(page, ["Cy Example"]);
  await cast(page);
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Save the receipt").click()]);
  const saved = readFileSync(await download.path(), "utf8");
  await context.clock.install();
  const [tab] = await Promise.all([
    context.waitForEvent("page"),
    page.getByRole("link", { name: "Find your ballot" }).click(),
  ]);
  await expect(answer(tab)).toContainText("The ballot box says that the ballot counts.");
  expect(tab.url()).toBe(JSON.parse(saved).link);
  await expect(section(tab, "Turnout")).toContainText("1 of 2 eligible voters voted so far");
  await verify(tab);
  await expect(verdict(tab)).toContainText("in order so far");

  await rewind(stage, simulated, JSON.parse(saved).receipt.position);
  await simulated.vote(voters[1], ADA);
  await simulated.count([1]);
  await context.clock.fastForward(10_000);
  await expect(section(tab, "Result")).toContainText("has not verified it");
  await expect(verdict(tab)).toContainText("has changed since this check");
  await verify(tab);
  await expect(verdict(tab)).toContainText("The record is valid.");
  await load(tab, "Check a saved receipt", saved);
  await expect(answer(tab)).toContainText("MISSING");
  await expect(verdict(tab)).toContainText("The record is NOT valid.");
});

test("a record that was saved after the page last asked does not count against the box", async ({ page }) => {
  const simulated = await simulate(stage, SMALL, plainRoll(1));
  await page.goto(linkTo(simulated));
  await expect(section(page, "Turnout")).toContainText("0 of 1");
  await page.route(`**/api/elections/${simulated.manifest.id}`, (route) => route.fulfill({ body: "Welcome" }));
  await simulated.vote(simulated.voters[0], ADA);
  const newer = (await linesOfBoard(stage, simulated)).join("\n");
  await load(page, "Verify a saved record", newer);
  await expect(verdict(page)).toContainText("The file is newer than this page");

  await page.unrouteAll();
  await load(page, "Verify a saved record", newer);
  await expect(verdict(page)).toContainText("The file ends before the result.");
  await expect(section(page, "Turnout")).toContainText("1 of 1");
});

test("a saved board that closed otherwise than the counted one exposes the box", async ({ page }) => {
  const close = lines.findIndex((line) => JSON.parse(line).kind === "close");
  // Only with the office's help can a box have two closed boards.
  const [officeKey, boxKey] = [await plain.sign((signer) => officeKeyOf(signer.seed)), stage.boxKey];
  const before = rechain(lines.slice(0, close), boxKey, (entries) => (entries.at(-1).time = entries.at(-2).time));
  const body = { ...JSON.parse(lines[close]).body, previous: hashOfReceipt(receiptOf(JSON.parse(before.at(-1)))) };
  const other = rechain(before, boxKey, (entries) =>
    entries.push(signMessage(plain.election, officeKey, "close", body)),
  );
  await page.goto(linkTo(plain, plainBallot.tracker));
  await load(page, "Verify a saved record", other.join("\n"));
  await expect(verdict(page)).toContainText("the closed board's hash");
  await expect(answer(page)).toContainText("The ballot box says that");
  await verify(page);
  await expect(answer(page)).toContainText("Checked against the record");
  await expect(section(page, "Result")).toContainText("FAILED");
});

test("with return codes, an unconfirmed ballot is shown as such", async ({ page }) => {
  const simulated = await simulate(stage, quickDraft("return-codes", ONE_CONTEST), plainRoll(2));
  const sent = await simulated.send(simulated.voters[0], ADA);
  const confirmed = await simulated.vote(simulated.voters[1], ADA);
  await simulated.count([1]);
  await page.goto(linkTo(simulated, sent.tracker));
  await expect(answer(page)).toContainText("not confirmed, so it does not count");
  await expect(section(page, "Turnout")).toContainText("Sent, but not confirmed1");
  await load(page, "Check a saved receipt", Buffer.from(`\ufeff${receiptFile(confirmed, "")}`, "utf16le"));
  await expect(answer(page)).toContainText("The ballot box says that the ballot counts.");
  await verify(page);
  await expect(verdict(page)).toContainText("The record is valid.");
});

test("an election on cue is followed through its start, a notice, a withdrawal and a removal to its result", async ({
  page,
  context,
}) => {
  const simulated = await simulate(stage, { ...SMALL, onCue: true }, plainRoll(3));
  const { office, voters } = simulated;
  await context.clock.install();
  await page.goto(linkTo(simulated));
  await expect(page.getByText("Waiting for the office to start the voting")).toBeVisible();
  await expect(page.getByText("Voting began", { exact: true })).toHaveCount(0);
  await verify(page);
  await expect(verdict(page)).toContainText("in order so far");

  await office.start();
  await simulated.vote(voters[0], { board: ["ada", "bo"] });
  const struck = await simulated.vote(voters[1], { board: ["cy"] });
  await lookUp(page, struck.tracker);
  await expect(answer(page)).toContainText("The ballot box says that the ballot counts.");
  await office.giveNotice(TITLE);
  await office.withdraw("board", "ada");
  await office.removeVoter(voters[1].id);
  await context.clock.fastForward(10_000);
  await expect(page.getByText("Voting is open")).toBeVisible();
  await expect(answer(page)).toContainText("The ballot was annulled");
  await expect(section(page, "Notices").getByRole("listitem")).toContainText([TITLE, "Ada Example Withdrawn"]);
  await expect(page.locator("img")).toHaveCount(0);
  await expect(section(page, "Turnout")).toContainText(/1 of 2 .*Voters removed1Ballots annulled1/);
  await expect(section(page, "What the office did")).toContainText(
    "Removed 1 voter from the roll. 1 ballot was annulled",
  );

  await simulated.count([1]);
  await context.clock.fastForward(10_000);
  await expect(page.getByRole("row", { name: /^Ada Example Withdrawn 1/ })).toBeVisible();
  await expect(section(page, "Result")).toContainText("Bo Example wins. 1 seat stays open");
  await verify(page);
  await expect(verdict(page)).toContainText("The record is valid.");
  await expect(answer(page)).toContainText(/The ballot was annulled.*Checked against the record/);
  await expectAccessible(page);
});

test("withheld results are explained, and a box that turns an outcome round is caught", async ({ page, context }) => {
  const [statutes, board] = exampleDraft().contests;
  const contests = [{ ...statutes, type: "yes-no" }, board];
  const voterGroups = contests.map(({ id }) => ({ id, contests: [id] }));
  const roll = [...[3, 1, 1].map((weight) => ({ weight, group: "statutes" })), { weight: 1, group: "board" }];
  const draft = quickDraft("homomorphic", { ...ALONE, contests, voterGroups, maxWeight: 3, minimumBallots: 3 });
  const simulated = await simulate(stage, draft, roll);
  const choices = [...["yes", "no", "no"].map((id) => ({ statutes: [id] })), ADA];
  for (const [i, voter] of simulated.voters.entries()) await simulated.vote(voter, choices[i]);
  await simulated.office.close({ early: true });
  await page.goto(linkTo(simulated));
  await expect(section(page, "What stays secret")).toContainText(
    /fewer than 3 ballots is withheld.*only its outcome.*no numbers of votes will be published for .*statutes.*board/,
  );

  await simulated.attend();
  await page.reload();
  const result = section(page, "Result");
  await expect(result).toContainText(
    /statutes\?Accepted\..*weights differ.*board\?The result is withheld.*fewer than 3/,
  );
  await expect(result.getByRole("row")).toHaveCount(0);
  await verify(page);
  await expect(result).toContainText("This browser has verified the result.");
  await expectAccessible(page);

  await lie(context, /elections\/\w+$/, (status) => ({ ...status, accepted: { statutes: false } }));
  await page.reload();
  await expect(result).toContainText("Not accepted.");
  await verify(page);
  await expect(verdict(page)).toContainText("something else about which motions were accepted.");
});

test("a cancellation reaches the open page and its look-up, and only the office's own is verified", async ({
  page,
  context,
}) => {
  const simulated = await simulate(stage, SMALL, plainRoll(2));
  const { tracker } = await simulated.vote(simulated.voters[0], ADA);
  await context.clock.install();
  await lie(context, /elections\/\w+$/, (status) => ({ ...status, phase: "cancelled" }));
  await page.goto(linkTo(simulated, tracker));
  await verify(page);
  await expect(verdict(page)).toContainText("something else about how far the election has come.");

  await context.unrouteAll();
  await page.reload();
  await expect(answer(page)).toContainText("The ballot box says that the ballot counts.");
  await simulated.office.cancel({ reason: "The wrong list of members" });
  await context.clock.fastForward(10_000);
  await expect(answer(page)).toContainText("The election was cancelled, so no ballot counts.");
  await expect(page.getByText("The office has cancelled this election.")).toBeVisible();
  await expect(page.locator(".overview")).toContainText("The reason: The wrong list of members");
  await verify(page);
  await expect(verdict(page)).toContainText(/The record is valid.*the office's cancellation/);
  await expect(answer(page)).toContainText("Checked against the record");
  await expectAccessible(page);
});

test("a draft that changes is shown anew, and a record saved before that is no forgery", async ({ page, context }) => {
  const draft = { ...SMALL, closes: new Date(Date.now() + 86_400_000).toISOString(), opens: new Date(0).toISOString() };
  const simulated = await SimulatedElection.create(setupOf(stage), draft);
  await context.clock.install();
  await page.goto(linkTo(simulated).replace(/#.*/, ""));
  await expect(page.getByText("This is a draft.")).toBeVisible();
  await verify(page);
  await expect(verdict(page)).toContainText("in order so far");
  const saved = (await linesOfBoard(stage, simulated)).join("\n");

  await simulated.office.update({ ...draft, title: { en: "Corrected" } }, { random: stage.context.random });
  await context.clock.fastForward(10_000);
  await expect(page).toHaveTitle("Corrected");
  await expect(verdict(page)).toContainText("has changed since this check");
  await load(page, "Verify a saved record", saved);
  await expect(verdict(page)).toContainText("The file ends before the result.");
  await verify(page);
  await expect(verdict(page)).toContainText("in order so far");
  await expect(verdict(page)).not.toContainText("has changed");
  await expectAccessible(page);

  await page.goto(linkTo(simulated));
  await expect(page.getByRole("alert")).toContainText("Ask the office for a new link.");
});

test("an election of format 1 is shown and verified", async ({ page }) => {
  const stored = (name) => join(root, "test/formats/1/mixed", name);
  const location = join(stage.folder, "format-1.sqlite");
  copyFileSync(stored("counted/box/box.sqlite"), location);
  const old = await startStage("format 1", { location });
  try {
    const { fingerprint } = JSON.parse(readFileSync(stored("verdict.json"), "utf8"));
    const { election, tracker } = JSON.parse(readFileSync(stored("receipt.json"), "utf8")).receipt;
    await page.goto(publicLink(old.url, election, fingerprint, tracker));
    await expect(section(page, "Guardians")).toContainText("Signed the closed board, and decrypted");
    await expect(section(page, "Turnout")).toContainText("Invalid ballots0");
    await expect(section(page, "What stays secret")).toHaveCount(0);
    await verify(page);
    await expect(section(page, "Result")).toContainText("This browser has verified the result.");
    await expect(answer(page)).toContainText("The ballot counts.");
  } finally {
    await old.stop();
  }
});
