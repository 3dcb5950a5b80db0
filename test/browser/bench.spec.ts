import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { violationsOn } from "../support/axe.js";
import { ostrakonServer } from "../support/command.js";

let pages, servers;
test.beforeAll(async () => {
  [pages, ...servers] = await Promise.all(
    [["bench", "--host", "localhost"], ["exp-server"], ["exp-server"]].map((args) => ostrakonServer(args)),
  );
});
test.afterAll(() => Promise.all([pages, ...servers].map((server) => server.stop())));

async function exported(page, format) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: `Export ${format}` }).click(),
  ]);
  return readFileSync(await download.path(), "utf8");
}

async function run(page, file, settings, ending = "Done.") {
  // The page's clock only ends each warm-up, of which one round will do. The worker has its own.
  await page.addInitScript(() => {
    let now = 0;
    performance.now = () => (now += 200);
  });
  await page.goto(`${pages.url}/${file}?${new URLSearchParams({ runs: "1", ...settings })}`);
  await page.getByRole("button", { name: "Run" }).click();
  await expect(page.getByRole("status")).toHaveText(ending, { timeout: 90_000 });
  return JSON.parse(await exported(page, "JSON"));
}

const failures = ({ results }) => results.filter(({ medianMs }) => !(medianMs >= 0));

test("the command prints a QR code when given a host", () => expect(pages.log()).toMatch(/[▀▄█]{7}/));

test("every contender exponentiates correctly, with a chart and exports", async ({ page }) => {
  const local = "wasm-fma,wasm-simd,bigint,jsbn,plain-bigint,gmp-wasm";
  const contenders = `${local},one-server,split-unchecked,split-decoys,split-checked,split-auto`;
  const report = await run(page, "", {
    contenders,
    modulus: "1024",
    batch: "1,3",
    servers: servers.map(({ url }) => url).join(" "),
  });
  expect([report.results.length, failures(report)]).toEqual([22, []]);
  expect(report.state).toBe("finished");
  expect(report.device.Browser).toContain("Chrome");
  await expect(page.locator("canvas")).toBeVisible();
  const lines = (await exported(page, "CSV")).trim().split("\r\n");
  expect([lines.length, lines[1]]).toEqual([23, expect.stringMatching(/^"wasm-fma",1,/)]);
  expect(await violationsOn(page)).toEqual([]);
});

test("every library's primitives are correct", async ({ page }) => {
  const report = await run(page, "primitives.html", {});
  expect([report.results.length, failures(report)]).toEqual([5 * 4 + 8 * 2 + 2 * 2, []]);
});

test("ballots are made and verified", async ({ page }) => {
  const report = await run(page, "ballot.html", { options: "2,12" });
  expect([report.results.length, failures(report)]).toEqual([12, []]);
});

test("the paper's test election is voted in, with short and with full exponents", async ({ page }) => {
  const report = await run(page, "return-codes.html", { contenders: "wasm-fma" });
  expect([report.results.length, failures(report)]).toEqual([2 * (4 + 1), []]);
});

test("every curve multiplies correctly, and tables are built and read", async ({ page }) => {
  const report = await run(page, "curves.html", { batch: "40" });
  expect([report.results.length, failures(report)]).toEqual([4 + 2 * 2, []]);
});

test("oblivious transfers run locally and on the servers", async ({ page }) => {
  const settings = { contenders: "wasm-fma", places: "local,outsourced", modulus: "1024", choices: "1,100" };
  const report = await run(page, "transfer.html", { ...settings, servers: servers.map(({ url }) => url).join(" ") });
  expect([report.results.length, failures(report)]).toEqual([2 * 2 * 2, []]);
  expect(
    failures(
      await run(page, "transfer.html", { ...settings, choices: "1", servers: servers[0].url }, "1 of 2 cases failed."),
    ),
  ).toMatchObject([{ contender: "wasm-fma, outsourced", note: "This needs the addresses of more servers." }]);
});

test("a server's wrong answer is a failure, not a time", async ({ page, context }) => {
  await context.route(`${servers[0].url}/api/modexp`, (route) =>
    route.fulfill({ json: { modexps: [{ r: "4" }] }, headers: { "access-control-allow-origin": "*" } }),
  );
  const report = await run(
    page,
    "",
    { contenders: "one-server", batch: "1", servers: servers[0].url },
    "Every case failed.",
  );
  expect(report.results).toMatchObject([{ runs: 0, note: "Wrong result." }]);
});

test("a ballot that the servers did not help with is a failure, not a time", async ({ page, context }) => {
  const urls = servers.map(({ url }) => url);
  const settings = { contenders: "wasm-simd", options: "2", when: "always", servers: urls.join(" ") };
  const expectFailure = async (changes, note) => {
    const { results } = await run(page, "ballot.html", { ...settings, ...changes }, /Done|failed/);
    expect(results).toMatchObject([{ runs: 0, note: expect.stringMatching(note) }]);
    await expect(page.getByRole("status")).toHaveText("Every case failed.");
  };
  const [prepared] = (await run(page, "ballot.html", settings)).results;
  expect(prepared.note).toMatch(/, [1-9]\d* powers outsourced/);

  await expectFailure({ servers: "" }, "more servers");
  await context.route(`${urls[0]}/api/modexp`, async (route) => {
    const response = await route.fetch();
    const json = await response.json();
    json.modexps[0].r = "4";
    await route.fulfill({ response, json });
  });
  await expectFailure({}, `^${urls[0]}: .*wrong`);
  await context.route(`${urls[0]}/api/modexp`, (route) => route.abort());
  await expectFailure({}, `^${urls[0]}: .*reach`);
});

test("an export says that its run is under way, or was cancelled", async ({ page }) => {
  await page.goto(`${pages.url}/?contenders=jsbn&modulus=1024&batch=1,10000&runs=1`);
  await page.getByRole("button", { name: "Run" }).click();
  expect(JSON.parse(await exported(page, "JSON"))).toMatchObject({ state: "running", results: [{ work: 1 }] });
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(page.getByRole("status")).toHaveText("Cancelled.");
  expect(JSON.parse(await exported(page, "JSON"))).toMatchObject({ state: "cancelled", results: [{ work: 1 }] });
  expect(await exported(page, "CSV")).toMatch(/"state".*\r\n.*"cancelled"/);
});

test("a bad setting is named, and a long run can be cancelled", async ({ page }) => {
  await page.goto(`${pages.url}/?contenders=jsbn&modulus=8192&batch=0`);
  await page.getByRole("button", { name: "Run" }).click();
  await expect(page.getByRole("alert")).toContainText("Batch sizes");
  await page.getByLabel("Batch sizes").fill("1000");
  await page.getByRole("button", { name: "Run" }).click();
  await expect(page.getByRole("status")).toContainText("Measuring jsbn");
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(page.getByRole("status")).toHaveText("Cancelled.");
  await expect.poll(() => page.workers().length).toBe(0);
});
