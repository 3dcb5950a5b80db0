import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { cardOf, ceremonyFingerprint, inGroups, invitationIn } from "@ostrakon/protocol";
import { expectAccessible } from "../support/axe.js";
import { exampleDraft, shuffledDraft, startStage } from "../support/election.js";
import { guardianByCommand, PASSWORD } from "../support/guardian-command.js";
import { guardianInMemory, playOfficer } from "../support/guardians.js";

let stage;
test.beforeAll(async () => (stage = await startStage("guardian page")));
test.afterAll(() => stage.stop());

const NAME = "Ada <b>Example</b>";
const press = (page, name) => page.getByRole("button", { name }).click();
const expectHeading = (page, name) => expect(page.getByRole("heading", { name, level: 1 })).toBeVisible();

async function expectUsable(page) {
  await expectAccessible(page);
  expect(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(true);
}

async function load(page, file, password = PASSWORD) {
  await page.getByLabel("Key file").setInputFiles(file);
  await page.getByLabel("Password").fill(password);
  await press(page, "Open my key file");
}

test("a guardian goes from the link to the decryption of sums in the page", async ({ page, context }) => {
  const officer = await playOfficer(stage, exampleDraft({ group: "electionguard3072" }));
  const [ada, cy] = [NAME, "Cy"].map((name) => guardianByCommand(stage.folder, name));
  const bo = guardianInMemory(stage, await invitationIn(officer.link, fetch), "Bo");
  const cysCard = cy.join(officer.link);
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
  await download.saveAs(ada.keyFile);

  await load(page, ada.keyFile, "not the password");
  await expect(page.getByRole("alert")).toContainText("The password is wrong");
  await expectUsable(page);
  await load(page, ada.keyFile);
  const card = await page.locator("#card").innerText();
  await expectUsable(page);
  const tab = await context.newPage();
  await tab.goto(officer.link);
  await press(tab, "I have a key file already");
  await load(tab, ada.keyFile);
  await expect(tab.getByRole("alert")).toContainText("in use in another tab");
  await tab.close();

  await officer.appoint([card, cardOf(bo.identity), await cysCard]);
  await expect(page.getByText("Waiting for Bo and Cy.")).toBeVisible();
  await Promise.all([bo.attend({ wait: true }), cy.attend("--wait")]);
  await expectHeading(page, "The election's key is made");
  await expect(page.locator("#ceremony")).toHaveText(inGroups(ceremonyFingerprint((await officer.audit()).state)));
  await expect(page.getByText(`${NAME} (you)`)).toBeVisible();
  await expectUsable(page);

  await officer.vote([{ board: ["bo"] }]);
  const hash = await officer.close();
  await page.reload();
  await load(page, ada.keyFile);
  await press(page, "Not now");
  await expectHeading(page, "You have not agreed to decrypt");
  expect((await officer.audit()).state.attested.size).toBe(0);
  await press(page, "Attend again");
  await expect(page.locator("#board")).toHaveText(inGroups(hash));
  await expect(page.getByText("no notes")).toHaveCount(0);
  await expectUsable(page);
  await press(page, "Yes, sign this board");
  const decrypting = cy.attend("--wait", "--board", hash);
  await expect(page.getByText("Waiting for the officer to begin")).toBeVisible();
  await officer.beginRound([1, 3]);
  await expectHeading(page, "The votes are counted");
  expect(await decrypting).toMatchObject({ status: 0 });
  expect(await officer.verdict()).toMatchObject({ valid: true, counts: { board: { bo: 1 } } });
});

test("a guardian who joined by command shuffles and decrypts in the page", async ({ page }) => {
  const officer = await playOfficer(stage, shuffledDraft("mixed"));
  const ada = guardianByCommand(stage.folder, "Ada");
  const invitation = await invitationIn(officer.link, fetch);
  const [bo, cy] = ["Bo", "Cy"].map((name) => guardianInMemory(stage, invitation, name));
  await officer.appoint([await ada.join(officer.link), cardOf(bo.identity), cardOf(cy.identity)]);
  await page.goto(officer.link);
  const inUtf16 = Buffer.from(`\ufeff${readFileSync(ada.keyFile, "utf8")}`, "utf16le");
  await load(page, { name: "key.json", mimeType: "application/json", buffer: inUtf16 });
  await Promise.all([bo, cy].map((guardian) => guardian.attend({ wait: true })));
  await expectHeading(page, "The election's key is made");
  await officer.vote([{ board: ["bo"] }, { board: ["ada", "bo"] }]);
  const hash = await officer.close();
  await press(page, "Attend again");
  await press(page, "Yes, sign this board");
  await Promise.all([bo, cy].map((guardian) => guardian.attend({ expectedBoard: hash })));
  await expect(page.getByText("Waiting for the officer to begin")).toBeVisible();

  await officer.beginRound([1, 2, 3]);
  await expect(page.getByText("Waiting for Bo.")).toBeVisible();
  await expectUsable(page);
  await bo.attend();
  await cy.attend();
  await expect.poll(async () => (await officer.audit()).state.round.mix.factors.has(1), { timeout: 30_000 }).toBe(true);
  await bo.attend();
  await expectHeading(page, "The votes are counted");
  expect((await ada.attend()).stdout).toContain("The votes are counted");
  expect(await officer.verdict()).toMatchObject({ valid: true, counts: { board: { ada: 1, bo: 2 } } });
});
