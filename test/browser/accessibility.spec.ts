/** Rules that hold on every screen of the booth. */
import { expect, test } from "@playwright/test";
import { expectAccessible, violationsOn } from "../support/axe.js";
import { pickLanguage } from "../support/booth.js";
import { ballotOf, exampleDraft } from "../support/election.js";
import { fakeServers } from "../support/fake-servers.js";
import { hostile, misfits, resizerOf, tabUntil } from "../support/booth-layout.js";
import { everyKindOfContest, walkTheBooth } from "../support/screens.js";
import { sharedStage } from "../support/shared-stage.js";
import { ALONE, openElection } from "../support/voting-links.js";

let stage, servers;
test.beforeAll(async () => ([stage, servers] = await Promise.all([sharedStage(), fakeServers(2)])));
test.afterAll(() => servers.stop());
const PHONE = { width: 390, height: 700 };
test.use({ viewport: PHONE });

test("axe does find what is wrong, also after an earlier run in the same document", async ({ page }) => {
  await page.setContent('<html lang="en"><title>A</title><main><h1>A</h1></main></html>');
  expect(await violationsOn(page)).toEqual([]);
  await page.locator("main").evaluate((main) => (main.innerHTML += '<p style="color: #ccc">Pale</p><input>'));
  expect((await violationsOn(page)).map(([id]) => id)).toEqual(["color-contrast", "label"]);
  await expect(expectAccessible(page)).rejects.toThrow(/dark[^]*color-contrast/);
});

test("every screen passes axe in light, in dark and in Arabic, and fits 320 px at 200% text, whatever an officer wrote", async ({
  page,
}) => {
  test.slow();
  const shape = everyKindOfContest((en, ar) => ({ en: hostile(en), ar: hostile(ar) }));
  const resize = await resizerOf(page);
  let read = "";
  await walkTheBooth(page, { stage, servers }, shape, (name) =>
    test.step(name, async () => {
      // Axe asks less contrast of large text, so it looks at the usual size.
      await resize(PHONE, 16);
      await expectAccessible(page);
      await expect(page.locator("button.main:not(form [type=submit]), [type=submit]:not(.main)")).toHaveCount(0);
      await expect(page.locator("[type=submit]")).toHaveCount(await page.locator("form").count());
      await pickLanguage(page, "ar");
      // A language changes no colour.
      expect(await violationsOn(page, { rules: { "color-contrast": { enabled: false } } })).toEqual([]);
      const directions = await page
        .locator("code, input.code")
        .evaluateAll((codes) => codes.map((code) => getComputedStyle(code).direction));
      expect(directions).not.toContain("rtl");

      await resize({ width: 320, height: 568 }, 32);
      for (const language of ["ar", "de", "en"]) {
        if (language !== "ar") await pickLanguage(page, language);
        expect(await page.evaluate(misfits), language).toEqual({ sideways: 0, wrong: [] });
        read += await page.evaluate(() => document.body.textContent);
      }
      await expect(page.locator("body img, body script")).toHaveCount(0);
    }),
  );
  const texts = JSON.stringify(shape).match(/W{120}(\\.|[^"])+/g);
  expect(texts.length).toBeGreaterThan(80);
  for (const text of texts) expect(read).toContain(JSON.parse(`"${text}"`));
  expect(await page.title()).toContain(shape.title.en);
});

test("a vote by keyboard alone, with the focus always in sight", async ({ page }) => {
  const shape = everyKindOfContest();
  const [statutes, , , assembly] = shape.contests;
  const draft = exampleDraft({ ...ALONE, ...shape, ...ballotOf(statutes, assembly), group: "electionguard3072" });
  const simulated = await openElection(stage, draft);
  const { keyboard } = page;
  const arriveAt = (name) => expect(page.getByRole("heading", { name, level: 1 })).toBeFocused();
  const tabTo = (target) => tabUntil(page, target);
  const candidate = (n) => page.getByLabel(`Candidate ${n}`, { exact: true });

  await page.goto(simulated.links[0].replace(/code=[^&]+&/, ""));
  await arriveAt("Sign in");
  await tabTo(page.getByLabel("Voting code"));
  await keyboard.press("Enter");
  await expect(page.getByRole("alert")).toBeFocused();
  await tabTo(page.getByLabel("Voting code"));
  await keyboard.insertText(simulated.voters[0].code);
  await keyboard.press("Enter");

  await arriveAt("statutes");
  await expect(page.getByRole("radio", { checked: true })).toHaveCount(0);
  await tabTo(page.getByLabel("Yes"));
  await keyboard.press("Space");
  await tabTo(page.getByRole("button", { name: "Clear my choice" }));
  await keyboard.press("Enter");
  await expect(page.getByRole("radio", { checked: true })).toHaveCount(0);
  await keyboard.press("ArrowDown");
  await keyboard.press("Enter");

  await arriveAt("assembly");
  for (const n of [1, 14, 15]) {
    await tabTo(candidate(n));
    await keyboard.press("Space");
  }
  await expect(page.getByRole("alert")).toBeFocused();
  await keyboard.press("Shift+Tab");
  await expect(candidate(15)).toBeFocused();
  await tabTo(page.getByRole("button", { name: "Continue" }));
  await keyboard.press("Enter");

  await arriveAt("Check your choices");
  await expect(page.getByRole("status")).toHaveText("Your ballot is ready to be sent.");
  await tabTo(page.getByRole("button", { name: "Cast my vote" }));
  await keyboard.press("Enter");
  await arriveAt("Your vote has been cast");
  const counts = await simulated.count([1]);
  expect(counts).toMatchObject({ statutes: { yes: 0, no: 1 }, assembly: { c0: 1, c13: 1, c14: 0 } });
});
