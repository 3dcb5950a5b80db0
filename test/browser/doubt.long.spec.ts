/** After a lost answer, or with two voters at one tab, the booth says nothing false about whose vote is cast. */
import { expect, test } from "@playwright/test";
import { cast, choose, signIn, submit } from "../support/booth.js";
import { exampleDraft, shuffledDraft, startStageWithCodes } from "../support/election.js";
import { ALONE, linkAt, openElection } from "../support/voting-links.js";

let stage, staged;
test.beforeAll(async () => {
  stage = await startStageWithCodes("doubt");
  staged = await openElection(stage, exampleDraft(ALONE), 10);
});
test.afterAll(() => stage.stop());

const linkOf = (code) => linkAt(stage, staged, code);
const nextCode = () => staged.voters.pop().code;
const vote = (page) => choose(page, ["No"], ["Bo Example"]);
const done = (page) => page.getByRole("heading", { name: "Your vote has been cast" });
const alert = (page) => page.getByRole("alert");

async function enter(page, code) {
  await page.getByLabel("Voting code").fill(code);
  await submit(page);
}

/** Presses Cast, and answers in the box's place as a hotel's sign-in page would. */
async function castInVain(page, { stored }) {
  const intercept = async (route) => {
    if (stored) await route.fetch();
    await route.fulfill({ body: "Welcome" });
  };
  await page.context().route("**/board", intercept, { times: 1 });
  await submit(page);
  await expect(alert(page)).toContainText("No receipt came back");
}

test("changes after a lost answer are not taken for cast", async ({ page }) => {
  await signIn(page, linkOf(nextCode()));
  await vote(page);
  await castInVain(page, { stored: true });
  await page.getByRole("button", { name: /Change.*statutes/ }).click();
  await page.getByLabel("Yes", { exact: true }).check();
  await submit(page);
  await expect(page.getByRole("main")).toContainText("may or may not be cast");
  await expect(page.getByRole("main")).not.toContainText("not cast yet");
  await page.reload();
  await expect(alert(page)).toHaveText(/vote that you sent is cast.*changes.*are not cast/);
});

test("a second vote that never arrived is not taken for the first", async ({ page }) => {
  const code = nextCode();
  for (const send of [cast, () => castInVain(page, { stored: false })]) {
    await page.goto("about:blank");
    await signIn(page, linkOf(code));
    await vote(page);
    await send(page);
  }
  await page.reload();
  await expect(alert(page)).toContainText("Sign in again to find out");
  await enter(page, code);
  await expect(alert(page)).toContainText("has not reached the ballot box");
});

test("signing in again after a lost answer gives the receipt", async ({ page }) => {
  await signIn(page, linkOf(nextCode()));
  await vote(page);
  await castInVain(page, { stored: true });
  await page.evaluate(() => history.go(-3));
  await expect(page.getByLabel("Voting code")).toBeVisible();
  await submit(page);
  await expect(done(page)).toBeVisible();
});

test("the next voter at a tab gets neither the choices nor the receipt of the last", async ({ page }) => {
  await signIn(page, linkOf(nextCode()));
  await vote(page);
  await castInVain(page, { stored: true });
  await page.evaluate(() => history.go(-3));
  await enter(page, nextCode());
  await expect(page.getByLabel("No", { exact: true })).not.toBeChecked();
  await page.reload();
  await expect(alert(page)).toContainText("had begun is not cast");
});

test("a link without a code, opened again in the same tab, is a new visit", async ({ page }) => {
  for (const send of [cast, () => castInVain(page, { stored: true })]) {
    await page.goto(linkOf());
    await enter(page, nextCode());
    await vote(page);
    await send(page);
  }
  await page.goto(linkOf());
  await expect(page.getByLabel("Voting code")).toBeVisible();
  await expect(alert(page)).toHaveCount(0);
});

test("an unconfirmed ballot is not called cast, even if the election fails to load", async ({ page, context }) => {
  const coded = await openElection(stage, shuffledDraft("return-codes", ALONE));
  await signIn(page, coded.links[0]);
  await vote(page);
  await submit(page);
  await expect(page.getByLabel("Confirmation code")).toBeVisible();
  await context.route(`**/api/elections/${coded.election.manifest.id}`, (route) => route.abort(), { times: 1 });
  await page.reload();
  await page.getByRole("button", { name: "Try again" }).click();
  await expect(alert(page)).toContainText("may not be cast");
  await expect(done(page)).toHaveCount(0);
});
