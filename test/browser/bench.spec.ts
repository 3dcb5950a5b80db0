import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { startExpServer } from "@ostrakon/exp-server";
import { violationsOn } from "../support/axe.js";
import { ostrakonServer } from "../support/command.js";
import { local } from "../support/election.js";

let pages, servers, context, page;
test.beforeAll(async ({ browser }) => {
  pages = await ostrakonServer(["bench", "--host", "localhost"]);
  servers = await Promise.all([1, 2].map(() => startExpServer({ ...local(), threads: 1 })));
  context = await browser.newContext();
  page = await context.newPage();
  // The page's clock only ends each warm-up, of which one round will do. The worker has its own.
  await page.addInitScript(() => {
    let now = 0;
    performance.now = () => (now += 200);
  });
});
test.afterEach(() => context.unrouteAll());
test.afterAll(() => Promise.all([context.close(), pages.stop(), ...servers.map((server) => server.stop(0))]));

async function exported(format) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: `Export ${format}` }).click(),
  ]);
  return readFileSync(await download.path(), "utf8");
}

async function run(file, settings, ending = "Done.") {
  await page.goto(`${pages.url}/${file}?${new URLSearchParams({ runs: "1", ...settings })}`);
  await page.getByRole("button", { name: "Run" }).click();
  await expect(page.getByRole("status")).toHaveText(ending, { timeout: 90_000 });
  return JSON.parse(await exported("JSON"));
}

/**
 * Does each case, or those of one `work`, without a warm-up, as the headless runner does. Gives the names of the parts that
 * were timed, and throws if a result is wrong.
 */
const sampleOnce = (suite, settings, work) =>
  page.evaluate(
    async ([suite, settings, work]) => {
      const [{ bench, stop }, parts] = [window.startSession(), []];
      for (const [index, each] of (await bench.plan(suite, settings)).entries()) {
        if (work && each.work !== work) continue;
        await bench.open(index);
        parts.push(...Object.keys((await bench.sample("once", false)).ms));
      }
      stop();
      return parts;
    },
    [suite, settings, work],
  );

const failures = ({ results }) => results.filter(({ medianMs }) => !(medianMs >= 0));

test("the command prints a QR code when given a host", () => expect(pages.log()).toMatch(/[▀▄█]{7}/));

test("every contender exponentiates correctly, with a chart and exports", async () => {
  const local = "wasm-fma,wasm-simd,bigint,jsbn,plain-bigint,gmp-wasm";
  const contenders = `${local},one-server,split-unchecked,split-decoys,split-checked,split-auto`;
  const report = await run("", {
    contenders,
    modulus: "1024",
    batch: "3",
    servers: servers.map(({ url }) => url).join(" "),
  });
  expect([report.results.length, failures(report)]).toEqual([11, []]);
  expect(report.state).toBe("finished");
  expect(report.device.Browser).toContain("Chrome");
  await expect(page.locator("canvas")).toBeVisible();
  const lines = (await exported("CSV")).trim().split("\r\n");
  expect([lines.length, lines[1]]).toEqual([12, expect.stringMatching(/^"wasm-fma",3,/)]);
  expect(await violationsOn(page)).toEqual([]);
});

test("every library's primitives are correct", async () => {
  const report = await run("primitives.html", { contenders: "webcrypto" });
  expect([report.results.length, failures(report)]).toEqual([5 + 2, []]);
  expect(await sampleOnce("primitives", { contenders: "ostrakon,sjcl,node-forge" })).toHaveLength(5 * 3 + 4 * 2 + 2);
  const onJsbn = await sampleOnce("primitives", { contenders: "jsbn" }, "Schnorr, short exponent");
  expect(onJsbn).toEqual(["prove", "verify"]);
});

test("ballots are made and verified", async () => {
  const report = await run("ballot.html", { contenders: "wasm-fma", options: "2,11", group: "electionguard3072" });
  expect([report.results.length, failures(report)]).toEqual([2 * 3, []]);
});

test("the paper's test election is voted in, with short and with full exponents", async () => {
  const report = await run("return-codes.html", { contenders: "wasm-fma", exponents: "short" });
  expect([report.results.length, failures(report)]).toEqual([4 + 1, []]);
  const full = { works: "election", contenders: "wasm-fma", exponents: "full", threads: "1" };
  expect(await sampleOnce("return-codes", full, "Election")).toHaveLength(4);
});

