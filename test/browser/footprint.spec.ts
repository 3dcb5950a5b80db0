/** What a vote costs to load, and what it leaves behind. */
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { chromium, expect, test } from "@playwright/test";
import { cast, signIn, submit } from "../support/booth.js";
import { organisation } from "../support/certificates.js";
import { ballotOf, contestOf, exampleDraft, shuffledDraft, startStage } from "../support/election.js";
import { watchScripts } from "../support/loaded-scripts.js";
import { listOf, openOffice } from "../support/office.js";
import { ALONE, openElection } from "../support/voting-links.js";

const SHAPE = { ...ALONE, ...ballotOf(contestOf("quokka", 3, 1, 1)) };
let stage, org, browser;
test.beforeAll(async () => {
  [org, stage] = [organisation(), await startStage("footprint", { codes: true })];
  // The headless shell now and then moves a pointer of its own, which starts the workers.
  browser = await chromium.launch({ executablePath: process.env.OSTRAKON_CHROMIUM });
});
test.afterAll(() => Promise.all([browser.close(), stage.stop().then(org.ssl.remove)]));

async function open(draft) {
  const { voters, links } = await openElection(stage, draft);
  return { ...voters[0], link: links[0] };
}

async function finish(page, { sheet }) {
  await page.getByLabel("quokka 1").check();
  await submit(page);
  if (sheet) {
    await submit(page);
    await page.locator("input.code").fill(sheet.confirmationCode);
  }
  await submit(page);
  await expect(page.locator(".success")).toBeVisible();
}

for (const [name, draft] of [
  ["homomorphic", exampleDraft(SHAPE)],
  ["homomorphic on a curve", exampleDraft({ ...SHAPE, group: "ristretto255" })],
  ["return-codes", shuffledDraft("return-codes", SHAPE)],
]) {
  test(`the first screen takes at most 60 kB of gzipped script, and a ${name} vote 150 kB`, async () => {
    const voter = await open(draft);
    // Its words are the longest.
    const context = await browser.newContext({ locale: "ar" });
    const scripts = watchScripts(context);
    const page = await context.newPage();
    await page.goto(voter.link, { waitUntil: "networkidle" });
    await expect(page.locator("input.code")).toBeVisible();
    const first = scripts.gzippedBytes();
    await submit(page);
    await finish(page, voter);
    console.log(`${name}: ${first} bytes for the first screen, ${scripts.gzippedBytes()} for the vote`);
    expect([...scripts.names].join()).toMatch(/\/worker-.*browser-worker-|browser-worker-.*\/worker-/);
    expect(first).toBeLessThanOrEqual(60_000);
    expect(scripts.gzippedBytes()).toBeLessThanOrEqual(150_000);
    await context.close();
  });
}

test("so does a vote with a certificate, even from a file with the oldest ciphers", async () => {
  const officer = await openOffice(stage, { ...org.draft(), ...SHAPE }, listOf("ada"));
  const file = org.keystore(org.member("ada"), "password", "-legacy");
  const context = await browser.newContext({ locale: "ar" });
  const scripts = watchScripts(context);
  const page = await context.newPage();
  await page.goto((await officer.office.overview()).links.voting, { waitUntil: "networkidle" });
  await expect(page.getByLabel("ملف الشهادة")).toBeVisible();
  const first = scripts.gzippedBytes();
  await page.locator("input[type=file]").setInputFiles(file);
  await page.locator("input[type=password]").fill("password");
  await submit(page);
  await finish(page, {});
  console.log(`certificate: ${first} bytes for the first screen, ${scripts.gzippedBytes()} for the vote`);
  expect([...scripts.names].join()).toContain("old-ciphers");
  expect(first).toBeLessThanOrEqual(60_000);
  expect(scripts.gzippedBytes()).toBeLessThanOrEqual(150_000);
  await context.close();
});

test("no code or choice reaches a request, the console, or what the browser keeps for the site", async () => {
  const voter = await open(exampleDraft(SHAPE));
  const profile = join(stage.folder, "profile");
  // The whole browser, since the headless shell keeps no history and restores no tabs.
  const context = await chromium.launchPersistentContext(profile, { executablePath: process.env.OSTRAKON_CHROMIUM });
  const said = [];
  context.on("request", (request) =>
    said.push(request.url().split("#")[0], JSON.stringify(request.headers()), request.postData()),
  );
  context.on("console", (message) => said.push(message.text()));
  const page = await context.newPage();
  // The address of a link that was opened is in the browser's history, which no page can erase.
  await signIn(page, voter.link.replace(/code=[^&]+&/, ""));
  await page.getByLabel("Voting code").fill(voter.code);
  await submit(page);
  await page.getByLabel("quokka 1").check();
  const kept = () =>
    page.evaluate(async () => ({
      local: { ...localStorage },
      session: Object.values(sessionStorage),
      cookie: document.cookie,
      databases: await indexedDB.databases(),
      caches: await caches.keys(),
      entry: JSON.stringify(history.state),
    }));
  expect(await kept()).toEqual({
    local: {},
    session: [expect.stringMatching(/^{"voter":"[0-9a-f]{64}"}$/)],
    cookie: "",
    databases: [],
    caches: [],
    entry: '{"place":0}',
  });
  await submit(page);
  await cast(page);
  // The receipt's own entry in the history holds the credential and trackers, which the public record has too.
  const entry = expect.stringMatching(/^{"place":"review","saved":{("\w+":"[0-9a-f]{64}",?)+}}$/);
  expect(await kept()).toEqual({ local: {}, session: [], cookie: "", databases: [], caches: [], entry });
  await context.close();

  expect(said.join()).toContain('"kind":"ballot"');
  expect(said.join()).not.toMatch(new RegExp(`${voter.code.slice(0, 11)}|quokka`));
  const files = readdirSync(profile, { recursive: true })
    .map((file) => join(profile, file))
    .filter((file) => statSync(file, { throwIfNoEntry: false })?.isFile());
  const holding = (text) =>
    files.filter((file) => ["utf8", "utf16le"].some((encoding) => readFileSync(file).includes(text, 0, encoding)));
  expect(holding("/vote/")).not.toEqual([]);
  expect(holding(voter.code)).toEqual([]);
});
