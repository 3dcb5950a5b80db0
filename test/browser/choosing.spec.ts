/** A long list, the question about helper servers, and the receipt. */
import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { cast, choose, signIn, signInSlowly, submit } from "../support/booth.js";
import { ballotOf, contestOf, exampleDraft, shuffledDraft } from "../support/election.js";
import { fakeServers } from "../support/fake-servers.js";
import { sharedStage } from "../support/shared-stage.js";
import { ALONE, openElection } from "../support/voting-links.js";

let stage;
test.beforeAll(async () => (stage = await sharedStage()));
test.use({ viewport: { width: 390, height: 700 } });

const open = (changes) => openElection(stage, exampleDraft({ ...ALONE, group: "electionguard3072", ...changes }));
const button = (page, name) => page.getByRole("button", { name });

test("250 candidates are grouped by party and can be searched, and the chosen ones are found again", async ({
  page,
}) => {
  const contest = contestOf("person", 250, 0, 2);
  const names = { 7: "Zoë Müller", 120: "Łukasz Groß", 248: "Siobhán O’Neil" };
  contest.options = contest.options.map(({ id, name }, i) => ({
    id,
    name: i in names ? { en: names[i] } : name,
    ...(i < 249 && { party: { en: `List ${"ABC"[i % 3]}` } }),
  }));
  const { links } = await openElection(stage, shuffledDraft("mixed", { ...ALONE, ...ballotOf(contest) }));
  await signIn(page, links[0]);
  const [rows, search, count] = [page.locator(".option"), page.getByRole("searchbox"), page.locator(".count")];
  await expect(rows).toHaveCount(250);
  await expect(page.getByRole("heading", { level: 2 })).toHaveText(["List A", "List B", "List C", "No party"]);
  await expect(page.getByRole("group", { name: "List B" }).getByLabel("Zoë Müller")).toBeAttached();

  for (const [query, name] of [
    ["MULLER zoe", names[7]],
    ["lukasz gross", names[120]],
    ["o'neil list c", names[248]],
  ]) {
    await search.fill(query);
    await search.press("Enter");
    await expect(rows).toHaveText([name]);
    await rows.click({ position: { x: 340, y: 10 } });
  }
  await expect(page.getByRole("alert")).toContainText("at most 2");
  await button(page, "Show my choices").last().click();
  await expect(rows).toHaveText([names[120], names[7]]);
  await page.getByLabel(names[120]).uncheck();
  await expect(page.getByLabel(names[120])).toBeFocused();
  await search.fill("nobody");
  await expect(page.getByText("Nothing matches your search.")).toBeVisible();
  await search.clear();
  await page.getByLabel("person 100").check();
  await expect(count).toHaveText("2 of 2 chosen");
  await expect(count).toBeInViewport({ ratio: 1 });
  await submit(page);
  await expect(page.getByRole("listitem")).toHaveText(["Zoë Müller (List B)", "person 100 (List B)"]);
});

