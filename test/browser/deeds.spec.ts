/** What the booth makes of the office's deeds. Their timing is in test/election/booth-model.test.ts. */
import { expect, test } from "@playwright/test";
import { violationsOn } from "../support/axe.js";
import { cast, choose, pickLanguage, signIn, submit, visit } from "../support/booth.js";
import { exampleDraft } from "../support/election.js";
import { sharedStage } from "../support/shared-stage.js";
import { ALONE, openElection } from "../support/voting-links.js";

let stage;
test.beforeAll(async () => (stage = await sharedStage()));

const main = (page) => page.getByRole("main");
const heading = (page) => page.getByRole("heading", { level: 1 });

test("from the cue to the cancellation, an open booth learns of each deed", async ({ page }) => {
  const draft = exampleDraft({
    ...ALONE,
    group: "ristretto255",
    languages: ["en", "de"],
    onCue: true,
    maxWeight: 2,
    weightedTotals: "always",
  });
  const { office, links, voters, manifest } = await openElection(stage, draft, 2);
  await page.clock.install();
  await page.goto(links[0]);
  await expect(main(page)).toContainText("Voting begins when the organiser starts it.");
  await office.start();
  await page.clock.runFor(15_000);
  await submit(page);
  await choose(page, ["No"], ["Cy Example"]);
  await expect(main(page)).toContainText("the published totals may show how you voted");
  await expect(page.locator("code.tracker")).toBeVisible();

  await office.withdraw("board", "cy");
  await office.giveNotice("Cy <b>has moved</b> away.", { translations: { de: "Cy ist weggezogen." } });
  await submit(page);
  await expect(page.getByRole("alert")).toContainText(/something new from the organiser.*not cast yet/);
  await expect(page.locator(".news")).toContainText("Cy <b>has moved</b> away.");
  await expect(page.locator(".summary").last()).toContainText(/You chose Cy Example.*has been withdrawn/);
  expect((await stage.box.status(manifest.id)).turnout).toBe(0);
  await pickLanguage(page, "de");
  await expect(page.locator(".news")).toContainText("Cy ist weggezogen.");
  await pickLanguage(page, "en");
  await page.getByRole("button", { name: "Change" }).last().click();
  await expect(page.getByLabel("Withdrawn: cannot win")).toBeChecked();
  await submit(page);
  await expect(page.locator("code.tracker")).toBeVisible();
  await cast(page);

  await office.correctVoter(voters[0].id, { weight: "2" });
  await page.goto("about:blank");
  await signIn(page, links[0]);
  await expect(main(page)).toContainText(/has been annulled, and does not count.*You can vote again/);
  await choose(page, ["Yes"], []);
  await expect(page.locator("code.tracker")).toBeVisible();
  await cast(page);

  await office.removeVoter(voters[0].id);
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await expect(page.getByRole("alert")).toContainText("The organiser has annulled your ballot, so it does not count");
  await expect(page.locator(".receipt")).toHaveCount(0);

  await page.goto("about:blank");
  await signIn(page, links[1]);
  await choose(page, ["No"], []);
  await expect(page.locator("code.tracker")).toBeVisible();
  await office.cancel({ reason: "The roll was wrong." });
  await submit(page);
  await expect(heading(page)).toHaveText("The election has been cancelled");
  await visit(page, links[0]);
  await expect(main(page)).toContainText(/No vote counts.*The roll was wrong/);
  expect(await violationsOn(page)).toEqual([]);
});
