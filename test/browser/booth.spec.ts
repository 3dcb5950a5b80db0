import { expect, test } from "@playwright/test";
import { ENTROPY_SOURCES } from "@ostrakon/prng";
import { verifyRecord } from "@ostrakon/protocol/verification";
import { cast, choose, signIn } from "../support/booth.js";
import { startStage } from "../support/election.js";
import { oneQuestion } from "../support/screens.js";
import { openElection } from "../support/voting-links.js";

let stage, link;
test.beforeAll(async () => {
  stage = await startStage("booth");
  [link] = (await openElection(stage, oneQuestion())).links;
});
test.afterAll(() => stage.stop());

for (const group of ["ristretto255", "p256"]) {
  test(`an election on ${group}`, async ({ page }) => {
    const simulated = await openElection(stage, oneQuestion({ group }));
    await signIn(page, simulated.links[0]);
    await choose(page, ["No"]);
    await cast(page);
    await simulated.count([1]);
    const verdict = await verifyRecord(stage.context.engine, stage.box.board(simulated.manifest.id));
    expect(verdict).toMatchObject({ valid: true, counts: { statutes: { yes: 0, no: 1 } }, manifest: { group } });
  });
}

test("a box whose key is not the link's gets no ballot", async ({ page }) => {
  await signIn(page, link.replace(/election=\w+/, `election=${"0".repeat(64)}`));
  await expect(page.getByRole("alert")).toContainText("not the election that your link was made for");
  await page.goto(link.replace(/&election=.*/, ""));
  await expect(page.getByRole("alert")).toContainText("Part of your voting link is missing");
});

test("entropy from the page's sources reaches the protocol worker, without the keys that were pressed", async ({
  page,
}) => {
  await page.addInitScript(() => {
    const { postMessage } = MessagePort.prototype;
    window.forwarded = [];
    MessagePort.prototype.postMessage = function (message, transfer) {
      if (message?.path?.[0] === "addEntropy") window.forwarded.push(...message.argumentList[0].value);
      postMessage.call(this, message, transfer);
    };
  });
  await page.goto(link);
  await page.getByLabel("Voting code").click();
  await page.keyboard.press("q");
  await page.mouse.wheel(0, 10);
  const touchAndMotion = [
    "touchstart",
    "touchmove",
    "touchend",
    "gesturestart",
    "gesturechange",
    "gestureend",
    "devicemotion",
    "deviceorientation",
  ];
  await page.evaluate(
    (types) => types.forEach((type) => dispatchEvent(Object.assign(new Event(type), { changedTouches: [] }))),
    touchAndMotion,
  );

  const events = () =>
    page.evaluate(() => window.forwarded.map(({ source, bits, data }) => ({ name: source, bits, bytes: data.length })));
  await expect.poll(async () => new Set((await events()).map(({ name }) => name)).size).toBe(ENTROPY_SOURCES.length);
  const named = (await events()).map((event) => ({ ...event, name: ENTROPY_SOURCES[event.name] }));
  expect(named[0]).toEqual({ name: "getRandomValues", bits: 256, bytes: 32 });
  // Two clock readings, and nothing else.
  expect(named).toContainEqual({ name: "keydown", bits: 1, bytes: 16 });
  expect(named.filter(({ name, bits }) => touchAndMotion.includes(name) && bits > 0)).toEqual([]);
});
