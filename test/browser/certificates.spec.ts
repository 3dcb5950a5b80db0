/** Voting with a PKCS#12 file that OpenSSL made. */
import { expect, test } from "@playwright/test";
import { expectAccessible, violationsOn } from "../support/axe.js";
import { cast, choose, pickLanguage, submit } from "../support/booth.js";
import { organisation } from "../support/certificates.js";
import { checkBallotCommand } from "../support/challenge.js";
import { watchScripts } from "../support/loaded-scripts.js";
import { listOf, openOffice } from "../support/office.js";
import { AUTHORITY } from "../support/openssl.js";
import { oneQuestion } from "../support/screens.js";
import { sharedStage } from "../support/shared-stage.js";

const PASSWORD = "pässwörd 密码";

let org, stage, officer, links;
test.describe.configure({ mode: "serial" });
test.beforeAll(async () => {
  [org, stage] = [organisation(), await sharedStage()];
  officer = await openOffice(
    stage,
    oneQuestion({ trial: true, credentials: org.draft().credentials }),
    listOf("ada", "bo"),
  );
  ({ links } = await officer.office.overview());
});
test.afterEach(() => void (stage.clock.aheadMs = 0));
test.afterAll(() => org.ssl.remove());

async function offer(page, file, password = PASSWORD) {
  await page.locator("input[type=file]").setInputFiles(file);
  await page.locator("input[type=password]").fill(password);
  await submit(page);
}

test("the form says what is wrong with a file, and speaks the reader's language", async ({ page }) => {
  const { ssl, member, keystore } = org;
  const fileOf = (buffer) => ({ name: "mine.p12", mimeType: "application/x-pkcs12", buffer });
  const own = (certificate, ...args) => keystore(certificate, PASSWORD, ...args);
  await page.goto(links.voting);
  await expect(page.getByText("show that you voted, but not how")).toBeVisible();
  await submit(page);
  await expect(page.getByRole("alert")).toHaveText("Choose your certificate file.");
  for (const [file, words] of [
    [fileOf(Buffer.from(org.root.pem)), "not a certificate file with a key"],
    [fileOf(Buffer.alloc(2 ** 20 + 1)), "too large"],
    [own(member("ada"), "-nokeys"), "does not hold both"],
    [own(member("ada"), "-keypbe", "camellia-256-cbc"), "cannot open"],
    [own(member("ada", { holder: ssl.key() })), "no RSA key"],
    [own(member("ada", { by: ssl.issue("Other", { extensions: AUTHORITY }) })), "not from an authority"],
    [own(org.dated("ada", -48, -24)), "has expired"],
    [own(member("ada", { extensions: ["keyUsage=keyEncipherment"] })), "cannot be used to sign"],
    [own(org.dated("ada", 24, 48)), "not valid yet"],
    [own(member("ada", { mail: "" })), "exactly one voter"],
    [own(member("zed")), "not on this election's list"],
    [keystore(member("ada"), "another"), "not the file's password"],
  ]) {
    await offer(page, file);
    await expect(page.getByRole("alert")).toContainText(words);
    await expect(page.getByRole("alert")).toBeFocused();
  }
  await expectAccessible(page);
  // By the device's clock this one is valid.
  stage.clock.aheadMs = 2 * 3_600_000;
  await offer(page, own(org.dated("ada", -1, 1)));
  await expect(page.getByRole("alert")).toContainText("has expired");
  stage.clock.aheadMs = 0;

  await page.setViewportSize({ width: 320, height: 700 });
  for (const [language, label] of Object.entries({ de: "Zertifikatsdatei", ar: "ملف الشهادة" })) {
    await pickLanguage(page, language);
    await expect(page.getByLabel(label, { exact: true })).toBeVisible();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
  }
});

