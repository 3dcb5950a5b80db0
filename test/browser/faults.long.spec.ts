/** Whatever goes wrong, the voter finishes, or is told plainly that the vote is not cast and what to do. */
import { chromium, expect, test } from "@playwright/test";
import { credentialOf } from "@ostrakon/protocol";
import { cast, choose, signIn, submit } from "../support/booth.js";
import { exampleDraft, shuffledDraft, startStageWithCodes } from "../support/election.js";
import { fakeServers } from "../support/fake-servers.js";
import { ALONE, linkAt, openElection } from "../support/voting-links.js";

const DONE = { name: "Your vote has been cast" };
let stage, servers, staged;
/** Each test's voter, and how many of them have voted in the end. */
let [used, expected] = [0, 0];

test.beforeAll(async () => {
  [stage, servers] = await Promise.all([startStageWithCodes("faults"), fakeServers(2)]);
  staged = await openElection(stage, exampleDraft({ ...ALONE, expServers: servers.all.map(({ url }) => url) }), 20);
});
test.afterAll(() => Promise.all([stage.stop(), servers.stop()]));

const vote = (page) => choose(page, ["No"], ["Bo Example"]);
const alert = (page) => page.getByRole("alert");

function nextVoter() {
  const voter = staged.voters[used++];
  const { id } = staged.election.manifest;
  expected++;
  return {
    link: linkAt(stage, staged, voter.code),
    tracker: async () => (await stage.box.voter(id, credentialOf(id, voter.code).public)).tracker,
  };
}

async function finish(page, voter) {
  const facts = await cast(page);
  expect(facts["Ballot tracker"].replace(/\s/g, "")).toBe(await voter.tracker());
  return facts;
}

/** The booth gives up on a worker or a server after 20 or 30 seconds. This makes that about two. */
async function hurry(page) {
  const shorten = `{
    const { setTimeout: later, setInterval: every } = self;
    self.setTimeout = (run, ms, ...rest) => later(run, ms > 15000 && ms <= 30000 ? 2000 : ms, ...rest);
    self.setInterval = (run, ms) => every(run, ms === 1000 ? 100 : ms);
  }`;
  await page.addInitScript(shorten);
  page.on("worker", (worker) => worker.evaluate(shorten).catch(() => undefined));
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

test("without WebAssembly and without a JIT", async () => {
  const browser = await chromium.launch({
    executablePath: process.env.OSTRAKON_CHROMIUM,
    args: ["--js-flags=--jitless --no-expose-wasm"],
  });
  const [page, voter] = [await browser.newPage(), nextVoter()];
  await signIn(page, voter.link, { where: "never" });
  await vote(page);
  expect(await finish(page, voter)).toMatchObject({ Kernel: "bigint", "Kernel workers": "1" });
  await browser.close();
});

test("without workers", async ({ page }) => {
  const voter = nextVoter();
  await page.addInitScript(() => (window.Worker = undefined));
  await signIn(page, voter.link);
  await vote(page);
  expect(await finish(page, voter)).toMatchObject({ "Kernel workers": "0" });
});

test("workers that fail to load", async ({ page, context }) => {
  const voter = nextVoter();
  await context.route(/\/(browser-)?worker-.*\.js/, (route) => route.abort());
  await signIn(page, voter.link);
  await vote(page);
  expect(await finish(page, voter)).toMatchObject({ Kernel: "wasm-fma", "Kernel workers": "0" });
});

test("a script of the page that fails to load", async ({ page, context }) => {
  const voter = nextVoter();
  await context.route(/\/booth-.*\.js/, (route) => route.abort(), { times: 1 });
  await page.goto(voter.link);
  await expect(page.getByText("check your connection and reload")).toBeVisible();
  await page.reload();
  await submit(page);
  await vote(page);
  await expect(page.getByRole("main")).toHaveCount(1);
  await finish(page, voter);
});

test("a kernel worker that dies", async ({ page }) => {
  const voter = nextVoter();
  await hurry(page);
  await signIn(page, voter.link);
  await vote(page);
  await expect(page.locator("code")).toBeVisible();
  await kill(page, /browser-worker/);
  // A change needs a fresh preparation.
  await page.getByRole("button", { name: /Change.*statutes/ }).click();
  await page.getByLabel("Yes", { exact: true }).check();
  await submit(page);
  await expect(page.locator("code")).toBeVisible();
  await page.getByRole("button", { name: /Change.*statutes/ }).click();
  await page.getByLabel("No", { exact: true }).check();
  await submit(page);
  expect(await finish(page, voter)).toMatchObject({ "Kernel workers": "0" });
});

test("a protocol worker that dies: the voter is told, signs in again and keeps the choices", async ({ page }) => {
  const voter = nextVoter();
  await hurry(page);
  await signIn(page, voter.link);
  await page.getByLabel("No", { exact: true }).check();
  await submit(page);
  await kill(page, /\/worker-/);
  await page.getByLabel("Bo Example").check();
  await submit(page);
  await expect(alert(page)).toContainText("your vote is not cast");
  expect(await voter.tracker()).toBeNull();
  await submit(page);
  await expect(page.getByText("Step 1 of")).toBeVisible();
  await choose(page, [], []);
  await expect(page.getByRole("main")).toContainText(/No[^]*Bo Example/);
  await finish(page, voter);
});

test("a ballot that cannot be sealed is made again when the voter asks", async ({ page }) => {
  const voter = nextVoter();
  // The first call to seal reaches the worker with an option that the election does not have.
  await page.addInitScript(() => {
    const { postMessage } = MessagePort.prototype;
    let seals = 0;
    MessagePort.prototype.postMessage = function (message, transfer) {
      if (message?.path?.[0] === "seal" && seals++ === 0) message.argumentList[0].value = { board: ["nobody"] };
      postMessage.call(this, message, transfer);
    };
  });
  await signIn(page, voter.link);
  await vote(page);
  await expect(alert(page)).toContainText("your vote is not cast");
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
    await hurry(page);
    await servers.reset();
    servers.all[1].behave = behave;
    await signIn(page, voter.link, { where: "always" });
    await vote(page);
    await finish(page, voter);
    expect(servers.all[1].requests.length).toBeGreaterThan(0);
    await expect(page.getByRole("region", { name: "Where the work ran" })).toContainText(fault);
  });
}

