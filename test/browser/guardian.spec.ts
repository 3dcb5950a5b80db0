import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { cardOf, readKeyFile, unlockKey } from "@ostrakon/guardian";
import { ceremonyFingerprint } from "@ostrakon/protocol";
import { formatHash } from "@ostrakon/protocol/encoding";
import { exampleDraft, shuffledDraft, startStage } from "../support/election.js";
import { guardianByCommand, PASSWORD } from "../support/guardian-command.js";
import { BOARD_ONLY, expectHeading, expectUsable, keyFileFor, load, press } from "../support/guardian-page.js";
import { quickFileOf, shortenPauses } from "../support/guardian-page.js";
import { guardianInMemory, joinElection, playOfficer, WAITING } from "../support/guardians.js";

let stage;
test.beforeAll(async () => (stage = await startStage("guardian page")));
test.beforeEach(({ page }) => shortenPauses(page));
test.afterAll(() => stage.stop());

const NAME = "Ada <b>Example</b>";
const inMemory = async (officer, name) => guardianInMemory(stage, await joinElection(stage, officer, name));

test("a guardian goes from the link to the decryption of sums in the page", async ({ page, context }) => {
  const officer = await playOfficer(stage, exampleDraft({ ...BOARD_ONLY, group: "electionguard3072" }));
  const ada = guardianByCommand(stage.folder, NAME);
  const [bo, cy] = [await inMemory(officer, "Bo"), await inMemory(officer, "Cy")];
  await page.setViewportSize({ width: 320, height: 700 });
  await page.goto(officer.link);
  await expect(page.getByText("This page trusts the ballot box")).toBeVisible();
  await page.getByLabel("Your name").fill(NAME);
  await page.getByLabel("A password").fill(PASSWORD);
  await press(page, "Make my key file");
  await expect(page.getByRole("alert")).toHaveText("The two passwords differ.");
  await expectUsable(page);
  await page.getByLabel("The password again").fill(PASSWORD);
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Make my key file")]);
  expect(download.suggestedFilename()).toMatch(/^guardian-key-[a-z0-9-]+-ada-b-example-b-[0-9a-f]{8}\.json$/);
  await expect(page.getByText(download.suggestedFilename())).toBeVisible();
  await download.saveAs(ada.keyFile);
  // The page opens the same key, locked at a lower cost. The command opens this file, and the next test does the reverse.
  const quickFile = quickFileOf(await unlockKey(readKeyFile(readFileSync(ada.keyFile)), PASSWORD));

  await load(page, quickFile, "not the password");
  await expect(page.getByRole("alert")).toContainText("The password is wrong");
  await expectUsable(page);
  await load(page, quickFile);
  const card = await page.locator("#card").innerText();
  await expectUsable(page);
  const tab = await context.newPage();
  await tab.goto(officer.link);
  await press(tab, "I have a key file already");
  await load(tab, quickFile);
  await expect(tab.getByRole("alert")).toContainText("in use in another tab");
  await tab.close();

  await officer.appoint([card, cardOf(bo.identity), cardOf(cy.identity)]);
  await expect(page.getByText("Waiting for Bo and Cy.")).toBeVisible();
  await Promise.all([bo, cy].map((guardian) => guardian.attend(WAITING)));
  await expectHeading(page, "The election's key is made");
  await expect(page.locator("#ceremony")).toHaveText(formatHash(ceremonyFingerprint((await officer.follow()).state)));
  await expect(page.getByText(`${NAME} (you)`)).toBeVisible();
  await expectUsable(page);

  await officer.vote([{ board: ["bo"] }]);
  const hash = await officer.close();
  await page.reload();
  await load(page, quickFile);
  await press(page, "Not now");
  await expectHeading(page, "You have not agreed to decrypt");
  expect((await officer.follow()).state.attested.size).toBe(0);
  await press(page, "Attend again");
  await expect(page.locator("#board")).toHaveText(formatHash(hash));
  await expect(page.getByText("no notes")).toHaveCount(0);
  await expectUsable(page);
  await press(page, "Yes, sign this board");
  const decrypting = cy.attend(WAITING);
  await expect(page.getByText("Waiting for the officer to begin")).toBeVisible();
  await officer.beginRound([1, 3]);
  await expectHeading(page, "The votes are counted");
  await expect(page.getByRole("row", { name: /^Bo .*Wins 1 / })).toBeVisible();
  await expectUsable(page);
  expect(await decrypting).toMatchObject({ stage: "counted" });
  expect((await ada.attend()).stdout).toContain("The votes are counted");
  expect(await officer.verdict()).toMatchObject({ valid: true, counts: { board: { bo: 1 } } });
});

