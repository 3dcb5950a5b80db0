import { expect, test } from "@playwright/test";
import { sheetPages } from "@ostrakon/office";
import { primesOf } from "@ostrakon/protocol/return-codes";
import { violationsOn } from "../support/axe.js";
import { alteredRows } from "../support/altered-client.js";
import { cast, choose, codesOnScreen, hurryWorkers, readSheet, signIn, submit, visit } from "../support/booth.js";
import { shuffledDraft } from "../support/election.js";
import { holdCeremony } from "../support/guardians.js";
import { sharedStage } from "../support/shared-stage.js";
import { ALONE, linkAt, openElection } from "../support/voting-links.js";

let stage, simulated, entry;
// The last test counts what the others have sent.
test.describe.configure({ mode: "serial" });
test.beforeAll(async () => {
  stage = await sharedStage();
  simulated = await openElection(stage, shuffledDraft("return-codes", ALONE), 4);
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

const ticketsIn = (page) => page.evaluate(() => localStorage.length);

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
  expect(await ticketsIn(page)).toBe(1);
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
  expect(await ticketsIn(page)).toBe(0);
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
  await context.route("**/confirmations", (route) => route.abort());
  await submit(page);
  await expect(page.getByRole("alert")).toContainText(/finalisation code cannot be fetched.*your vote counts/);
  await context.unrouteAll();
  await cast(page);
  await expect(page.getByText(sheet.finalisation)).toBeVisible();
});

test("another browser gets no codes, and the voter votes there with a new sheet", async ({ page }) => {
  const [voter, link] = [simulated.voters[3], simulated.links[3]];
  await simulated.send(voter, { statutes: ["yes"], board: ["ada"] });
  await readMail(page, 3);
  await expect(page.locator("body")).toContainText("ask the organiser for a new sheet");
  await signIn(page, link);
  await expect(page.getByRole("alert")).toContainText(/only the browser that sent it.*new code sheet.*not cast yet/);
  await simulated.office.replaceVoter(voter.id);
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("The organiser has annulled your ballot");

  const [{ sheet, link: newLink }] = (await simulated.office.revealCodes({ voters: [voter.id] })).voters;
  await page.goto("about:blank");
  await send(page, newLink);
  await page.getByLabel("Confirmation code").fill(sheet.confirmationCode);
  await cast(page);
});

test("in format 1 any browser shows the codes, and no new sheet is promised", async ({ page }) => {
  const { officer } = await holdCeremony(stage, { ...shuffledDraft("return-codes"), format: 1 }, ["Ada"]);
  const [{ code, issued }] = await officer.vote([null]);
  const link = linkAt(stage, (await officer.follow()).state, code);
  await page.setContent([...sheetPages(officer.manifest, link, [issued.sheet])].join(""));
  const sheet = await readSheet(page);
  await expect(page.locator("body")).not.toContainText("new sheet");
  await send(page, link);
  await codesOnScreen(page);
  expect(await ticketsIn(page)).toBe(0);
  await comeBack(page, link);
  expect((await codesOnScreen(page))[0]).toEqual([["Code 1", sheet.codes[0].No]]);
  await expect(page.getByRole("main")).not.toContainText("new code sheet");
  await page.getByLabel("Confirmation code").fill(sheet.confirmation);
  await cast(page);
  await expect(page.getByText(sheet.finalisation)).toBeVisible();

  await officer.close();
  await visit(page, link);
  await expect(page.getByRole("heading", { name: "You have voted already" })).toBeVisible();
  await page.getByLabel("Confirmation code").fill(sheet.confirmation);
  await cast(page);
  await expect(page.getByText(sheet.finalisation)).toBeVisible();
});

test("a ballot that gets no codes cannot be confirmed, only confirmed ones count, and afterwards each voter is told", async ({
  page,
}) => {
  const { election, voters, links } = simulated;
  const { manifest } = election;
  const [[yes], [ada]] = manifest.contests.map((contest) => primesOf(manifest, contest));
  const { message, ticket } = await alteredRows(
    stage.context,
    election,
    voters[2],
    [[yes], [ada * ada]],
    [yes, ada, ada],
  );
  await stage.box.send(manifest, message);
  await page.goto(links[2]);
  const name = `ostrakon ${manifest.id} ${message.body.credential} ${ticket.tracker}`;
  await page.evaluate((item) => localStorage.setItem(...item), [name, JSON.stringify(ticket)]);
  await submit(page);
  await expect(page.getByRole("alert")).toContainText(/it will not count.*new code sheet/);
  await expect(page.getByLabel("Confirmation code")).toHaveCount(0);

  expect(await simulated.count([1])).toEqual({ statutes: { yes: 0, no: 3 }, board: { ada: 0, bo: 0, cy: 3 } });
  await visit(page, links[2]);
  await expect(page.getByRole("main")).toContainText("not confirmed in time");
  expect(await ticketsIn(page)).toBe(0);
  await visit(page, links[0]);
  await expect(page.getByRole("main")).toContainText(/Your vote has been cast.*code can no longer be shown/);
  await expect(page.locator("dt:text-is('Entry in the record') + dd")).toHaveText(entry);
});
