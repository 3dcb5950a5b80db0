/** The public page and the minutes of ranked and score contests and of write-ins. */
import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { fingerprintOf, publicLink } from "@ostrakon/protocol";
import { expectAccessible } from "../support/axe.js";
import { countEveryMethod, WRITTEN } from "../support/every-method.js";
import { sharedStage } from "../support/shared-stage.js";

test.describe.configure({ mode: "serial" });

let link, merge;
const section = (page, name) => page.getByRole("region", { name });
const verdict = (page) => section(page, "Verify the election").getByRole("status");
const verify = (page) => page.getByRole("button", { name: "Verify", exact: true }).click();
const row = (page, name) => page.getByRole("row", { name });

test.beforeAll(async () => {
  const stage = await sharedStage();
  const counted = await countEveryMethod(stage);
  const { election } = counted.simulated;
  [link, merge] = [publicLink(stage.url, election.manifest.id, fingerprintOf(election)), counted.merge];
});
// Every check starts a worker for each core.
test.beforeEach(({ context }) =>
  context.addInitScript(() => Object.defineProperty(navigator, "hardwareConcurrency", { value: 1 })),
);

async function save(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), button.click()]);
  return [download.suggestedFilename(), readFileSync(await download.path(), "utf8")];
}

test("the page waits for the merge, and then shows each method at 320 px, as files and on paper", async ({
  page,
  context,
}) => {
  await page.setViewportSize({ width: 320, height: 600 });
  await context.clock.install();
  await page.goto(link);
  const result = section(page, "Result");
  await expect(result).toContainText(/waits for the election's office.*"welfare"/);
  await expect(section(page, "What stays secret").getByRole("listitem")).toContainText([
    /totals are decrypted.*for "motto", "charity", "venue" and "welfare"\./,
    /shuffled before.*for "council"\./,
    /Every ranking is then published/,
    /written in.*for "welfare"\./,
  ]);
  await merge();
  await context.clock.fastForward(10_000);

  await expect(row(page, "council 0 Wins in round 1 4")).toBeVisible();
  await expect(row(page, /^council 1 Wins in round/)).toBeVisible();
  await page.getByRole("slider").press("Home");
  await expect(row(page, "council 1 1")).toBeVisible();
  await page.getByRole("button", { name: "Next round" }).click();
  await expect(row(page, "council 1 1.75")).toBeVisible();
  await expect(result.locator("[aria-live]")).toContainText("Round 2 of");
  await expect(row(page, "1. motto 0 Wins – 5 (a win) 3")).toBeVisible();
  await expect(row(page, "charity 0 Wins Good")).toBeVisible();
  await expect(row(page, "venue 0 Wins 9 1.29")).toBeVisible();
  await expect(row(page, `${WRITTEN} Written in Wins 3`)).toBeVisible();
  await expect(row(page, "welfare 0 Written in 1")).toBeVisible();
  await expect(page.locator("img")).toHaveCount(0);
  await expect(result.locator(".notice")).toContainText("The office changed this outcome");

  for (const summary of await result.locator("summary").all()) await summary.click();
  await expect(row(page, /^council 1 1\.00000 1\.75000/)).toBeVisible();
  await expect(result).toContainText("Press Verify below");
  await expectAccessible(page);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
  expect(await save(page, page.getByRole("button", { name: "Names written in" }))).toEqual([
    "5-welfare.spellings.csv",
    expect.stringContaining(`"'=Jo"", <img src=x>",2,`),
  ]);
  await verify(page);
  await expect(verdict(page)).toContainText("The record is valid.");
  expect(await save(page, page.getByRole("button", { name: "Rankings (BLT)" }))).toEqual([
    "1-council.blt",
    expect.stringMatching(/^5 2\n-4\n2 1 2 0\n/),
  ]);

  // The reader has stepped back to round 2, and the minutes still have the whole count.
  await page.emulateMedia({ media: "print" });
  await expect(row(page, /^council 1 Wins in round/)).toBeVisible();
  await expect(row(page, /^council 1 1\.00000 1\.75000/)).toBeVisible();
  await expect(page.getByRole("slider")).toBeHidden();
});

test("false or malformed details do not blank the page, and fail its check", async ({ page, context }) => {
  await context.route(/elections\/\w+$/, async (route) => {
    const response = await route.fetch();
    const status = await response.json();
    status.details.council.count.rounds[0].totals = 0.5;
    status.details.charity.grades[0][0]++;
    status.details.motto.pairs[1][0] = 7;
    await route.fulfill({ response, json: { ...status, lot: "0".repeat(64) } });
  });
  await page.goto(link);
  await expect(page.getByText("figures for this contest that cannot be read")).toHaveCount(2);
  await expect(row(page, /^1\. motto 1 Wins/)).toBeVisible();
  await verify(page);
  await expect(verdict(page)).toContainText("something else about how the result was counted and the lot for ties.");
});
