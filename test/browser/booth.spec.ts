import { expect, test } from "@playwright/test";
import { ENTROPY_SOURCES } from "@ostrakon/prng";
import { fingerprintOf, publicLink } from "@ostrakon/protocol";
import { cast, choose, signIn } from "../support/booth.js";
import { ballotOf, contestOf } from "../support/election.js";
import { watchScripts } from "../support/loaded-scripts.js";
import { oneQuestion } from "../support/screens.js";
import { sharedStage } from "../support/shared-stage.js";
import { openElection } from "../support/voting-links.js";

let stage, link;
test.beforeAll(async () => {
  stage = await sharedStage();
  [link] = (await openElection(stage, oneQuestion())).links;
});

test("an election on p256 takes a vote and a blank, and is verified, with nothing of node-forge or of the certificate form", async ({
  page,
  context,
}) => {
  const scripts = watchScripts(context);
  const board = contestOf("board", 3, 2, 2);
  board.options[2].blank = true;
  const ballot = ballotOf(...oneQuestion().contests, board);
  const simulated = await openElection(stage, oneQuestion({ group: "p256", ...ballot }));
  await signIn(page, simulated.links[0]);
  await choose(page, ["No"], ["board 2"]);
  await cast(page);
  expect(await simulated.count([1])).toEqual({
    statutes: { yes: 0, no: 1 },
    board: { board0: 0, board1: 0, board2: 1 },
  });
  await page.goto(publicLink(stage.url, simulated.manifest.id, fingerprintOf(simulated.election)));
  await page.getByRole("button", { name: "Verify", exact: true }).click();
  await expect(page.getByRole("region", { name: "Verify the election" })).toContainText("The record is valid.");
  expect(scripts.hasForge()).toBe(false);
  expect(scripts.contents().join()).not.toContain(".p12");
});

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
