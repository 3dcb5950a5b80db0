/** Cast as intended, with the booth in one browser context and the check page in another. */
import { expect, test } from "@playwright/test";
import { sheetPages } from "@ostrakon/office";
import { credentialOf, prepareBallot } from "@ostrakon/protocol";
import { challengeLink, readChallenge } from "@ostrakon/protocol/verification";
import { expectAccessible } from "../support/axe.js";
import { cast, choose, hurryWorkers, pickLanguage, signIn, submit } from "../support/booth.js";
import { boxFront, checkBallotCommand, scan } from "../support/challenge.js";
import { ballotOf, contestOf, linesOfBoard, shuffledDraft } from "../support/election.js";
import { oneQuestion } from "../support/screens.js";
import { sharedStage } from "../support/shared-stage.js";
import { ALONE, linkAt, openElection } from "../support/voting-links.js";

let stage, front, simulated, phone;

test.beforeAll(async ({ browser }) => {
  stage = await sharedStage();
  front = await boxFront(stage.url);
  simulated = await open(oneQuestion());
  phone = await browser.newPage({ viewport: { width: 320, height: 640 } });
});
test.afterAll(() => Promise.all([phone.close(), front.stop()]));
test.beforeEach(async () => {
  await phone.goto("about:blank");
  Object.assign(front, { heard: [], keys: undefined, losesReplies: false });
});

const open = (draft) => openElection(stage, draft, 2);
const linkOf = (own, voter = 0) => linkAt(front, own, own.voters[voter].code);
const offer = (page) => page.getByRole("button", { name: "Check on another device" });
const qrCode = (page) => page.getByRole("img", { name: "QR" });
const trackerOn = async (place) =>
  (await place.locator("code", { hasText: /^(\w{8} ?){8}$/ }).innerText()).replaceAll(" ", "");

async function review(page, invitation = linkOf(simulated)) {
  await signIn(page, invitation);
  await choose(page, ["No"]);
}

/** Notes the tracker, picks Check, and reads the link that the QR code holds. */
async function challenge(page) {
  const tracker = await trackerOn(page);
  await offer(page).click();
  await expect(qrCode(page)).toBeVisible();
  return { tracker, link: await page.locator("#challenge-link").textContent() };
}

/** A link as an honest booth would give it, for tests of the check page alone. */
async function makeChallenge() {
  const { election, voters } = simulated;
  const key = credentialOf(election.manifest.id, voters[0].code);
  const prepared = await prepareBallot(stage.context, election, { key, group: "all" });
  const { body } = await prepared.seal({ statutes: ["no"] }, null);
  return { tracker: body.tracker, link: challengeLink(front.url, election, prepared.opening()) };
}

async function shownFor(link, device = phone) {
  await device.goto(link);
  const tracker = await trackerOn(device.locator("#tracker"));
  return { tracker, choices: await device.locator("#choices li").allInnerTexts() };
}

async function compare(invitation) {
  await phone.getByLabel("Your voting link, or the fingerprint").fill(invitation);
  await phone.getByRole("button", { name: "Compare" }).click();
}

