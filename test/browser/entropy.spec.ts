import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { startService } from "@ostrakon/server-kit";
import { mountBenchPages } from "../../cli/dist/servers/bench-pages.js";
import { expectAccessible } from "../support/axe.js";
import { local } from "../support/election.js";

let pages, browser, page;
test.beforeAll(async ({ playwright, launchOptions }) => {
  pages = await startService(local(), (app) => mountBenchPages(app, "/"));
  // The headless shell now and then moves a pointer of its own, which would be counted.
  browser = await playwright.chromium.launch({ ...launchOptions, executablePath: process.env.OSTRAKON_CHROMIUM });
});
test.beforeEach(async () => void (page = await browser.newPage()));
test.afterEach(() => page.close());
test.afterAll(() => Promise.all([browser.close(), pages.stop(0)]));

const open = (page) => page.goto(`${pages.url}/entropy.html`);

/** Waits for a source's row to show these figures. */
function expectRow(page, source, { events, bits }) {
  const row = page.getByRole("row").filter({ has: page.getByRole("rowheader", { name: source }) });
  return expect(row.locator("td:nth-last-child(-n + 2)")).toHaveText([String(events), String(bits)]);
}

async function moveMouse(page, moves) {
  for (let i = 0; i < moves; i++) await page.mouse.move(5 + i, 5 + (i % 7));
}

/** By a scripted click, which adds no events. */
const press = (page, name) => page.getByRole("button", { name }).dispatchEvent("click");

async function exported(page, format) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, `Export ${format}`)]);
  return readFileSync(await download.path(), "utf8");
}

test("the mouse and the keys are counted by source, and no key is shown or exported", async () => {
  await open(page);
  await expectRow(page, "getRandomValues", { events: 1, bits: 256 });
  await page.getByLabel("Type here").focus();
  await page.keyboard.type("qzxjvkw");
  await moveMouse(page, 10);
  await page.mouse.down();
  await page.mouse.up();
  await expectRow(page, "mousemove", { events: 10, bits: 20 });
  await expectRow(page, "mousedown", { events: 1, bits: 2 });
  await expectRow(page, "mouseup", { events: 1, bits: 1 });
  await expectRow(page, "keydown", { events: 7, bits: 7 });
  await expectRow(page, "keyup", { events: 7, bits: 7 });
  await expectRow(page, "touchmove", { events: 0, bits: 0 });
  await expect(page.getByLabel("Type here")).toHaveValue("");

  const [json, csv] = [await exported(page, "JSON"), await exported(page, "CSV")];
  expect(JSON.parse(json).readyAfterMs).toBeNull();
  expect(JSON.parse(json).sources).toContainEqual({ source: "keydown", events: 7, bits: 7, counted: true });
  expect(csv.split("\r\n")).toEqual(expect.arrayContaining(["mousemove,10,20,true", "getRandomValues,1,256,false"]));
  expect(json + csv + (await page.content())).not.toContain("qzx");
});

test("the navigation leads here and keeps the servers, and a scripted event and a held key earn nothing", async () => {
  await page.goto(`${pages.url}/?servers=https://a.example`);
  await page.getByRole("link", { name: "Entropy" }).dispatchEvent("click");
  await expect(page.locator("[aria-current=page]")).toHaveText("Entropy");
  await expect(page.getByRole("link", { name: "Ballot", exact: true })).toHaveAttribute("href", /servers=.*a\.example/);

  await page.getByRole("main").dispatchEvent("mousemove", { clientX: 9 });
  for (let i = 0; i < 4; i++) await page.keyboard.down("a");
  await expectRow(page, "mousemove", { events: 1, bits: 0 });
  await expectRow(page, "keydown", { events: 4, bits: 1 });
});

test("events alone make the accumulator ready, and Reset starts again, at 320 px and within the policy", async () => {
  const errors = [];
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("pageerror", (error) => errors.push(error.message));
  await page.setViewportSize({ width: 320, height: 640 });
  expect((await open(page)).headers()["content-security-policy"]).toContain("default-src 'none'");
  await moveMouse(page, 100);
  await expect(page.getByRole("status")).toContainText("Not ready");
  await moveMouse(page, 28);
  await expect(page.getByRole("status")).toHaveText(/^Ready after [\d.]+ m?s\.$/);
  await expect(page.getByRole("progressbar")).toHaveJSProperty("position", 1);
  await expect(page.getByText(/^[0-9a-f]{32}$/)).toBeVisible();
  const { sources, bitsFromEvents, readyAfterMs } = JSON.parse(await exported(page, "JSON"));
  expect(sources.reduce((sum, { bits }) => sum + bits, 0)).toBe(bitsFromEvents + 256);
  expect(readyAfterMs).toBeGreaterThan(0);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
  expect(errors).toEqual([]);
  await expectAccessible(page);

  await press(page, "Reset");
  await expect(page.getByRole("status")).toContainText("Not ready");
  await moveMouse(page, 3);
  await expectRow(page, "mousemove", { events: 3, bits: 6 });
});
