import { createHash } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "@playwright/test";
import { cardOf, readKeyFile, unlockKey } from "@ostrakon/guardian";
import { readBuild } from "@ostrakon/observer";
import { ceremonyFingerprint } from "@ostrakon/protocol";
import { formatHash } from "@ostrakon/protocol/encoding";
import { root } from "../support/command.js";
import { ballotOf, exampleDraft, shuffledDraft, startStage } from "../support/election.js";
import { guardianByCommand, PASSWORD } from "../support/guardian-command.js";
import { BOARD_ONLY, expectHeading, expectUsable, keyFileFor, load, press } from "../support/guardian-page.js";
import { pasteLink, quickFileOf, shortenPauses } from "../support/guardian-page.js";
import { guardianInMemory, joinElection, playOfficer, WAITING } from "../support/guardians.js";
import { startPageProxy } from "../support/page-proxy.js";
import { rankedOf, writeInsOf } from "../support/parts.js";

const build = readBuild(join(root, "client/dist"));
let stage, proxy, host;
test.beforeAll(async () => {
  stage = await startStage("guardian page");
  proxy = await startPageProxy(stage.url);
  // A static host, which sets no policy and knows nothing of elections.
  host = createServer((_request, response) => {
    response.writeHead(200, { "content-type": "text/html" }).end(build.files.get("guardian.html"));
  });
  await once(host.listen(0, "127.0.0.1"), "listening");
});
test.beforeEach(({ page }) => shortenPauses(page));
test.afterAll(() => {
  host.close().closeAllConnections();
  return Promise.all([proxy.stop(), stage.stop()]);
});

const NAME = "Ada <b>Example</b>";
const inMemory = async (officer, name) => guardianInMemory(stage, await joinElection(stage, officer, name));

