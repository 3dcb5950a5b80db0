/** What the pages load, and where they can send it. */
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { chromium, expect, test } from "@playwright/test";
import { startExpServer } from "@ostrakon/exp-server";
import { monitorRound, readBuild } from "@ostrakon/observer";
import { fingerprintOf, pagesDigest, publicLink, readLink, votingLink } from "@ostrakon/protocol";
import { onPath } from "../../scripts/chromium.js";
import { signIn, submit, visit } from "../support/booth.js";
import { root } from "../support/command.js";
import { ballotOf, contestOf, exampleDraft, local, plainRoll, shuffledDraft } from "../support/election.js";
import { PASSWORD } from "../support/guardian-command.js";
import { BOARD_ONLY, keyFileFor, SAVED_PAGE } from "../support/guardian-page.js";
import { playOfficer } from "../support/guardians.js";
import { sharedStage } from "../support/shared-stage.js";
import { simulate } from "../support/simulation.js";
import { startPageProxy } from "../support/page-proxy.js";
import { ALONE, linkAt } from "../support/voting-links.js";

const build = readBuild(join(root, "client/dist"));
const firefoxPath = process.env.OSTRAKON_FIREFOX ?? onPath(["firefox-esr", "firefox"]);
let stage, proxy, expServers, plain;

async function open(draft) {
  const shape = { ...ALONE, ...ballotOf(contestOf("q", 3, 1, 1)) };
  const simulated = await simulate({ ...stage, pages: build }, { ...draft, ...shape }, plainRoll(1));
  const place = [proxy.url, simulated.manifest.id, fingerprintOf(simulated.election)];
  return { simulated, link: votingLink(...place, simulated.voters[0].code), publicPage: publicLink(...place) };
}

test.beforeAll(async () => {
  stage = await sharedStage();
  proxy = await startPageProxy(stage.url);
  expServers = await Promise.all([1, 2].map(() => startExpServer({ ...local(), threads: 1 })));
  plain = await open(exampleDraft({ group: "ristretto255" }));
});
test.beforeEach(() => void Object.assign(proxy, { seen: [], alter: undefined }));
test.afterAll(() => Promise.all([proxy, ...expServers].map((server) => server.stop(0))));

for (const [scheme, draft] of [
  ["homomorphic", exampleDraft({ group: "electionguard3072" })],
  ["return-codes", shuffledDraft("return-codes")],
]) {
  test(`an outsourced ${scheme} vote reaches only the election's servers, and can reach no other`, async ({
    launchOptions,
  }) => {
    const reached = [];
    const stranger = createServer((request, response) => {
      reached.push(request.url);
      response.writeHead(204, { "access-control-allow-origin": "*" }).end();
    });
    await once(stranger.listen(0, "127.0.0.1"), "listening");
    const elsewhere = `http://127.0.0.1:${stranger.address().port}`;
    const { simulated, link } = await open({ ...draft, expServers: expServers.map(({ url }) => url) });
    const [{ sheet }] = simulated.voters;

    // The browser's own log has every thread's requests, whether or not a debugger was attached to it in time.
    const log = join(stage.folder, `${scheme}.json`);
    const browser = await chromium.launch({
      ...launchOptions,
      args: [...(launchOptions.args ?? []), `--log-net-log=${log}`],
    });
    try {
      const page = await browser.newPage();
      const blocked = [];
      page.on(
        "console",
        (message) => /Content Security Policy|integrity/i.test(message.text()) && blocked.push(message.text()),
      );
      await signIn(page, link, { where: "always" });
      await page.getByLabel("q 1").check();
      await submit(page);
      await expect(page.locator("code").first()).toBeVisible();
      expect(blocked).toEqual([]);

      const attempt = (url) =>
        fetch(url).then(
          () => "sent",
          () => "blocked",
        );
      const threads = [page, ...page.workers()];
      expect(threads.length).toBeGreaterThanOrEqual(3);
      for (const thread of threads) {
        expect(await thread.evaluate(attempt, `${proxy.url}/healthz`)).toBe("sent");
        expect(await thread.evaluate(attempt, `${elsewhere}/leak`)).toBe("blocked");
      }

      if (sheet) {
        await submit(page);
        await page.locator("input.code").fill(sheet.confirmationCode);
      }
      await submit(page);
      await expect(page.locator(".success")).toBeVisible();
      // Without the policy, the same request goes through.
      const other = await browser.newPage();
      proxy.on(/healthz/, ({ headers }) => void delete headers["content-security-policy"]);
      await other.goto(`${proxy.url}/healthz`);
      expect([await other.evaluate(attempt, `${elsewhere}/control`), reached]).toEqual(["sent", ["/control"]]);
    } finally {
      await browser.close();
      stranger.close().closeAllConnections();
    }

    const sent = JSON.parse(readFileSync(log, "utf8")).events.flatMap(({ params }) =>
      params?.initiator === proxy.url && params.url && !params.url.endsWith("/control")
        ? new URL(params.url).origin
        : [],
    );
    const allowed = [proxy, ...expServers, ...(sheet ? [stage.codeService] : [])].map(({ url }) => url);
    expect(new Set(sent)).toEqual(new Set(allowed));
  });
}

/** The booth without workers, so that the page itself loads the session, from a chunk that has been altered. */
function alterLazyChunk({ keepMap }) {
  proxy.alter = (answer, { url }) => {
    answer.headers["cache-control"] = "no-store";
    if (/\/(browser-)?worker-/.test(url)) answer.status = 404;
    if (/\/session-/.test(url)) answer.body = `globalThis.altered = true;${answer.body}`;
    if (url.endsWith("/") && !keepMap) answer.body = String(answer.body).replace(/<script type="importmap">.*/, "");
  };
}