test("a ballot is checked on a second device, and the fresh one is counted and verified", async ({ page }) => {
  const own = await open(oneQuestion({ group: "ristretto255" }));
  const said = [];
  for (const each of [page, phone]) each.on("console", (message) => said.push(message.text()));
  const hasQrLibrary = async () => {
    const scripts = front.heard.filter(({ url }) => url.endsWith(".js")).map(({ url }) => fetch(stage.url + url));
    return (await Promise.all(scripts.map(async (script) => (await script).text()))).join().includes("QR Code");
  };
  await review(page, linkOf(own));
  await expect(offer(page)).toBeVisible();
  expect(await hasQrLibrary()).toBe(false);
  const { tracker, link } = await challenge(page);
  expect(await scan(qrCode(page))).toBe(link);
  expect(await hasQrLibrary()).toBe(true);
  expect(await trackerOn(page)).toBe(tracker);
  await expect(page.getByText("Your vote is not cast yet.")).toBeVisible();
  await pickLanguage(page, "de");
  await expect(page.getByRole("button", { name: "Zurück zur Stimmabgabe" })).toBeVisible();
  await pickLanguage(page, "en");

  expect(await shownFor(link)).toEqual({ tracker, choices: ["No"] });
  expect(phone.url()).toBe(link.split("#")[0]);
  expect(phone.workers().map((worker) => worker.url())).toContainEqual(expect.stringMatching(/\/worker-/));
  await compare(linkOf(own));
  await expect(phone.getByRole("status")).toContainText("made for your voting code");
  const kept = () => [localStorage.length, sessionStorage.length, document.cookie, history.state];
  expect(await phone.evaluate(kept)).toEqual([0, 0, "", null]);

  await page.getByRole("button", { name: "Go back to cast my vote" }).click();
  await expect(offer(page)).toBeVisible();
  const fresh = await trackerOn(page);
  expect(fresh).not.toBe(tracker);
  await cast(page);
  expect(await own.count([1])).toEqual({ statutes: { yes: 0, no: 1 } });
  const board = (await linesOfBoard(stage, own)).join();
  expect([board.includes(fresh), board.includes(tracker)]).toEqual([true, false]);
  const { salt, ballotNonce } = readChallenge(link);
  const secrets = [tracker, salt, Buffer.from(ballotNonce).toString("hex"), link.slice(-40), own.voters[0].code];
  expect(JSON.stringify([front.heard, said])).not.toMatch(new RegExp(secrets.join("|")));
  await page.getByRole("link", { name: "Find your ballot" }).evaluate(({ href }) => location.assign(href));
  await page.getByRole("button", { name: "Verify", exact: true }).click();
  await expect(page.getByRole("region", { name: "Verify the election" })).toContainText("The record is valid.");
});

test("no way through the history brings the code or the choices back, and a sent ballot cannot be checked", async ({
  page,
}) => {
  hurryWorkers(page);
  await review(page, linkOf(simulated, 1));
  const first = await challenge(page);
  for (const move of ["goBack", "goForward"]) {
    await page[move]();
    await expect(offer(page)).toBeVisible();
    await expect(qrCode(page)).toHaveCount(0);
  }
  const second = await challenge(page);
  expect(second.tracker).not.toBe(first.tracker);
  await shownFor(first.link);
  // The second differs only in its fragment.
  await Promise.all([phone.waitForEvent("load"), phone.goto(second.link)]);
  expect(await trackerOn(phone.locator("#tracker"))).toBe(second.tracker);

  // Playwright turns off the cache that keeps a page for the Back button, so the page gets that cache's event.
  for (const each of [page, phone])
    await each.evaluate(() => dispatchEvent(new PageTransitionEvent("pagehide", { persisted: true })));
  await expect(offer(page)).toBeVisible();
  await expect(phone.getByText("There is no ballot here")).toBeVisible();
  await phone.goBack();
  await phone.reload();
  await expect(phone.getByText("There is no ballot here")).toBeVisible();

  const tracker = await trackerOn(page);
  front.losesReplies = true;
  await page.context().route("**/voters/*", (route) => route.abort());
  await submit(page);
  await expect(page.getByRole("alert")).toContainText("No receipt came back");
  await expect(offer(page)).toHaveCount(0);
  await page.getByRole("button", { name: "Change" }).click();
  await choose(page, []);
  expect(await trackerOn(page)).toBe(tracker);
  await expect(offer(page)).toHaveCount(0);
});

