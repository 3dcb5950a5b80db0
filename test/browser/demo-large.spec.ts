/** The demo's two large elections. */
import { expect, test } from "@playwright/test";
import { expectAccessible } from "../support/axe.js";
import { cast, choose, codesOnScreen, readSheet, signIn, submit } from "../support/booth.js";
import { expectCount, startDemo } from "../support/demo.js";

test.describe.configure({ mode: "serial" });

let demo, large, town, work;
test.beforeAll(async () => {
  ({ demo, large, town, work } = await startDemo());
});
test.afterAll(() => demo.stop());

test("the 250-candidate ballot, on the device and split", async ({ page }) => {
  for (const [i, where] of ["never", "always"].entries()) {
    await signIn(page, large.voters[i].link, { where });
    await page.getByLabel("Search the list").fill("juniper");
    await choose(page, ["Candidate 250", `Candidate ${230 + i}`]);
    expect((await cast(page)).Exponentiations).toBe("1522");
  }
  expect(await work()).toEqual([1522, 1522]);
});

test("the paper's test election, with the codes held against the sheet", async ({ page }) => {
  const sheet = await readSheet(page, `${demo.url}/${town.voters[0].sheet}`);
  await expectAccessible(page);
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
  await expectAccessible(page);
  await page.getByLabel("Confirmation code").fill(sheet.confirmation);
  expect((await cast(page)).Where).toBe("109 split across 2 exp-servers, and checked here");
  await expect(page.getByText(sheet.finalisation)).toBeVisible();
  await expectAccessible(page);
  expect(await work()).toEqual(before.map((count) => count + 109));
});

test("closing shows each result as a chart, and the command accepts the records", async ({ page }) => {
  test.slow();
  await page.goto(demo.url);
  await expectCount(page, "Assembly", {
    rows: ["Candidate 250 (Juniper List) Wins 2 ", "Candidate 230 (Juniper List) Wins 1 "],
    counts: { assembly: { c250: 2, c230: 1, c231: 1, c1: 0 } },
  });
  await expectCount(page, "Town", {
    rows: ["Birch List Wins 1 ", "Delta List Wins 1 "],
    counts: { council: { "delta-15": 1, "amber-1": 0 } },
  });
  await expectAccessible(page);
});