async function expectLazyChunksChecked(page) {
  for (const keepMap of [true, false]) {
    alterLazyChunk({ keepMap });
    await visit(page, plain.link);
    await page.waitForSelector("input.code");
    await page.click("button[type=submit]");
    await page.waitForSelector("[role=alert]:not(:empty), input[name=option]");
    expect(await page.evaluate(() => globalThis.altered ?? false)).toBe(!keepMap);
  }
}

test("Chromium does not run an altered lazy chunk, and would without the import map", ({ page }) =>
  expectLazyChunksChecked(page));

/** A guardian makes the key, leaves, and comes back to count. `page` is Puppeteer's. */
async function attendFromDisk(page, shows) {
  const officer = await playOfficer(stage, exampleDraft({ ...ALONE, ...BOARD_ONLY, group: "ristretto255" }));
  const { card, file } = await keyFileFor(stage, officer, "Ada");
  const path = join(stage.folder, "firefox-key.json");
  writeFileSync(path, file.buffer);
  async function loadKey() {
    await (await page.waitForSelector("#key-file")).uploadFile(path);
    await page.$eval("#password", (input, text) => (input.value = text), PASSWORD);
    await page.click("button[type=submit]");
  }
  await officer.appoint([card]);
  await page.goto(SAVED_PAGE);
  await (await page.waitForSelector("button.plain")).click();
  await loadKey();
  await shows("The election's key is made");
  await page.goto("about:blank");
  await officer.vote([{ board: ["bo"] }]);
  await officer.close();
  await page.goto(SAVED_PAGE);
  // A session that had fallen back to the page's own thread could now open no notes.
  await page.evaluate(() => void (IDBFactory.prototype.open = undefined));
  await loadKey();
  await shows("May these votes be decrypted?");
  expect(await page.evaluate(() => document.body.innerText)).not.toContain("no notes");
  await page.click("button.main");
  await shows("The votes are counted");
  expect(await officer.verdict()).toMatchObject({ valid: true, counts: { board: { bo: 1 } } });
}

// Playwright cannot drive Debian's Firefox, so this goes through WebDriver BiDi. It is slow to start, and starts once.
test("nor does Firefox, in which a whole vote works, and the guardian's page from disk", async () => {
  test.skip(!firefoxPath && !process.env.CI, "There is no Firefox. Install one, or give its path in OSTRAKON_FIREFOX.");
  const { launch } = await import("puppeteer-core");
  // No page needs these further processes.
  const extraPrefsFirefox = {
    "dom.ipc.processPrelaunch.enabled": false,
    "extensions.webextensions.remote": false,
    "network.process.enabled": false,
    "media.rdd-process.enabled": false,
    "media.utility-process.enabled": false,
    "browser.newtab.preload": false,
    // Puppeteer would lift this, which no guardian's Firefox does.
    "security.fileuri.strict_origin_policy": true,
  };
  const browser = await launch({ browser: "firefox", executablePath: firefoxPath, extraPrefsFirefox });
  try {
    const [page] = await browser.pages();
    await expectLazyChunksChecked(page);

    const { simulated } = await open(exampleDraft());
    const shows = (text) => expect.poll(() => page.evaluate(() => document.body.innerText)).toContain(text);
    await page.goto(linkAt(stage, simulated, simulated.voters[0].code));
    for (const [text, option] of [["Voting code"], ["Step 1 of", 1], ["Ballot tracker"]]) {
      await shows(text);
      if (option) await (await page.$$("input[name=option]"))[option].click();
      await page.click("button[type=submit]");
    }
    await shows("Your vote has been cast");
    expect(await simulated.count([1])).toEqual({ q: { q0: 0, q1: 1, q2: 0 } });

    await attendFromDisk(page, shows);
  } finally {
    await browser.close();
  }
});

test("the monitor asks for every file that a browser loads, and for the same purpose", async ({ page }) => {
  const asked = () =>
    proxy.seen
      .splice(0)
      .filter(({ url }) => !url.startsWith("/api/"))
      .map(({ url, headers }) => [url, headers["sec-fetch-dest"], headers["sec-fetch-mode"]].join(" "));
  await signIn(page, plain.link);
  await page.getByLabel("q 1").check();
  await submit(page);
  await expect(page.locator("code").first()).toBeVisible();
  const byBrowser = asked();
  expect(byBrowser.join()).toMatch(/session-\S+ worker cors.* script cors/);
  expect((await monitorRound(readLink(plain.link), build)).verdict).toBe("same");
  const byMonitor = asked();
  expect(byBrowser.filter((request) => !byMonitor.includes(request))).toEqual([]);
});

test("the public page shows the digest, and then a change", async ({ page }) => {
  const card = page.getByRole("region", { name: "The pages' code" });
  const grouped = (digest) => digest.match(/.{8}/g).join(" ");
  await page.goto(plain.publicPage);
  await expect(card).toContainText(grouped(build.digest));
  await expect(card).toContainText("recorded none");
  const files = build.list.slice(1);
  await plain.simulated.publish("pages", { files });
  await page.reload();
  await expect(card).toContainText(grouped(pagesDigest(files)));
  await expect(card).toContainText("recorded 1 change");
  await expect(page.getByRole("region", { name: "What the office did" })).toContainText("Changed the pages' code");
  await page.setViewportSize({ width: 320, height: 700 });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
});
