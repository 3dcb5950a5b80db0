/** What a vote costs to load, and what it leaves behind. */
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { chromium, expect, test } from "@playwright/test";
import { submit } from "../support/booth.js";
import { partsOfEveryKind } from "../support/booth-parts.js";
import { organisation } from "../support/certificates.js";
import { scratchFolder } from "../support/command.js";
import { ballotOf, contestOf, exampleDraft, shuffledDraft } from "../support/election.js";
import { watchScripts } from "../support/loaded-scripts.js";
import { listOf, openOffice } from "../support/office.js";
import { sharedStage } from "../support/shared-stage.js";
import { ALONE, openElection } from "../support/voting-links.js";

const SHAPE = { ...ALONE, ...ballotOf(contestOf("quokka", 3, 1, 1)) };
const { president, captain, coach, auditors } = partsOfEveryKind();
const PARTS = [{ ...president, choose: { min: 0, max: 4 } }, captain, coach, auditors];
const WITH_PARTS = { languages: ["en", "ar"], maxWeight: 1, ...ballotOf(...SHAPE.contests, ...PARTS) };
const WRITTEN = "Wilhelmina Wombat";
let stage, org, keystore, profile, context, page, scripts;
test.beforeAll(async ({ launchOptions }) => {
  [org, stage, profile] = [organisation(), await sharedStage(), scratchFolder()];
  // The whole browser, since the headless shell keeps no history, restores no tabs, and now and then moves a pointer of
  // its own, which starts the workers. Arabic has the longest words.
  const options = { ...launchOptions, executablePath: process.env.OSTRAKON_CHROMIUM, locale: "ar" };
  context = await chromium.launchPersistentContext(profile.path, options);
  [page] = context.pages();
  // A busy machine is slow enough for the booth to offer the exp-servers.
  await page.addLocatorHandler(page.locator(".consent button").last(), (decline) => decline.click());
});
test.beforeEach(() => void (scripts = watchScripts(context)));
test.afterAll(async () => {
  await context.close();
  for (const folder of [org.ssl, profile]) folder.remove();
});

async function open(draft) {
  const { voters, links } = await openElection(stage, draft);
  return { ...voters[0], link: links[0] };
}

async function finish(page, { sheet }, parts = []) {
  await page.getByLabel("quokka 1").check();
  await submit(page);
  for (const { title, writeIns } of parts) {
    await expect(page.locator("h1")).toHaveText(title.ar);
    await (writeIns ? page.locator("#written-0").fill(WRITTEN) : page.locator(".option").first().click());
    await submit(page);
  }
  if (sheet) {
    await submit(page);
    await page.locator("input.code").fill(sheet.confirmationCode);
  }
  await submit(page);
  await expect(page.locator(".success")).toBeVisible();
}

/** Opens a link, and gives the gzipped bytes of script that its first screen takes. */
async function weighFirstScreen(link, field = page.locator("input.code")) {
  await page.goto(link, { waitUntil: "networkidle" });
  await expect(field).toBeVisible();
  return scripts.gzippedBytes();
}

function expectWithinLimits(name, first) {
  console.log(`${name}: ${first} bytes for the first screen, ${scripts.gzippedBytes()} for the vote`);
  expect([...scripts.names].join()).toMatch(/\/worker-.*browser-worker-|browser-worker-.*\/worker-/);
  expect(first).toBeLessThanOrEqual(60_000);
  expect(scripts.gzippedBytes()).toBeLessThanOrEqual(150_000);
}

// The booth loads what outsourcing takes as soon as the election names servers, so these need not answer.
const expServers = ["http://127.0.0.1:1", "http://127.0.0.1:2"];
const OUTSOURCED = { group: "electionguard4096", expServers };
const LARGEST = { group: "ffdhe2048", exponents: "short", expServers };