test("a guardian who joined with the command shuffles and decrypts in the page", async ({ page }) => {
  const officer = await playOfficer(
    stage,
    shuffledDraft("mixed", { ...BOARD_ONLY, guardians: { count: 2, quorum: 2 } }),
  );
  const ada = guardianByCommand(stage.folder, "Ada");
  const bo = await inMemory(officer, "Bo");
  await officer.appoint([await ada.join(officer.link), cardOf(bo.identity)]);
  await page.goto(officer.link);
  const inUtf16 = Buffer.from(`\ufeff${readFileSync(ada.keyFile)}`, "utf16le");
  await load(page, { name: "key.json", mimeType: "application/json", buffer: inUtf16 });
  await bo.attend(WAITING);
  await expectHeading(page, "The election's key is made");
  await officer.vote([{ board: ["bo"] }, { board: ["ada", "bo"] }]);
  const hash = await officer.close();
  await press(page, "Yes, sign this board");
  await bo.attend({ expectedBoard: hash });
  await expect(page.getByText("Waiting for the officer to begin")).toBeVisible();

  await officer.beginRound([1, 2]);
  await expect(page.getByText("Waiting for Bo.")).toBeVisible();
  await expectUsable(page);
  await bo.attend();
  await expectHeading(page, "The votes are counted");
  expect(await officer.verdict()).toMatchObject({ valid: true, counts: { board: { ada: 1, bo: 2 } } });
});

test("the page helps with the wrong key file and a wrong clock, and follows the time", async ({ page }) => {
  const DAY_MS = 86_400_000;
  const [opens, closes] = [20, 30].map((days) => new Date(Date.now() + days * DAY_MS).toISOString());
  const contact = "The office, room 12";
  const draft = exampleDraft({ ...BOARD_ONLY, group: "ristretto255", guardians: { count: 1, quorum: 1 }, contact });
  const officer = await playOfficer(stage, draft, { opens, closes });
  const [first, second] = await Promise.all([1, 2].map((i) => keyFileFor(stage, officer, `Ada ${i}`)));
  await page.goto(officer.link);
  await press(page, "I have a key file already");
  await load(page, first.file);
  await expect(page.getByText("You are using the key file of Ada 1")).toBeVisible();
  await officer.appoint([second.card]);
  await expect(page.getByRole("alert")).toContainText("If you made more than one key file");
  await press(page, "Use another key file");
  await page.getByText("I have lost my key file or password").click();
  await expect(page.getByRole("group")).toContainText("Every guardian is needed");
  await expect(page.getByText(contact)).toBeVisible();
  await expectUsable(page);

  stage.clock.aheadMs = 6 * 60_000;
  await load(page, second.file);
  await expectHeading(page, "The clocks disagree");
  await expect(page.getByRole("alert")).toContainText("Nothing was signed. The ballot box's clock says");
  await expectUsable(page);
  expect((await officer.follow()).length).toBe(2);
  stage.clock.aheadMs = 0;
  await press(page, "Try again");
  await expectHeading(page, "The election's key is made");

  await officer.vote([{}]);
  await expectHeading(page, "Voting has not begun");
  for (const [days, heading] of [
    [25, "The election is open"],
    [35, "Voting has ended"],
  ]) {
    // A box believes the clock that it starts with.
    stage.clock.aheadMs = days * DAY_MS;
    await stage.restart();
    await expectHeading(page, heading);
  }
});
