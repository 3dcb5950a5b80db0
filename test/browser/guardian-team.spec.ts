/** One key file, in the saved page, for all elections of a team. */
import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { ballotOf, contestOf, exampleDraft, startStage } from "../support/election.js";
import { rewind } from "../support/forgery.js";
import { BOARD_ONLY, expectHeading, expectUsable, load, openSaved, press } from "../support/guardian-page.js";
import { keyFileFor, quickFileOf, shortenPauses } from "../support/guardian-page.js";
import { playOfficer } from "../support/guardians.js";
import { startPageProxy } from "../support/page-proxy.js";
import { foundTeam } from "../support/teams.js";

let stage;
test.beforeAll(async () => (stage = await startStage("guardian's team")));
test.beforeEach(({ page }) => shortenPauses(page));
test.afterAll(() => stage.stop());

const titled = (en, changes) => ({ title: { en }, ...changes });
const DRAFT = exampleDraft(titled("First", { ...BOARD_ONLY, group: "ristretto255" }));

test("the page turns to whichever of the team's elections needs the guardian", async ({ page }) => {
  const { officer: first, guardians, next } = await foundTeam(stage, DRAFT);
  await first.vote([{ board: ["bo"] }]);
  await page.setViewportSize({ width: 320, height: 700 });
  await openSaved(page);
  await press(page, "I have a key file already");
  await load(page, quickFileOf(guardians[0].identity));
  await expectHeading(page, "The election is open");

  const second = await next(titled("Run-off", { ...ballotOf(contestOf("s", 3, 1, 1)), minimumBallots: 2 }));
  const third = await next(titled("Motion", { minimumBallots: 3 }));
  await second.officer.vote([{ s: ["s0"] }, { s: ["s0"] }, { s: ["s1"] }, { s: ["s2"] }]);
  await second.officer.office.publish("withdrawal", { contest: "s", option: "s0" });
  await second.officer.office.publish("notice", { text: { en: "It is <b>Ann</b>." } });
  await second.officer.office.publish("roll", { added: [], replaced: [], removed: [1] });
  await third.officer.vote([{ board: ["bo"] }]);
  await second.officer.close();
  await expect(page.getByText("Voting has closed in Run-off")).toBeVisible();
  for (const text of ['Withdrew "s 0"', "Gave notice: It is <b>Ann</b>.", "The office has annulled 1 ballot"])
    await expect(page.getByText(text)).toBeVisible();
  await expectUsable(page);
  await third.officer.close();
  await press(page, "Yes, sign this board");

  // The run-off waits for another guardian, which must not hold up the motion, nor the other way round.
  await expect(page.getByText("Voting has closed in Motion")).toBeVisible();
  await expect(page.getByText("Counts withheld")).toBeVisible();
  await press(page, "Yes, sign this board");
  await expectHeading(page, "You have signed the closed board");
  await second.guardians[1].attend();
  await expect.poll(async () => (await second.officer.follow()).state.phase).toBe("counted");
  await expectHeading(page, "The votes are counted");
  await third.guardians[2].attend();
  // A page that sees the other guardian's entries before the result turns by itself, and the button goes.
  await expect(async () => {
    const button = page.getByRole("button", { name: "Motion" });
    if (await button.isVisible()) await button.click({ timeout: 1000 });
    await expect(page.getByRole("banner")).toContainText("Motion", { timeout: 1000 });
  }).toPass();
  await expectHeading(page, "The votes are counted");
  await expect(page.getByText(/fewer than 3 ballots/i)).toBeVisible();
  expect(await third.officer.verdict()).toMatchObject({ valid: true, withheld: { board: "too-few-ballots" } });
  const listed = page.getByRole("region", { name: "Your team's elections" }).getByRole("listitem");
  await expect(listed).toHaveText([/First\s*Open/, /Counted/, /Counted/]);

  await page.getByText("Copies of your team's other boards").click();
  await expectUsable(page);
  const { id } = second.officer.manifest;
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.locator(`[aria-describedby="copy-${id}-0"]`).click(),
  ]);
  expect(readFileSync(await download.path(), "utf8")).toBe(
    await (await fetch(`${stage.url}/api/elections/${id}/board`)).text(),
  );

  await first.office.publish("cancel", {});
  await press(page, "First");
  await expectHeading(page, "The election is cancelled");
  await expect(page.getByRole("region", { name: "Your steps" })).toContainText(
    /Decrypt Not needed.*keep your key file/,
  );
});

test("a failed check stays on the screen when the page turns to another election", async ({ page }) => {
  const { officer: first, guardians, next } = await foundTeam(stage, DRAFT);
  await first.vote([{ board: ["bo"] }]);
  await first.close();
  await openSaved(page);
  await press(page, "I have a key file already");
  await load(page, quickFileOf(guardians[0].identity));
  await press(page, "Yes, sign this board");
  await expectHeading(page, "You have signed the closed board");
  await rewind(stage, { election: first }, (await first.audit()).length - 2);
  await expect(page.getByRole("alert")).toContainText("has lost the closed board");
  await next(titled("Run-off"));
  await expectHeading(page, "The election's key is made");
  await expect(page.getByText("First, needs attention")).toContainText("has lost the closed board");
});

test("a key that replaces a lost one goes on once it is appointed", async ({ page }) => {
  const officer = await playOfficer(stage, { ...DRAFT, guardians: { count: 1, quorum: 1 } });
  const [lost, found] = [await keyFileFor(stage, officer, "Ada"), await keyFileFor(stage, officer, "Ada")];
  await officer.appoint([lost.card]);
  await openSaved(page);
  await press(page, "I have a key file already");
  await load(page, found.file);
  await officer.appoint([await page.locator("#card").innerText()]);
  await expectHeading(page, "The election's key is made");
  await press(page, "Use another key file");
  await load(page, lost.file);
  await expect(page.getByRole("alert")).toContainText("If you made more than one key file");
});

test("the saved page follows a box that has moved, and remembers where to", async ({ page }) => {
  const { officer, guardians } = await foundTeam(stage, DRAFT);
  // The key file names an address that now has no box, and a proxy stands for the new one.
  const [before, after] = await Promise.all([1, 2].map(() => startPageProxy(stage.url)));
  before.alter = (answer) => void Object.assign(answer, { status: 404, body: "Gone" });
  const file = quickFileOf({ ...guardians[0].identity, box: before.url });
  try {
    await openSaved(page);
    await press(page, "I have a key file already");
    await load(page, file);
    await expect(page.getByRole("alert")).toContainText(before.url);
    await page.getByText("Has the ballot box moved?").click();
    await page.getByLabel("New address").fill("vote.example.org");
    await press(page, "Use this address");
    await expect(page.getByText("Give the whole address")).toBeFocused();
    await expectUsable(page);
    await page.getByLabel("New address").fill(officer.link.replace(stage.url, after.url));
    await press(page, "Use this address");
    await expectHeading(page, "The election's key is made");
    await page.reload();
    await load(page, file);
    await expectHeading(page, "The election's key is made");
  } finally {
    for (const proxy of [before, after]) proxy.stop();
  }
});
