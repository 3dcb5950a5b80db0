import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { expectAccessible } from "../support/axe.js";
import { cast, choose, signIn, submit } from "../support/booth.js";
import { scratchFolder } from "../support/command.js";
import { expectCount, startDemo } from "../support/demo.js";

test.describe.configure({ mode: "serial" });

let demo, small, town, servers, work, recordFolder;
test.beforeAll(async () => {
  ({ demo, small, town, servers, work } = await startDemo());
});
test.afterAll(() => demo.stop());

test("a vote made on the device, from the printed link", async ({ page }) => {
  const complaints = [];
  page.on("console", (message) => complaints.push(message.text())).on("pageerror", (error) => complaints.push(error));
  await signIn(page, demo.lines[1]);
  await choose(page, ["Yes"], ["Ada Example", "Bo Example"]);
  const facts = await cast(page);
  expect(facts).toMatchObject({ Where: "All on this device", Kernel: "wasm-fma", Exponentiations: "52" });
  expect(Number(facts["Kernel workers"])).toBeGreaterThan(0);
  expect(await work()).toEqual([0, 0]);
  expect(page.url()).not.toContain("code=");
  expect(complaints).toEqual([]);
});

test("a vote split across the two servers, on another kernel", async ({ page }) => {
  await signIn(page, small.voters[1].link, { where: "always", kernel: "bigint" });
  await choose(page, ["No"], ["Ada Example"]);
  expect(await cast(page)).toMatchObject({
    Where: "52 split across 2 exp-servers, and checked here",
    Kernel: "bigint",
  });
  expect(await work()).toEqual([52, 52]);
});

test("a typed code, an overvote prevented, and a change after the review", async ({ page }) => {
  const { code } = small.voters[2];
  await page.goto(small.booth);
  await page.getByLabel("Voting code").fill(code.replace(/^./, (first) => (first === "A" ? "B" : "A")));
  await submit(page);
  await expect(page.getByRole("alert")).toContainText("typing mistake");
  await expect(page.getByRole("alert")).toBeFocused();
  await expectAccessible(page);
  await page.getByLabel("Voting code").fill(code.toLowerCase().replaceAll("-", " "));
  await submit(page);
  await choose(page, ["Yes"], ["Bo Example", "Cy Example"]);
  const first = await page.locator("code").innerText();
  await expectAccessible(page);

  await page.goBack();
  await page.getByLabel("Eli Example").click();
  await expect(page.getByRole("alert")).toContainText("at most 2");
  await expect(page.getByLabel("Eli Example")).not.toBeChecked();
  await expectAccessible(page);
  await page.getByLabel("Bo Example").uncheck();
  await submit(page);
  await expect(page.locator("code")).not.toHaveText(first);
  const tracker = await page.locator("code").innerText();
  expect((await cast(page))["Ballot tracker"]).toBe(tracker);
  await expectAccessible(page);
});

test("a second vote says that it replaces the first", async ({ page }) => {
  await signIn(page, small.voters[1].link);
  await expect(page.getByText("it replaces the earlier one")).toBeVisible();
  await choose(page, [], ["Ada Example"]);
  await cast(page);
});

test("closing shows the result as a chart, and the command accepts the record", async ({ page }) => {
  await page.goto(demo.url);
  await expect(page.getByText("3 of 6 have voted")).toBeVisible();
  await expectAccessible(page);
  recordFolder = await expectCount(page, "Rowing club", {
    rows: ["Yes 2 100.0%", "No 0 0.0%", "Ada Example Wins 2 ", "Bo Example Tied 1 ", "Cy Example Tied 1 "],
    counts: { referendum: { yes: 2, no: 0 }, board: { ada: 2, bo: 1, cy: 1, dee: 0, eli: 0 } },
  });
  await expectAccessible(page);
  await page.goto(small.voters[3].link);
  await expect(page.getByRole("heading", { level: 1 })).toContainText("Voting has closed");
});

test("the verify line works in any folder, with nothing on the PATH", async ({ page }) => {
  await page.goto(demo.url);
  const line = await page.getByRole("region", { name: "Rowing club" }).locator("code").innerText();
  const elsewhere = scratchFolder();
  const run = () => execFileSync("/bin/sh", ["-c", line], { cwd: elsewhere.path, env: { PATH: elsewhere.path } });
  try {
    expect(String(run())).toContain("The record is valid");
  } finally {
    elsewhere.remove();
  }
});

test("Ctrl-C stops every process and leaves nothing behind", async ({ page }) => {
  await page.goto(demo.url);
  await expect(page.getByRole("region", { name: "Assembly" })).toContainText("Open");
  expect(await demo.stop("SIGINT")).toBe(0);
  await expect(page.getByRole("alert")).toContainText("The demo does not answer");
  await expect(page.getByRole("region")).toHaveCount(0);
  for (const url of [demo.url, small.booth, town.manifest.codeService.url, ...servers])
    await expect(fetch(url)).rejects.toThrow();
  expect(existsSync(recordFolder)).toBe(false);
  expect(demo.log()).not.toContain(small.voters[0].code);
});
