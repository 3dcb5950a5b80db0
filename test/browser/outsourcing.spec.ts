/** `auto` in the real booth, with the jsbn kernel standing in for a slow phone. */
import { expect, test } from "@playwright/test";
import { startExpServer } from "@ostrakon/exp-server";
import { cast, choose, signInQuickly, signInWithClock } from "../support/booth.js";
import { ballotOf, contestOf, exampleDraft, local } from "../support/election.js";
import { sharedStage } from "../support/shared-stage.js";
import { ALONE, openElection } from "../support/voting-links.js";

let stage, servers, urls, links;
test.beforeAll(async () => {
  [stage, ...servers] = await Promise.all([
    sharedStage(),
    ...[1, 2].map(() => startExpServer({ ...local(), threads: 1 })),
  ]);
  urls = servers.map(({ url }) => url);
  // With long exponents, even a short ballot is much more work than checking the servers' answers.
  const draft = exampleDraft({ ...ALONE, ...ballotOf(contestOf("c", 10, 0, 2)), group: "ffdhe2048", expServers: urls });
  ({ links } = await openElection(stage, draft, 2));
});
test.afterAll(() => Promise.all(servers.map((server) => server.stop(0))));

/** The requests that leave for the exp-servers. */
function watch(context) {
  const sent = [];
  context.on("request", (request) => urls.includes(new URL(request.url()).origin) && sent.push(request));
  return sent;
}

test("a slow device asks first, then measures the servers and acts on what it finds", async ({ page, context }) => {
  const sent = watch(context);
  await context.addCookies([{ name: "voter", value: "7", url: urls[0] }]);
  await signInWithClock(page, links[0], { kernel: "jsbn", pace: 30 });
  await expect(page.getByRole("alert")).toContainText("helper servers");
  expect(sent).toEqual([]);
  await page.getByRole("button", { name: "Use the helper servers" }).click();
  await choose(page, ["c 3"]);
  const { Kernel, Where, Why } = await cast(page);
  // Whether the servers are twice as fast depends on this machine's load. The benchmarks hold that they are.
  const [here, there] = Why.match(/[\d,]+(?= ms)/g).map((ms) => Number(ms.replaceAll(",", "")));
  expect([Kernel, here > 2000]).toEqual(["jsbn", true]);
  expect(Where).toContain(2 * there <= here ? "66 split" : "All on this device");
  const headers = await Promise.all(sent.map((request) => request.allHeaders()));
  expect([sent.length > 0, headers.filter(({ cookie, referer }) => cookie || referer)]).toEqual([true, []]);
});

test("a fast device keeps the same ballot, and sends the servers nothing", async ({ page, context }) => {
  const sent = watch(context);
  await signInQuickly(page, links[1]);
  await choose(page, ["c 3"]);
  expect([await cast(page), sent]).toMatchObject([
    { Where: "All on this device", Why: expect.stringContaining("device-fast-enough") },
    [],
  ]);
});
