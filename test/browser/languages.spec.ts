import { expect, test } from "@playwright/test";
import { pickLanguage, signIn, submit } from "../support/booth.js";
import { ballotOf, exampleDraft } from "../support/election.js";
import { everyKindOfContest } from "../support/screens.js";
import { sharedStage } from "../support/shared-stage.js";
import { ALONE, openElection } from "../support/voting-links.js";

let stage, simulated;
test.beforeAll(async () => {
  stage = await sharedStage();
  const shape = everyKindOfContest();
  const changes = { languages: ["en", "ar", "it"], title: { ...shape.title, it: "Elezione del circolo" } };
  const draft = { ...ALONE, ...shape, ...changes, ...ballotOf(shape.contests[3]), group: "electionguard3072" };
  simulated = await openElection(stage, exampleDraft(draft));
});

const heading = (page) => page.getByRole("heading", { level: 1 });

for (const [locale, lang, title, signInHeading, weekday] of [
  ["de-CH", "de", "Rowing club election – Stimmabgabe", "Zur Stimmabgabe anmelden", /am (\w+tag|Mittwoch), \d+\. /],
  ["fr-CA", "fr", "Rowing club election – Vote", "Identifiez-vous pour voter", /le (\w+di|dimanche) \d+ /],
  ["es-MX", "es", "Rowing club election – Votación", "Identifíquese para votar", /el \S+, \d+ de /],
  ["ar-EG", "ar", "انتخابات نادي التجديف – التصويت", "سجّل الدخول للتصويت", /يوم ال\S+، \d+ /],
  ["it-IT", "en", "Elezione del circolo – Voting", "Sign in to vote", /on \w+day,? \d+ /],
]) {
  test(`a browser in ${locale} gets ${lang}, and loads no other language`, async ({ browser }) => {
    const page = await browser.newPage({ locale });
    const loaded = [];
    page.on("request", (request) => loaded.push(/assets\/(en|de|fr|es|ar)-/.exec(request.url())?.[1] ?? []));
    await page.goto(simulated.links[0]);
    await expect(heading(page)).toHaveText(signInHeading);
    await expect(page).toHaveTitle(title);
    await expect(page.getByRole("main")).toContainText(weekday);
    await expect(page.locator(`html[lang=${lang}][dir=${lang === "ar" ? "rtl" : "ltr"}]`)).toBeAttached();
    await expect(page.getByRole("banner").getByRole("combobox")).toHaveValue(locale.slice(0, 2));
    expect(loaded.flat()).toEqual([lang]);
    await page.close();
  });
}

test("English stands in for a language that fails to load, and a late one does not undo a pick", async ({
  browser,
}) => {
  const page = await browser.newPage({ locale: "de" });
  await page.route(/assets\/de-/, (route) => route.abort());
  await page.goto(simulated.links[0]);
  await expect(heading(page)).toHaveText("Sign in to vote");
  await expect(page.locator("html")).toHaveAttribute("lang", "en");

  const held = new Promise((resolve) => void page.route(/assets\/fr-/, resolve));
  await page.getByLabel("Language").selectOption("fr");
  const route = await held;
  await pickLanguage(page, "es");
  await route.continue();
  await page.evaluate((url) => import(url).then(() => undefined), route.request().url());
  await expect(heading(page)).toHaveText("Identifíquese para votar");
  await page.close();
});

test("English stands in for a language that is late, until that arrives", async ({ browser }) => {
  const page = await browser.newPage({ locale: "de" });
  let held;
  await page.route(/assets\/de-/, (route) => (held = route));
  await page.goto(simulated.links[0], { waitUntil: "commit" });
  await expect(heading(page)).toHaveText("Sign in to vote");
  await held.continue();
  await expect(heading(page)).toHaveText("Zur Stimmabgabe anmelden");
  await page.close();
});

test("a change of language keeps the choices and the ballot, mirrors the page and counts properly", async ({
  page,
}) => {
  await signIn(page, simulated.links[0]);
  await page.getByLabel("Candidate 3").check();
  const boxIsAt = async () => (await page.getByRole("checkbox").first().boundingBox()).x;
  const middle = page.viewportSize().width / 2;
  expect(await boxIsAt()).toBeLessThan(middle);
  await pickLanguage(page, "ar");
  expect(await boxIsAt()).toBeGreaterThan(middle);
  await expect(page.getByLabel("المرشح 3")).toBeChecked();
  for (const [query, found] of [
    ["21", "نتيجة واحدة"],
    ["9", "نتيجتان"],
    ["العنبر", "10 نتائج"],
    ["البتولا", "11 نتيجة"],
  ]) {
    await page.getByRole("searchbox").fill(query);
    await expect(page.getByText(found, { exact: true })).toBeVisible();
  }
  await pickLanguage(page, "fr");
  await expect(page.getByText("1 choisie sur 2")).toBeVisible();
  await submit(page);
  const tracker = await page.locator("code").innerText();
  await pickLanguage(page, "de");
  await expect(page.getByRole("listitem")).toHaveText(["Candidate 3 (Amber List)"]);
  await page.getByRole("button", { name: "Stimme abgeben" }).click();
  await expect(heading(page)).toHaveText("Ihre Stimme ist abgegeben");
  await expect(page.locator("code")).toHaveText(tracker);
  expect((await simulated.count([1])).assembly).toMatchObject({ c2: 1 });
});