/** The check page and the command tell whose ballot the booth has opened. */
async function expectBallotOfAda(browser, link) {
  const phone = await (await browser.newContext({ viewport: { width: 320, height: 640 } })).newPage();
  await phone.goto(link);
  const holder = phone.locator("#holder");
  for (const [typed, role, words, status] of [
    ["ada", "alert", "Type it in full", 2],
    ["bo@example.org", "alert", "made for somebody else", 1],
    [" Ada@Example.org ", "status", "made for you", 0],
  ]) {
    await holder.getByLabel("Your email address").fill(typed);
    await holder.getByRole("button").click();
    await expect(holder.getByRole(role)).toContainText(words);
    expect(await checkBallotCommand(link, "--identity", typed)).toMatchObject({ status });
  }
  expect((await checkBallotCommand(`${link}\nbo@example.org`)).stdout).toContain("made for another voter");
  expect(await violationsOn(phone)).toEqual([]);
  await phone.context().close();
}

test("a voter checks a ballot, votes, votes again with an older kind of file, and is counted", async ({
  page,
  context,
  browser,
}) => {
  const scripts = watchScripts(context);
  const sent = [];
  context.on("request", (request) => sent.push(request.url(), request.postData()));
  const own = org.member("ada");
  await page.goto(links.voting);
  await expect(page.getByLabel("Certificate file")).toBeVisible();
  await offer(page, org.keystore(own, PASSWORD));
  await choose(page, ["No"]);
  await page.getByRole("button", { name: "Check on another device" }).click();
  await expectBallotOfAda(browser, await page.locator("#challenge-link").textContent());
  await submit(page);
  await expect(page.getByText("Your ballot is ready")).toBeAttached();
  await cast(page);

  await page.getByRole("link", { name: "Sign in again" }).click();
  await offer(page, org.keystore(org.member("ada", { holder: org.ssl.rsaKey() }), PASSWORD, "-legacy"));
  await expect(page.getByText("You have voted before")).toBeVisible();
  await choose(page, ["Yes"]);
  await cast(page);
  expect(scripts.hasForge()).toBe(true);
  expect(await page.evaluate(() => [localStorage.length, sessionStorage.length])).toEqual([0, 0]);
  const { p } = own.holder.privateKey.export({ format: "jwk" });
  for (const secret of ["pässwörd", Buffer.from(p, "base64url").toString("hex")])
    expect(sent.join()).not.toContain(secret);

  await officer.office.close({ early: true });
  await officer.attend();
  expect((await stage.box.status(officer.manifest.id)).counts.statutes).toEqual({ yes: 1, no: 0 });
  const { tracker } = JSON.parse(sent.findLast((text) => text?.includes('"kind":"ballot"'))).body;
  await page.goto(`${links.public}&tracker=${tracker}`);
  await expect(page.getByRole("region", { name: "Find your ballot" })).toContainText("the ballot counts");
  await page.getByRole("button", { name: "Verify", exact: true }).click();
  await expect(page.getByRole("region", { name: "Verify the election" })).toContainText("The record is valid.");
});

test("the holder of a revoked certificate is told so, and casts the same choices with a valid one", async ({
  page,
}) => {
  const { office } = await openOffice(
    stage,
    oneQuestion({ trial: true, credentials: org.draft().credentials }),
    listOf("bo"),
  );
  const [lost, fresh] = [org.member("bo"), org.member("bo")];
  await page.goto((await office.overview()).links.voting);
  await offer(page, org.keystore(lost, PASSWORD));
  await choose(page, ["No"]);
  await cast(page);
  await office.addRevocations(org.ssl.revocationList(org.issuing, [lost]).der, { certificates: [org.issuing.der] });
  await page.reload();
  await expect(page.getByRole("main")).toContainText(/has been annulled, and does not count.*You can vote again/);

  await offer(page, org.keystore(lost, PASSWORD));
  await choose(page, ["Yes"]);
  await expect(page.getByText("Your ballot is ready")).toBeAttached();
  await submit(page);
  await expect(page.getByRole("alert")).toContainText(/certificate has been revoked.*does not count/);
  await offer(page, org.keystore(fresh, PASSWORD));
  await expect(page.getByLabel("Yes")).toBeChecked();
  await choose(page, []);
  await expect(page.getByText("Your ballot is ready")).toBeAttached();
  await cast(page);
});
