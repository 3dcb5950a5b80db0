import { expect, test } from "@playwright/test";
import { sheetPages } from "@ostrakon/office";
import { layoutOf } from "@ostrakon/protocol/return-codes";
import { violationsOn } from "../support/axe.js";
import { alteredBallot } from "../support/altered-client.js";
import { cast, choose, codesOnScreen, hurryWorkers, readSheet, signIn, submit, visit } from "../support/booth.js";
import { shuffledDraft } from "../support/election.js";
import { sharedStage } from "../support/shared-stage.js";
import { ALONE, openElection } from "../support/voting-links.js";

let stage, simulated, entry;
// The last test counts what the others have sent.
test.describe.configure({ mode: "serial" });
test.beforeAll(async () => {
  stage = await sharedStage();
  simulated = await openElection(stage, shuffledDraft("return-codes", ALONE), 3);
});

/** The link of the `nth` voter, and what that voter reads on the printed sheet. */
async function readMail(page, nth) {
  await page.setContent([...sheetPages(simulated.manifest, stage.url, [simulated.voters[nth].sheet])].join(""));
  return { link: simulated.links[nth], sheet: await readSheet(page) };
}

async function send(page, link) {
  await signIn(page, link);
  await choose(page, ["No"], ["Cy Example"]);
  await submit(page);
}

async function comeBack(page, link) {
  await page.goto("about:blank");
  await signIn(page, link);
}

test("a voter who is interrupted signs in again, sees the codes and confirms", async ({ page }) => {
  const { link, sheet } = await readMail(page, 0);
  const [[no], [cy, blank]] = [[sheet.codes[0].No], [sheet.codes[1]["Cy Example"], sheet.codes[1]["Unused 1"]]];
  await send(page, link);
  expect(await codesOnScreen(page)).toEqual([
    [["No", no]],
    [
      ["Cy Example", cy],
      ["Unused 1", blank],
    ],
  ]);
  await page.goBack();
  await expect(page.getByText("Your vote is not cast yet")).toBeVisible();
  await expect(page.getByLabel("Confirmation code")).toBeVisible();

  await comeBack(page, link);
  expect(await codesOnScreen(page)).toEqual([
    [["Code 1", no]],
    [
      ["Code 1", cy],
      ["Code 2", blank],
    ],
  ]);
  await page.getByLabel("Confirmation code").fill(simulated.voters[0].code);
  await submit(page);
  await expect(page.getByRole("alert")).toContainText("not your confirmation code");
  expect(await violationsOn(page)).toEqual([]);
  await page.getByLabel("Confirmation code").fill(sheet.confirmation.toLowerCase());
  entry = (await cast(page))["Entry in the record"];
  await expect(page.getByText(sheet.finalisation)).toBeVisible();
  await page.goto(await page.getByRole("link", { name: "Find your ballot" }).getAttribute("href"));
  await expect(page.locator("dt:text-is('Entry') + dd")).toHaveText(entry);
});

test("a code service that is down is tried again, and a confirmation whose answer is lost is found", async ({
  page,
  context,
}) => {
  const { link, sheet } = await readMail(page, 1);
  hurryWorkers(page);
  await context.route("**/codes", (route) => route.abort());
  await send(page, link);
  await expect(page.getByRole("alert")).toContainText("cannot be fetched");
  await context.unrouteAll();
  await submit(page);
  await page.getByLabel("Confirmation code").fill(sheet.confirmation);
  await context.route("**/board", (route) => route.fetch().then(() => route.fulfill({ body: "Welcome" })));
  await context.route("**/confirmations", () => undefined);
  await cast(page);
  await expect(page.getByText(sheet.finalisation)).toBeVisible();
});

test("a ballot that gets no codes cannot be confirmed, only confirmed ones count, and afterwards each voter is told", async ({
  page,
}) => {
  const { election, voters, links } = simulated;
  const [[yes], [ada]] = layoutOf(election.manifest).contests.map(({ primes }) => primes);
  await stage.box.send(
    election.manifest,
    await alteredBallot(stage.context, election, voters[2], [yes * ada * ada], [yes, ada, ada]),
  );
  await signIn(page, links[2]);
  await expect(page.getByRole("alert")).toContainText("it will not count");
  await expect(page.getByLabel("Confirmation code")).toHaveCount(0);

  expect(await simulated.count([1])).toEqual({ statutes: { yes: 0, no: 2 }, board: { ada: 0, bo: 0, cy: 2 } });
  await visit(page, links[2]);
  await expect(page.getByRole("main")).toContainText("not confirmed in time");
  await page.goto("about:blank");
  const { link, sheet } = await readMail(page, 0);
  await page.goto(link);
  await expect(page.getByRole("heading", { name: "You have voted already" })).toBeVisible();
  await page.getByLabel("Confirmation code").fill(sheet.confirmation);
  expect((await cast(page))["Entry in the record"]).toBe(entry);
  await expect(page.getByText(sheet.finalisation)).toBeVisible();
});