test.describe("on a slow device", () => {
  let servers, link;
  test.beforeAll(async () => {
    servers = await fakeServers(2);
    const expServers = servers.all.map(({ url }) => url);
    const contests = [contestOf("first", 2, 0, 1), contestOf("second", 7, 0, 1)];
    [link] = (await open({ ...ballotOf(...contests), group: "ffdhe2048", expServers })).links;
  });
  test.afterAll(() => servers.stop());
  const question = (page) => page.getByText("could learn your vote only if");
  const sent = () => servers.all.flatMap(({ requests }) => requests).length;

  test("a question that comes in the middle of choosing waits for the next screen, and a refusal holds", async ({
    page,
  }) => {
    // Holds the worker's question back until the voter has chosen.
    await page.addInitScript(() => {
      const listen = MessagePort.prototype.addEventListener;
      MessagePort.prototype.addEventListener = function (type, listener) {
        listen.call(this, type, (event) => {
          if (event.data?.path?.[0] === "mayOutsource") window.ask = () => listener(event);
          else listener(event);
        });
      };
    });
    await signInSlowly(page, link);
    await page.getByLabel("first 0").check();
    await page.waitForFunction(() => "ask" in window);
    await page.evaluate(() => (window.ask(), new Promise(requestAnimationFrame)));
    await expect(question(page)).toHaveCount(0);
    await expect(page.getByLabel("first 0")).toBeFocused();
    await submit(page);
    await button(page, "Keep everything on this device").click();
    await expect(page.getByRole("heading", { name: "second" })).toBeFocused();
    await submit(page);
    expect(await cast(page)).toMatchObject({ Where: "All on this device", Why: expect.stringContaining("declined") });
    expect(sent()).toBe(0);
  });

  test("the question leaves the focus alone, and the ballot waits for its answer", async ({ page }) => {
    await signInSlowly(page, link);
    await expect(question(page)).toBeVisible();
    await expect(page.getByRole("heading", { name: "first" })).toBeFocused();
    await choose(page, ["first 1"], []);
    await expect(page.getByRole("heading", { name: "Your ballot is waiting for your answer" })).toBeVisible();
    await submit(page);
    await expect(page.getByText("First choose one of these two")).toBeFocused();
    await expect(button(page, "Keep everything on this device")).toBeInViewport();
    expect(sent()).toBe(0);
    let release;
    const held = new Promise((resolve) => (release = resolve));
    servers.all[0].behave = () => held;
    await button(page, "Use the helper servers").click();
    await expect.poll(sent).toBeGreaterThan(0);
    await expect(page.locator(".seal")).toBeFocused();

    // Nor can it be cast before its tracker is shown.
    await expect(page.getByRole("progressbar")).toBeVisible();
    await button(page, "Cast my vote").press("Enter");
    await expect(page.locator(".seal")).toBeFocused();
    release();
    await expect(page.locator("code")).toBeVisible();
    await expect(button(page, "Cast my vote")).toBeEnabled();
  });
});

test("a description ticks nothing, a double click does not cast, and the receipt can be saved, printed and followed", async ({
  page,
  context,
}) => {
  const contest = contestOf("person", 2, 0, 2);
  const description = `${"I have rowed for years. ".repeat(8)}\nhttps://example.org/my-plans`;
  contest.options[0].description = { en: description };
  await signIn(page, (await open(ballotOf(contest))).links[0]);
  await page.getByText("example.org/my-plans").click();
  await expect(page.getByRole("checkbox", { checked: true })).toHaveCount(0);
  await expect(page.getByLabel("person 0", { exact: true })).toHaveAccessibleDescription(description);

  await choose(page, ["person 1"]);
  await expect(page.locator("code")).toBeVisible();
  await button(page, "Cast my vote").hover();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await button(page, /Change.*person/).click({ timeout: 5000 });
  await expect(page.getByLabel("person 1")).toBeChecked();

  await choose(page, []);
  const shown = (await cast(page))["Ballot tracker"];
  const tracker = shown.replace(/\s/g, "");

  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Save the receipt").click()]);
  const saved = JSON.parse(readFileSync(await download.path(), "utf8"));
  expect(saved).toMatchObject({ link: expect.stringContaining(`tracker=${tracker}`), receipt: { tracker } });

  await page.evaluate(() => (window.print = () => (window.printed = true)));
  await button(page, "Print").click();
  expect(await page.evaluate(() => window.printed)).toBe(true);
  await page.emulateMedia({ media: "print", colorScheme: "dark" });
  const paper = await page.locator("body").innerText();
  for (const text of ["Board election 2027", "Your vote has been cast", shown, saved.link])
    expect(paper).toContain(text);
  expect(paper).not.toMatch(/person 1|Save the receipt|Kernel|close this page|English/);
  await expect(page.locator("body")).toHaveCSS("color", "rgb(31, 28, 25)");
  expect((await page.pdf({ format: "A4" })).toString("latin1").match(/\/Type \/Page\b/g)).toHaveLength(1);
  await page.emulateMedia({ media: "screen" });

  const [found] = await Promise.all([context.waitForEvent("page"), page.getByRole("link", { name: "Find" }).click()]);
  await expect(found.getByRole("main")).toContainText("The ballot box says that the ballot counts.");
});
