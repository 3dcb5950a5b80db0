/**
 * The booth's word on a vote, through a real tab, worker and box: one test for each kind of doubt. Their combinations are
 * in test/election/booth-model.test.ts.
 */
import { expect, test } from "@playwright/test";
import { fingerprintOf, guardianLink, publicLink, readLink, setUp } from "@ostrakon/protocol";
import { cast, choose, hurryWorkers, signIn, submit, visit } from "../support/booth.js";
import { listOf, openOffice } from "../support/office.js";
import { oneQuestion } from "../support/screens.js";
import { sharedStage } from "../support/shared-stage.js";
import { linkAt, openElection } from "../support/voting-links.js";

let stage, simulated;
const open = (voters) => openElection(stage, oneQuestion(), voters);
test.beforeAll(async () => {
  stage = await sharedStage();
  simulated = await open(4);
});
test.afterEach(() => void (stage.clock.aheadMs = 0));

const linkOf = (code) => linkAt(stage, simulated, code);
const nextCode = () => simulated.voters.pop().code;
const vote = (page) => choose(page, ["No"]);
const heading = (page) => page.getByRole("heading", { level: 1 });
const main = (page) => page.getByRole("main");
const tracker = (page) => page.locator("code.tracker");

test("a reply that stalls is found out about, and the receipt outlasts a reload and a new sign-in", async ({
  page,
  context,
}) => {
  const link = linkOf(nextCode());
  await page.clock.install();
  await signIn(page, link);
  await vote(page);
  const shown = await tracker(page).textContent();
  let store, answer;
  const [stored, answered] = [new Promise((done) => (store = done)), new Promise((done) => (answer = done))];
  await context.route("**/board", (route) => route.fetch().then(store));
  await context.route("**/voters/*", (route) => answered.then(() => route.continue()));
  await submit(page);
  await stored;
  await expect(main(page)).not.toContainText("not cast");
  await page.clock.runFor(10_000);
  await expect(page.getByRole("alert")).toContainText("may have been cast");
  answer();
  await expect(heading(page)).toHaveText("Your vote has been cast");

  await page.goBack();
  await page.reload();
  await expect(heading(page)).toHaveText("Your vote has been cast");
  await expect(tracker(page)).toHaveText(shown);
  await signIn(page, link);
  await expect(tracker(page)).toHaveText(shown);
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("You have voted before, and that vote counts.");
  await expect(page.getByLabel("Voting code")).toHaveValue("");
});

test("after the close, a voter learns whether a vote counts", async ({ page, context }) => {
  const own = await open(2);
  const other = await context.newPage();
  hurryWorkers(other);
  await signIn(other, own.links[1]);
  await vote(other);
  await expect(tracker(other)).toBeVisible();
  const json = { reason: "clock-wrong", detail: "The clock is in doubt." };
  await context.route("**/board", (route) => route.fulfill({ status: 503, json }));
  await submit(other);
  await expect(other.getByRole("alert")).toContainText(/not working just now.*has not received/);
  await context.unrouteAll();

  await page.bringToFront();
  const first = await own.vote(own.voters[0], { statutes: ["yes"] });
  await signIn(page, own.links[0]);
  await vote(page);
  await expect(tracker(page)).toBeVisible();
  await own.office.close({ early: true });
  await submit(page);
  await expect(heading(page)).toHaveText("Voting has closed");
  await expect(main(page)).toContainText("You have voted before, and that vote counts. Your new choices are not cast");
  await expect(main(page)).not.toContainText("replaces");
  await visit(page, own.links[0]);
  await expect(page.locator(".notice.good")).toContainText("You have voted, and your vote counts.");
  await expect(tracker(page)).toHaveText(first.tracker.match(/.{8}/g).join(" "));

  await other.bringToFront();
  await other.reload();
  await expect(other.locator(".notice:not(.good)")).toContainText("Voting has closed, and your vote is not cast.");
});

test("before the opening the link's code outlasts a reload, and the booth opens by the box's clock", async ({
  page,
}) => {
  // Less than the minute by which the box's clock may step without being doubted.
  const waitMs = 55_000;
  const officer = await openOffice(stage, oneQuestion({ trial: true }), listOf("a"), stage.url, [
    waitMs / 3_600_000,
    24,
  ]);
  const { a: link } = await officer.links();
  const { code } = readLink(link);
  await page.clock.install();
  await page.goto(link);
  await expect(heading(page)).toHaveText("Voting has not opened yet");
  await page.reload();
  await expect(heading(page)).toHaveText("Voting has not opened yet");
  expect(page.url() + (await page.evaluate(() => JSON.stringify([sessionStorage, localStorage])))).not.toContain(code);
  stage.clock.aheadMs = Date.parse(officer.manifest.opens) - Date.now();
  await page.clock.runFor(15_000);
  await expect(page.getByLabel("Voting code")).toHaveValue(code);
  await submit(page);
  await expect(page.getByText("Step 1 of")).toBeVisible();
  await page.goBack();
  expect(await page.evaluate(() => JSON.stringify(history.state))).not.toContain(code);
});

test("a link without a code, opened again in the same tab, is the next voter's visit", async ({ page }) => {
  await page.goto(linkOf());
  await page.getByLabel("Voting code").fill(nextCode());
  await submit(page);
  await vote(page);
  await cast(page);
  await page.goto(linkOf());
  await expect(page.getByLabel("Voting code")).toBeVisible();
  await page.reload();
  await expect(page.getByLabel("Voting code")).toBeVisible();
  await expect(page.locator(".notice, .receipt")).toHaveCount(0);
});

test("an address typed in capitals works on every page", async ({ page }) => {
  const { election } = simulated;
  const { id } = election.manifest;
  const inCapitals = (link) => link.replace(/[0-9a-f]{32,}(?=[/&]|$)/g, (hex) => hex.toUpperCase());
  await signIn(page, inCapitals(linkOf(nextCode())));
  await vote(page);
  await page.getByRole("button", { name: "Check on another device" }).click();
  await page.goto(inCapitals(await page.locator("#challenge-link").textContent()));
  await expect(page.locator("#choices li")).toHaveText(["No"]);
  for (const link of [
    publicLink(stage.url, id, fingerprintOf(election)),
    guardianLink(stage.url, setUp(election.manifest)),
  ]) {
    await page.goto(inCapitals(link));
    await expect(page.locator("body")).toContainText("Board election 2027");
    await expect(page.getByRole("alert")).toHaveCount(0);
  }
});
