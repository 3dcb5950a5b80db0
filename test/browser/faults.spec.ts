/** Whatever goes wrong, the voter finishes, or is told plainly that the vote is not cast and what to do. */
import { chromium, expect, test } from "@playwright/test";
import { credentialOf } from "@ostrakon/protocol";
import { cast, choose, hurryWorkers, signIn, submit } from "../support/booth.js";
import { fakeServers } from "../support/fake-servers.js";
import { oneQuestion } from "../support/screens.js";
import { sharedStage } from "../support/shared-stage.js";
import { linkAt, openElection } from "../support/voting-links.js";

let stage, servers, simulated;
/** Each test's voter, and how many of them have voted in the end. */
let [used, expected] = [0, 0];

test.beforeAll(async () => {
  [stage, servers] = await Promise.all([sharedStage(), fakeServers(2)]);
  simulated = await openElection(
    stage,
    oneQuestion({ group: "electionguard3072", expServers: servers.all.map(({ url }) => url) }),
    14,
  );
});
test.afterAll(() => servers.stop());

const vote = (page) => choose(page, ["No"]);
const alert = (page) => page.getByRole("alert");

function nextVoter() {
  const voter = simulated.voters[used++];
  const { id } = simulated.manifest;
  expected++;
  return {
    link: linkAt(stage, simulated, voter.code),
    tracker: async () => (await stage.box.voter(id, credentialOf(id, voter.code).public)).tracker,
  };
}

async function finish(page, voter) {
  const facts = await cast(page);
  expect(facts["Ballot tracker"].replace(/\s/g, "")).toBe(await voter.tracker());
  return facts;
}

/** As when the browser kills it, which the page is not told. */
async function kill(page, script) {
  const victims = page.workers().filter((worker) => script.test(worker.url()));
  expect(victims).not.toEqual([]);
  await Promise.all(
    victims.flatMap((worker) => [
      worker.waitForEvent("close"),
      worker.evaluate(() => void setTimeout(() => self.close())),
    ]),
  );
}

test("without WebAssembly and without a JIT", async ({ launchOptions }) => {
  const browser = await chromium.launch({
    ...launchOptions,
    args: [...launchOptions.args, "--js-flags=--jitless --no-expose-wasm"],
  });
  const [page, voter] = [await browser.newPage(), nextVoter()];
  await signIn(page, voter.link, { where: "never" });
  await vote(page);
  expect(await finish(page, voter)).toMatchObject({ Kernel: "bigint", "Kernel workers": "1" });
  await browser.close();
});

test("a script that fails to load, then no connection at sign-in, all on a device whose clock says 2999", async ({
  page,
  context,
}) => {
  const voter = nextVoter();
  await context.clock.setSystemTime("2999-01-01");
  await context.route(/\/booth-.*\.js/, (route) => route.abort(), { times: 1 });
  await page.goto(voter.link);
  await expect(page.getByText("check your connection and reload")).toBeVisible();
  await page.reload();
  await expect(page.getByLabel("Voting code")).toBeVisible();
  await expect(page.getByRole("main")).toHaveCount(1);

  await context.setOffline(true);
  await submit(page);
  await expect(alert(page)).toHaveText("The ballot box cannot be reached. Check your connection and try again.");
  await context.setOffline(false);
  await submit(page);
  await vote(page);
  const facts = await finish(page, voter);
  expect(facts["Kernel workers"]).not.toBe("0");
  const year = new Date().toLocaleDateString("en", { year: "numeric", timeZone: simulated.manifest.timezone });
  expect(facts.Stored).toContain(year);
});

test("a browser that is too old", async ({ page }) => {
  await page.addInitScript(() => delete Object.hasOwn);
  await page.goto(simulated.links[0]);
  await expect(page.getByRole("main")).toContainText("This browser is too old");
  await expect(page.getByText("Loading")).toBeHidden();
  expect(page.url()).toBe(simulated.links[0]);

  // An older one runs none of the scripts, and lacks a style too.
  await page.route("**/*.js", (route) => route.abort());
  await page.route("**/*.css", async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: (await response.text()).replace("(accent-color:", "(unknown:") });
  });
  await page.route("**/vote/*/", async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: (await response.text()).replace(/(\.css") integrity="[^"]+"/, "$1") });
  });
  await page.reload();
  await expect(page.locator("html:not(.too-old)").getByRole("main")).toContainText("This browser is too old");
});

test("without workers or WebAssembly, the page does the work", async ({ page }) => {
  const voter = nextVoter();
  await page.addInitScript(() => Object.assign(window, { Worker: undefined, WebAssembly: undefined }));
  await signIn(page, voter.link);
  await vote(page);
  expect(await finish(page, voter)).toMatchObject({ Kernel: "bigint", "Kernel workers": "0" });
});

test("on the curve, votes count that were made without workers, and without WebAssembly too", async ({ browser }) => {
  const own = await openElection(stage, oneQuestion({ group: "ristretto255" }), 2);
  for (const [i, missing] of [["Worker"], ["Worker", "WebAssembly"]].entries()) {
    const page = await browser.newPage();
    await page.addInitScript((names) => names.forEach((name) => (window[name] = undefined)), missing);
    await signIn(page, own.links[i]);
    await vote(page);
    expect(await cast(page)).toMatchObject({ Kernel: ["wasm-fma", "bigint"][i], "Kernel workers": "0" });
    await page.close();
  }
  expect(await own.count([1])).toEqual({ statutes: { yes: 0, no: 2 } });
});

