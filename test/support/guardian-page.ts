/** Using the guardian's page. */
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect } from "@playwright/test";
import { cardOf } from "@ostrakon/guardian";
import { expectAccessible } from "./axe.js";
import { root } from "./command.js";
import { ballotOf, exampleDraft } from "./election.js";
import { PASSWORD, quickKeyFile } from "./guardian-command.js";
import { joinElection } from "./guardians.js";

/** The example's contest for the board, without its other one. */
export const BOARD_ONLY = ballotOf(exampleDraft().contests[1]);

export const press = (page, name) => page.getByRole("button", { name }).click();
export const expectHeading = (page, name) => expect(page.getByRole("heading", { name, level: 1 })).toBeVisible();

export async function expectUsable(page) {
  await expectAccessible(page);
  expect(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(true);
}

/** Shortens the pauses between two questions to the box, in the page and in its workers. */
export async function shortenPauses(page) {
  function shorten() {
    const { setTimeout } = globalThis;
    globalThis.setTimeout = (resume, ms, ...rest) => setTimeout(resume, ms > 400 && ms <= 5000 ? 400 : ms, ...rest);
  }
  await page.addInitScript(shorten);
  // A worker may have ended by the time that it is reached.
  page.on("worker", (worker) => worker.evaluate(shorten).catch(() => undefined));
}

/** The built page on disk, which is what a guardian saves. */
export const SAVED_PAGE = pathToFileURL(join(root, "client/dist/guardian.html")).href;
export const openSaved = (page) => page.goto(SAVED_PAGE);

export async function pasteLink(page, link) {
  await page.getByLabel("The officer's link").fill(link);
  await press(page, "Continue");
}

export async function load(page, file, password = PASSWORD) {
  await page.getByLabel("Key file").setInputFiles(file);
  await page.getByLabel("Password").fill(password);
  await press(page, "Open my key file");
}

/** A key file for `load`, which opens quickly. */
export const quickFileOf = (identity) => ({
  name: "key.json",
  mimeType: "application/json",
  buffer: Buffer.from(quickKeyFile(identity)),
});

/** A new guardian's identity, its card, and its key file. */
export async function keyFileFor(stage, officer, name) {
  const identity = await joinElection(stage, officer, name);
  return { identity, card: cardOf(identity), file: quickFileOf(identity) };
}