test("a guardian saves the page, and makes the key and decrypts in that file, whatever the box serves later", async ({
  page,
  context,
}) => {
  const officer = await playOfficer(stage, exampleDraft({ ...BOARD_ONLY, group: "electionguard3072" }));
  const ada = guardianByCommand(stage.folder, NAME);
  const [bo, cy] = [await inMemory(officer, "Bo"), await inMemory(officer, "Cy")];
  await page.setViewportSize({ width: 320, height: 700 });
  const link = officer.link.replace(stage.url, proxy.url);
  await page.goto(link);
  await expectHeading(page, "First, save this page");
  await expect(page.locator("input")).toHaveCount(0);
  await expect(page.locator("#link")).toHaveText(link);
  await expectUsable(page);
  const [saving] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "Save the page" }).click(),
  ]);
  const path = join(stage.folder, saving.suggestedFilename());
  await saving.saveAs(path);
  const sha256 = createHash("sha256").update(readFileSync(path)).digest("hex");
  expect(build.list).toContainEqual({ name: "guardian.html", sha256 });

  // From now on the box has a page that would take the key.
  proxy.seen = [];
  proxy.on(
    /^\/guardian\//,
    (answer) =>
      void Object.assign(answer, {
        status: 200,
        headers: { "content-type": "text/html" },
        body: "<h1>Give me your key</h1>",
      }),
  );
  const saved = pathToFileURL(path).href;
  const complaints = [];
  page.on("console", (message) => /Content Security Policy/.test(message.text()) && complaints.push(message.text()));
  await page.goto(saved);
  await pasteLink(page, link.slice(0, -1));
  await expect(page.getByRole("alert")).toContainText("or it is cut off");
  await expectUsable(page);
  await pasteLink(page, link);
  await page.getByLabel("Your name").fill(NAME);
  await page.getByLabel("A password").fill(PASSWORD);
  await press(page, "Make my key file");
  await expect(page.getByRole("alert")).toHaveText("The two passwords differ.");
  await expectUsable(page);
  await page.getByLabel("The password again").fill(PASSWORD);
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Make my key file")]);
  expect(download.suggestedFilename()).toMatch(/^guardian-key-[a-z0-9-]+-ada-b-example-b-[0-9a-f]{8}\.json$/);
  await expect(page.getByText(download.suggestedFilename())).toBeVisible();
  await download.saveAs(ada.keyFile);
  // The page opens the same key, locked at a lower cost. The command opens this file, and the next test does the reverse.
  const quickFile = quickFileOf(await unlockKey(readKeyFile(readFileSync(ada.keyFile)), PASSWORD));

  await load(page, quickFile, "not the password");
  await expect(page.getByRole("alert")).toContainText("The password is wrong");
  await expectUsable(page);
  await load(page, quickFile);
  const card = await page.locator("#card").innerText();
  await expectUsable(page);
  const tab = await context.newPage();
  await tab.goto(saved);
  await load(tab, quickFile);
  await expect(tab.getByRole("alert")).toContainText("in use in another tab");
  await tab.close();

  await officer.appoint([card, cardOf(bo.identity), cardOf(cy.identity)]);
  await expect(page.getByText("Waiting for Bo and Cy.")).toBeVisible();
  await Promise.all([bo, cy].map((guardian) => guardian.attend(WAITING)));
  await expectHeading(page, "The election's key is made");
  await expect(page.locator("#ceremony")).toHaveText(formatHash(ceremonyFingerprint((await officer.follow()).state)));
  await expect(page.getByText(`${NAME} (you)`)).toBeVisible();
  const steps = page.getByRole("region", { name: "Your steps" });
  await expect(steps.locator(".badge")).toHaveText(["Done", "Done", "To come", "To come"]);
  await expect(steps).toContainText(/You may leave now.*called back after voting closes.*open this saved page again/);
  await expectUsable(page);

  await officer.vote([{ board: ["bo"] }]);
  const hash = await officer.close();
  await page.goto(officer.link);
  await expectHeading(page, "Open the page that you saved");
  await expect(page.locator("input")).toHaveCount(0);
  await page.goto(saved);
  await load(page, quickFile);
  await press(page, "Not now");
  await expectHeading(page, "You have not agreed to decrypt");
  expect((await officer.follow()).state.attested.size).toBe(0);
  await press(page, "Attend again");
  await expect(page.locator("#board")).toHaveText(formatHash(hash));
  await expect(page.getByText(/no notes|lacks the notes/)).toHaveCount(0);
  await expectUsable(page);
  await press(page, "Yes, sign this board");
  await expect(steps).toContainText("You may be called back once more");
  const decrypting = cy.attend(WAITING);
  await expectHeading(page, "The votes are counted");
  await expect(page.getByRole("row", { name: /^Bo .*Wins 1 / })).toBeVisible();
  await expectUsable(page);
  expect(await decrypting).toMatchObject({ stage: "counted" });
  expect((await ada.attend()).stdout).toContain("The votes are counted");
  expect(await officer.verdict()).toMatchObject({ valid: true, counts: { board: { bo: 1 } } });

  expect(complaints).toEqual([]);
  expect(page.workers().length).toBeGreaterThanOrEqual(2);
  expect(proxy.seen.filter(({ url }) => !url.startsWith("/api/"))).toEqual([]);
  expect(proxy.seen.map(({ headers }) => headers.origin)).toContain("null");
  // The file's own policy lets no other script in.
  await expect(page.addScriptTag({ content: "globalThis.hasRun = true" })).rejects.toThrow("Content Security Policy");
  await page.goto(link);
  await expectHeading(page, "Give me your key");
});

test("a guardian who joined with the command shuffles and decrypts in the page, on a static host", async ({ page }) => {
  const officer = await playOfficer(
    stage,
    shuffledDraft("mixed", { ...BOARD_ONLY, guardians: { count: 2, quorum: 2 } }),
  );
  const ada = guardianByCommand(stage.folder, "Ada");
  const bo = await inMemory(officer, "Bo");
  await officer.appoint([await ada.join(officer.link), cardOf(bo.identity)]);
  await page.goto(`http://127.0.0.1:${host.address().port}/pages/ostrakon-guardian.html`);
  await expect(page.getByText("Whoever runs that site could change it")).toBeVisible();
  await press(page, "I have a key file already");
  const inUtf16 = Buffer.from(`\ufeff${readFileSync(ada.keyFile)}`, "utf16le");
  await load(page, { name: "key.json", mimeType: "application/json", buffer: inUtf16 });
  await bo.attend(WAITING);
  await expectHeading(page, "The election's key is made");
  await officer.vote([{ board: ["bo"] }, { board: ["ada", "bo"] }]);
  const hash = await officer.close();
  await press(page, "Yes, sign this board");
  await expect(page.getByText("Waiting for Bo.")).toBeVisible();
  await expectUsable(page);
  await bo.attend({ expectedBoard: hash });
  await expectHeading(page, "The votes are counted");
  expect(await officer.verdict()).toMatchObject({ valid: true, counts: { board: { ada: 1, bo: 2 } } });
});