test("workers that fail to load", async ({ page, context }) => {
  const voter = nextVoter();
  await context.route(/\/(browser-)?worker-.*\.js/, (route) => route.abort());
  await signIn(page, voter.link);
  await vote(page);
  expect(await finish(page, voter)).toMatchObject({ Kernel: "wasm-fma", "Kernel workers": "0" });
});

test("a kernel worker that dies", async ({ page }) => {
  const voter = nextVoter();
  hurryWorkers(page, { timeouts: true });
  await signIn(page, voter.link);
  await choose(page, ["Yes"]);
  await expect(page.locator("code")).toBeVisible();
  await kill(page, /browser-worker/);
  // A change needs a fresh preparation.
  await page.getByRole("button", { name: /Change.*statutes/ }).click();
  await page.getByLabel("No", { exact: true }).check();
  await submit(page);
  expect(await finish(page, voter)).toMatchObject({ "Kernel workers": "0" });
});

test("a protocol worker that dies: the voter is told, signs in again and keeps the choices", async ({ page }) => {
  const voter = nextVoter();
  await page.clock.install();
  await signIn(page, voter.link);
  await expect(page.getByText("Step 1 of")).toBeVisible();
  await kill(page, /\/worker-/);
  await vote(page);
  await page.clock.runFor(31_000);
  await expect(alert(page)).toContainText("Your vote is not cast");
  expect(await voter.tracker()).toBeNull();
  await submit(page);
  await expect(page.getByText("Step 1 of")).toBeVisible();
  await choose(page, []);
  await expect(page.getByRole("listitem")).toHaveText(["No"]);
  await finish(page, voter);
});

test("a ballot that cannot be sealed is made again when the voter asks", async ({ page }) => {
  const voter = nextVoter();
  // The first call to seal reaches the worker with an option that the election does not have.
  await page.addInitScript(() => {
    const { postMessage } = MessagePort.prototype;
    let seals = 0;
    MessagePort.prototype.postMessage = function (message, transfer) {
      if (message?.path?.[0] === "seal" && seals++ === 0) message.argumentList[0].value = { statutes: ["maybe"] };
      postMessage.call(this, message, transfer);
    };
  });
  await signIn(page, voter.link);
  await vote(page);
  await expect(alert(page)).toContainText("Your vote is not cast");
  await expect(page.getByRole("progressbar")).toHaveCount(0);
  await page.getByRole("button", { name: "Try again" }).click();
  await expect(page.locator("code")).toBeVisible();
  await expect(alert(page)).toHaveCount(0);
  expect(await voter.tracker()).toBeNull();
  await finish(page, voter);
});

for (const [name, behave, fault] of [
  ["down", ({ response }) => Boolean(response.destroy()), /broke off/],
  ["slow", () => true, /did not answer/],
  ["lying", ({ answers, p }) => void (answers[0] = (answers[0] * 2n) % p), /wrong|failed/i],
]) {
  test(`an exp-server that is ${name}`, async ({ page }) => {
    const voter = nextVoter();
    hurryWorkers(page, { timeouts: name === "slow" });
    await servers.reset();
    servers.all[1].behave = behave;
    await signIn(page, voter.link, { where: "always" });
    await vote(page);
    await finish(page, voter);
    expect(servers.all[1].requests.length).toBeGreaterThan(0);
    await expect(page.getByRole("region", { name: "Where the work ran" })).toContainText(fault);
  });
}

test("two tabs", async ({ page, context }) => {
  const [voter, other] = [nextVoter(), await context.newPage()];
  await page.bringToFront();
  await signIn(page, voter.link);
  await vote(page);
  await other.bringToFront();
  await signIn(other, voter.link);
  await choose(other, ["Yes"]);
  await finish(other, voter);
  await expect(other.getByText("It replaces your earlier vote.")).toHaveCount(0);
  await page.bringToFront();
  await submit(page);
  await expect(alert(page)).toContainText(/Another vote was cast in your name.*not cast yet/);
  await finish(page, voter);
  await expect(page.getByText("It replaces your earlier vote.")).toBeVisible();
});

test("after a lost reply a changed vote replaces the first, and every finished vote counts as it was meant", async ({
  page,
  context,
}) => {
  const voter = nextVoter();
  hurryWorkers(page);
  await signIn(page, voter.link);
  await choose(page, ["Yes"]);
  // As a hotel's network would answer, once the ballot is through.
  await context.route("**/api/**", async (route) => {
    if (route.request().method() === "POST") await route.fetch();
    await route.fulfill({ body: "Welcome" });
  });
  await submit(page);
  await expect(alert(page)).toContainText("may have been cast");
  const first = await voter.tracker();
  await page.getByRole("button", { name: /Change.*statutes/ }).click();
  await page.getByLabel("No", { exact: true }).check();
  await submit(page);
  const shown = await page.locator("code").innerText();
  await context.unrouteAll({ behavior: "wait" });
  expect((await finish(page, voter))["Ballot tracker"]).toBe(shown);
  expect(await stage.box.ballot(simulated.manifest.id, first)).toHaveProperty("replacedAt");

  expect(expected).toBeGreaterThan(0);
  expect(await simulated.count([1])).toEqual({ statutes: { yes: 0, no: expected } });
});