for (const [name, draft, parts] of [
  ["a curve", exampleDraft(SHAPE)],
  ["return codes and exp-servers", shuffledDraft("return-codes", { ...SHAPE, ...LARGEST })],
  ["rankings, scores and write-ins", exampleDraft({ ...SHAPE, scheme: "mixed", ...LARGEST, ...WITH_PARTS }), PARTS],
]) {
  test(`the first screen takes at most 60 kB of gzipped script, and a vote with ${name} 150 kB`, async () => {
    const voter = await open(draft);
    const first = await weighFirstScreen(voter.link);
    await submit(page);
    await finish(page, voter, parts);
    expectWithinLimits(name, first);
  });
}

for (const [name, settings, parts] of [
  ["on ristretto255", { group: "ristretto255" }],
  ["on p256", { group: "p256" }],
  ["with exp-servers", OUTSOURCED],
  ["that is mixed, with exp-servers", { scheme: "mixed", ...LARGEST }],
  ["on p256, with rankings, scores and write-ins", { group: "p256", ...WITH_PARTS }, PARTS],
  ["that is mixed, with those and exp-servers", { scheme: "mixed", ...LARGEST, ...WITH_PARTS }, PARTS],
]) {
  test(`so does a vote with a certificate ${name}, even from a file with the oldest ciphers`, async () => {
    const officer = await openOffice(stage, { ...org.draft(), ...SHAPE, ...settings }, listOf("ada"));
    const { links } = await officer.office.overview();
    const first = await weighFirstScreen(links.voting, page.getByLabel("ملف الشهادة"));
    keystore ??= org.keystore(org.member("ada"), "password", "-legacy");
    await page.locator("input[type=file]").setInputFiles(keystore);
    await page.locator("input[type=password]").fill("password");
    await submit(page);
    await finish(page, {}, parts);
    expect(/\/parts-/.test([...scripts.names].join())).toBe(parts !== undefined);
    expect([...scripts.names].join()).toContain("old-ciphers");
    expect(/\/engine-/.test([...scripts.names].join())).toBe("expServers" in settings);
    expectWithinLimits(`certificate ${name}`, first);
  });
}

// This comes last, since it closes the browser to read its profile.
test("so does a homomorphic vote, whose code and choice reach no request, console, or what the browser keeps", async () => {
  const voter = await open(exampleDraft({ ...SHAPE, group: "electionguard4096" }));
  const said = [];
  context.on("request", (request) =>
    said.push(request.url().split("#")[0], JSON.stringify(request.headers()), request.postData()),
  );
  context.on("console", (message) => said.push(message.text()));
  // The address of a link that was opened is in the browser's history, which no page can erase.
  const first = await weighFirstScreen(voter.link.replace(/code=[^&]+&/, ""));
  await submit(page);
  await page.locator("input.code").fill(voter.code);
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
  await finish(page, voter);
  expectWithinLimits("homomorphic", first);
  // The receipt's own entry in the history holds the credential and trackers, which the public record has too.
  const entry = expect.stringMatching(/^{"place":"review","saved":{("\w+":"[0-9a-f]{64}",?)+}}$/);
  expect(await kept()).toEqual({ local: {}, session: [], cookie: "", databases: [], caches: [], entry });
  await context.close();

  expect(said.join()).toContain('"kind":"ballot"');
  expect(said.join()).not.toMatch(new RegExp(`${voter.code.slice(0, 11)}|quokka`));
  const files = readdirSync(profile.path, { recursive: true })
    .map((file) => join(profile.path, file))
    .filter((file) => statSync(file, { throwIfNoEntry: false })?.isFile());
  const holding = (text) =>
    files.filter((file) => ["utf8", "utf16le"].some((encoding) => readFileSync(file).includes(text, 0, encoding)));
  expect(holding(new URL(voter.link).pathname)).not.toEqual([]);
  expect(holding(voter.code)).toEqual([]);
  // An earlier vote in this browser wrote that name in.
  expect(holding(WRITTEN)).toEqual([]);
});