for (const when of ["before", "after"]) {
  test(`the network is lost ${when} the box has stored the ballot`, async ({ page, context }) => {
    const [voter, sent] = [nextVoter(), new Set()];
    let losing = true;
    await context.route("**/board", async (route) => {
      sent.add(route.request().postData());
      if (losing && when === "after") await route.fetch();
      await (losing ? route.abort() : route.continue());
    });
    await signIn(page, voter.link);
    await vote(page);
    await submit(page);
    await expect(alert(page)).toContainText("No receipt came back");
    expect((await voter.tracker()) !== null).toBe(when === "after");
    losing = false;
    await finish(page, voter);
    expect(sent.size).toBe(1);
  });
}

test("a reload on any screen", async ({ page, context }) => {
  const voter = nextVoter();
  const reloaded = async (text) => {
    await page.reload();
    await expect(alert(page)).toContainText(text);
    await expect(page.getByLabel("Voting code")).toHaveValue("");
  };
  await page.goto(voter.link);
  await page.reload();
  await expect(page.getByLabel("Voting code")).toBeVisible();
  for (const reach of [() => page.getByLabel("No", { exact: true }).check(), () => vote(page)]) {
    await page.goto("about:blank");
    await signIn(page, voter.link);
    await reach();
    await reloaded("not cast");
  }

  /** Casts, and reloads while the answer is awaited. */
  async function interrupt(stored) {
    await page.goto("about:blank");
    await signIn(page, voter.link);
    await vote(page);
    const sent = new Promise((resolve) =>
      context.route("**/board", (route) => resolve(stored && route.fetch()), { times: 1 }),
    );
    await submit(page);
    await sent;
  }
  await interrupt(false);
  await reloaded("may");
  expect(await voter.tracker()).toBeNull();
  await interrupt(true);
  await page.reload();
  await expect(page.getByRole("heading", DONE)).toBeVisible();
  expect((await page.locator("code").innerText()).replace(/\s/g, "")).toBe(await voter.tracker());

  await page.reload();
  await expect(page.getByLabel("Voting code")).toBeVisible();
  await expect(alert(page)).toHaveCount(0);
});

test("two tabs", async ({ page, context }) => {
  const [voter, other] = [nextVoter(), await context.newPage()];
  await page.bringToFront();
  await signIn(page, voter.link);
  await vote(page);
  await other.bringToFront();
  await signIn(other, voter.link);
  await choose(other, ["Yes"], ["Ada Example"]);
  await finish(other, voter);
  await page.bringToFront();
  await submit(page);
  await expect(alert(page)).toContainText("not cast yet");
  await finish(page, voter);
});

for (const year of [2001, 2999]) {
  test(`a clock that says ${year}`, async ({ page, context }) => {
    const voter = nextVoter();
    await context.clock.setSystemTime(`${year}-01-01`);
    await signIn(page, voter.link);
    await vote(page);
    expect((await finish(page, voter)).Stored).toContain(String(new Date().getFullYear()));
  });
}

test("the election closes in the middle of a vote, and every finished vote counts as it was meant", async ({
  page,
}) => {
  await signIn(page, staged.links[used]);
  await vote(page);
  const counts = await staged.count([1]);
  await submit(page);
  await expect(alert(page)).toContainText(/closed.*not cast/);
  await page.reload();
  await expect(page.getByRole("main")).toContainText(/closed.*not cast/);
  expect(counts).toEqual({ statutes: { yes: 0, no: expected }, board: { ada: 0, bo: expected, cy: 0 } });
});

test("with return codes, the election closes before the confirmation", async ({ page }) => {
  const coded = await openElection(stage, shuffledDraft("return-codes", ALONE));
  await signIn(page, coded.links[0]);
  await vote(page);
  await submit(page);
  await page.getByLabel("Confirmation code").fill(coded.voters[0].issued.sheet.confirmationCode);
  await coded.office.say("close", {});
  await submit(page);
  await expect(alert(page)).toContainText("not confirmed in time");
});