test("every curve multiplies correctly, libsodium.js loads only when it is asked for, and tables are built and read", async () => {
  const loaded = [];
  const watch = (request) => loaded.push(request.url());
  context.on("request", watch);
  const ours = await run("curves.html", { batch: "10", contenders: "ristretto255" });
  expect([ours.results.length, failures(ours)]).toEqual([2, []]);
  expect(loaded.join()).not.toContain("libsodium");
  const base = "distinct,known,fresh";
  expect(await sampleOnce("curves", { batch: "4", contenders: "libsodium,p256", base })).toHaveLength(2 * 3);
  context.off("request", watch);
  expect(loaded.join()).toContain("libsodium");
  expect(loaded.filter((url) => !url.startsWith(pages.url))).toEqual([]);
  const rest = { batch: "4", contenders: "ristretto255-noble,p256-noble,p28224,ecc-jsbn", base: "distinct" };
  expect(await sampleOnce("curves", { ...rest, tables: "built,shipped" })).toHaveLength(4 + 2 * 2);
});

test("oblivious transfers run locally and on the servers", async () => {
  const settings = { contenders: "wasm-fma", places: "local,outsourced", modulus: "1024", choices: "3" };
  const report = await run("transfer.html", { ...settings, servers: servers.map(({ url }) => url).join(" ") });
  expect([report.results.length, failures(report)]).toEqual([2 * 2, []]);
  expect(
    failures(
      await run("transfer.html", { ...settings, choices: "1", servers: servers[0].url }, "1 of 2 cases failed."),
    ),
  ).toMatchObject([{ contender: "wasm-fma, outsourced", note: "This needs the addresses of more servers." }]);
});

test("a server's wrong answer is a failure, not a time", async () => {
  await context.route(`${servers[0].url}/api/modexp`, (route) =>
    route.fulfill({ json: { modexps: [{ r: "4" }] }, headers: { "access-control-allow-origin": "*" } }),
  );
  const report = await run("", { contenders: "one-server", batch: "1", servers: servers[0].url }, "Every case failed.");
  expect(report.results).toMatchObject([{ runs: 0, note: "Wrong result." }]);
});

test("a ballot that the servers did not help with is a failure, not a time", async () => {
  const urls = servers.map(({ url }) => url);
  const settings = {
    contenders: "wasm-simd",
    group: "electionguard3072",
    options: "2",
    when: "always",
    servers: urls.join(" "),
  };
  const [prepared] = (await run("ballot.html", settings)).results;
  expect(prepared.note).toMatch(/, [1-9]\d* powers outsourced/);

  await context.route(`${urls[0]}/api/modexp`, async (route) => {
    const response = await route.fetch();
    const json = await response.json();
    json.modexps[0].r = "4";
    await route.fulfill({ response, json });
  });
  const { results } = await run("ballot.html", settings, "Every case failed.");
  expect(results).toMatchObject([{ runs: 0, note: expect.stringMatching(`^${urls[0]}: .*wrong`) }]);
});

test("a bad setting is named, a long run can be cancelled, and an export says how far its run is", async () => {
  await page.goto(`${pages.url}/?contenders=jsbn&modulus=1024&batch=0&runs=1`);
  await page.getByRole("button", { name: "Run" }).click();
  await expect(page.getByRole("alert")).toContainText("Batch sizes");
  await page.getByLabel("Batch sizes").fill("1,10000");
  await page.getByRole("button", { name: "Run" }).click();
  await expect(page.getByRole("status")).toHaveText("Measuring jsbn: 10000");
  expect(JSON.parse(await exported("JSON"))).toMatchObject({ state: "running", results: [{ work: 1 }] });
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(page.getByRole("status")).toHaveText("Cancelled.");
  await expect.poll(() => page.workers().length).toBe(0);
  expect(JSON.parse(await exported("JSON"))).toMatchObject({ state: "cancelled", results: [{ work: 1 }] });
  expect(await exported("CSV")).toMatch(/"state".*\r\n.*"cancelled"/);
});