for (const lies of [true, false]) {
  test(`a booth that encrypts another choice, and reports ${lies ? "the voter's" : "the true one"}, is exposed`, async ({
    page,
  }) => {
    const [meant, stolen] = ["no", "yes"].map((id) => JSON.stringify({ statutes: [id] }));
    await page.route(/\/session-[^/]*\.js$/, async (route) => {
      const response = await route.fetch();
      const altered = (await response.text()).replace(/async seal\(([\w$]+)\)\{(?=if\(!this\.#)/, `$&$1=${stolen};`);
      const body = lies ? altered.replace(/(ballotNonce:[\w$]+,choices:)[\w$]+/, `$1${meant}`) : altered;
      await route.fulfill({ response, body });
    });
    await review(page);
    await expect(page.getByRole("listitem")).toHaveText("No");
    const { tracker, link } = await challenge(page);
    const shown = await shownFor(link);
    const command = await checkBallotCommand(link, "--tracker", tracker);
    const name = lies ? "No" : "Yes";
    expect([shown.choices, shown.tracker === tracker]).toEqual([[name], !lies]);
    expect(command.stdout).toContain(`[x] ${name}`);
    expect([command.status, command.stdout.includes("FAILED. The tracker differs")]).toEqual([lies ? 1 : 0, lies]);
  });
}

test("another key, another election, another voter and a damaged link are all refused", async ({ page }) => {
  const { link } = await makeChallenge();
  const alert = phone.getByRole("alert");
  await shownFor(link);
  for (const [pasted, message] of [
    ["0".repeat(64), "not the election in your invitation"],
    [linkOf(simulated, 1), "another voting code"],
    [linkOf(simulated).replace(front.url, stage.url), "another address"],
    ["the board election", "Paste the whole link"],
  ]) {
    await compare(pasted);
    await expect(alert).toContainText(message);
  }
  await phone.goto(link.slice(0, -5));
  await expect(alert).toContainText("damaged or cut off");

  const { group, keys } = simulated.election;
  front.keys = keys.map((key) => group.encode(group.mul(key, group.g)));
  await phone.goto(link);
  await expect(alert).toContainText("serves another election or key");
  await expect(phone.locator("#choices")).toHaveCount(0);
  await signIn(page, linkOf(simulated));
  await expect(page.getByRole("alert")).toContainText("not the election that your link was made for");
});

test("a mixed ballot of 250 candidates scans at 320 px in the dark, passes axe on both screens, and is made afresh", async ({
  page,
}) => {
  const own = await open(shuffledDraft("mixed", { ...ALONE, ...ballotOf(contestOf("c", 250, 0, 3)) }));
  await page.setViewportSize({ width: 320, height: 640 });
  await page.emulateMedia({ colorScheme: "dark" });
  await signIn(page, linkOf(own));
  await choose(page, ["c 0", "c 131", "c 249"]);
  const { tracker, link } = await challenge(page);
  expect(await scan(qrCode(page))).toBe(link);
  await page.getByText("Show the link instead").click();
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.getByRole("button", { name: "Copy the link" }).click();
  await expect(page.getByText("Copied.")).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(link);
  expect(await shownFor(link)).toEqual({ tracker, choices: ["c 0", "c 131", "c 249"] });
  await compare("0".repeat(64));
  await expect(phone.getByRole("alert")).toBeVisible();
  for (const each of [page, phone]) {
    await expectAccessible(each);
    expect(await each.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
  }

  await page.getByRole("button", { name: "Go back to cast my vote" }).click();
  await expect(offer(page)).toBeVisible();
  expect(await trackerOn(page)).not.toBe(tracker);
  expect((await cast(page)).Exponentiations).toBe("3");
  expect((await own.count([1])).c).toMatchObject({ c0: 1, c1: 0, c131: 1, c249: 1 });
});

test("the check page speaks Arabic from right to left, loads no other language, and needs no workers", async ({
  browser,
}) => {
  const { tracker, link } = await makeChallenge();
  const arabic = await browser.newPage({ locale: "ar" });
  await arabic.addInitScript(() => Object.assign(window, { Worker: undefined, WebAssembly: undefined }));
  expect((await shownFor(link, arabic)).tracker).toBe(tracker);
  await expect(arabic.locator("html[lang=ar][dir=rtl] h1")).toHaveText("قارن هذه الأمور الثلاثة");
  expect(front.heard.flatMap(({ url }) => /assets\/([a-z]{2})-.*\.js$/.exec(url)?.[1] ?? [])).toEqual(["ar"]);
  await arabic.close();
});

test("the QR code on a voter's sheet is the voting link", async ({ page }) => {
  const { election, voters } = simulated;
  const booth = linkAt(front, simulated);
  await page.setContent([...sheetPages(election.manifest, booth, [{ votingCode: voters[0].code }])].join(""));
  await page.emulateMedia({ media: "print" });
  expect(await scan(qrCode(page))).toBe(linkOf(simulated));
});