test("the page shuffles rankings on a curve, opens the names that matter, and shows the result after the merge", async ({
  page,
}) => {
  const contests = ballotOf(rankedOf("a", "stv", 3, { ties: "lot" }), writeInsOf("b", 1, 1));
  const officer = await playOfficer(stage, exampleDraft({ ...contests, guardians: { count: 1, quorum: 1 } }));
  const { card, file } = await keyFileFor(stage, officer, "Ada");
  await officer.appoint([card]);
  await page.goto(`http://127.0.0.1:${host.address().port}/guardian.html`);
  await press(page, "I have a key file already");
  await load(page, file);
  await expectHeading(page, "The election's key is made");
  await officer.vote([{ a: ["a2", "a0"], b: { options: [], names: ["<b>Di</b>"] } }]);
  await officer.close();
  await press(page, "Yes, sign this board");
  await expect(page.getByText("Waiting for the officer to go through the names")).toBeVisible();
  await officer.office.publish("merge", { contest: "b", candidates: [], options: [], void: [] });
  await expectHeading(page, "The votes are counted");
  await expect(page.locator(".outcome")).toContainText(["a 2 wins", "<b>Di</b>"]);
  await expectUsable(page);
});

test("the box's own copy works for whoever insists, helps with the wrong key file and a wrong clock, and follows the time", async ({
  page,
}) => {
  const DAY_MS = 86_400_000;
  const [opens, closes] = [20, 30].map((days) => new Date(Date.now() + days * DAY_MS).toISOString());
  const contact = "The office, room 12";
  const draft = exampleDraft({ ...BOARD_ONLY, group: "ristretto255", guardians: { count: 1, quorum: 1 }, contact });
  const officer = await playOfficer(stage, draft, { opens, closes });
  const [first, second] = await Promise.all([1, 2].map((i) => keyFileFor(stage, officer, `Ada ${i}`)));
  const stranger = await keyFileFor(stage, await playOfficer(stage, draft), "Ada");
  await page.goto(officer.link);
  await page.getByText("My device cannot open a saved page").click();
  await press(page, "Go on here, and trust the ballot box");
  await expect(page.getByText("This page trusts the ballot box")).toBeVisible();
  await press(page, "I have a key file already");
  await load(page, stranger.file);
  await expect(page.getByRole("alert")).toContainText("This key file is for another election");
  await load(page, first.file);
  await expect(page.getByText("You are using the key file of Ada 1")).toBeVisible();
  await officer.appoint([second.card]);
  await expect(page.getByText("and can still appoint this one")).toBeVisible();
  await expect(page.locator("#card")).toHaveText(first.card);
  await press(page, "Use another key file");
  await page.getByText("I have lost my key file or password").click();
  await expect(page.getByRole("group").first()).toContainText("make a new key file");
  await expect(page.getByText(contact)).toBeVisible();
  await expectUsable(page);

  stage.clock.aheadMs = 6 * 60_000;
  await load(page, second.file);
  await expectHeading(page, "The clocks disagree");
  await expect(page.getByRole("alert")).toContainText("Nothing was signed. The ballot box's clock says");
  await expectUsable(page);
  expect((await officer.follow()).length).toBe(2);
  stage.clock.aheadMs = 0;
  await press(page, "Try again");
  await expectHeading(page, "The election's key is made");

  await officer.vote([{}]);
  await expectHeading(page, "Voting has not begun");
  for (const [days, heading] of [
    [25, "The election is open"],
    [35, "Voting has ended"],
  ]) {
    // A box believes the clock that it starts with.
    stage.clock.aheadMs = days * DAY_MS;
    await stage.restart();
    await expectHeading(page, heading);
  }
});
