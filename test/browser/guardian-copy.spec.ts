/** The copy of the board that the guardian's page keeps. */
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { notesName } from "@ostrakon/guardian";
import { ostrakonInProcess } from "../support/command.js";
import { startStage } from "../support/election.js";
import { rewind } from "../support/forgery.js";
import { BOARD_ONLY, expectHeading, expectUsable, keyFileFor, load, press } from "../support/guardian-page.js";
import { openSaved, shortenPauses } from "../support/guardian-page.js";
import { guardianInMemory, playOfficer } from "../support/guardians.js";
import { quickDraft } from "../support/voters.js";

let stage;
test.beforeAll(async () => (stage = await startStage("guardian's copy")));
test.beforeEach(({ page }) => shortenPauses(page));
test.afterAll(() => stage.stop());

const boardOf = async ({ manifest }) => (await fetch(`${stage.url}/api/elections/${manifest.id}/board`)).text();

/**
 * An election with two ballots and one guardian, whose notes are where a page without a copy of the board left them. In
 * format 1, that was the box's own page.
 */
async function openElection(page, format = 2) {
  const officer = await playOfficer(
    stage,
    quickDraft("homomorphic", { ...BOARD_ONLY, guardians: { count: 1, quorum: 1 }, ...(format === 1 && { format }) }),
  );
  const { identity, card, file } = await keyFileFor(stage, officer, "Ada");
  await officer.appoint([card]);
  const ada = guardianInMemory(stage, identity);
  await ada.attend();
  await officer.vote([{ board: ["bo"] }, { board: ["ada", "bo"] }]);
  await (format === 1 ? page.goto(officer.link) : openSaved(page));
  await press(page, format === 1 ? "Go on here" : "I have a key file already");
  await page.evaluate(
    ([name, text]) =>
      new Promise((resolve, reject) => {
        const request = indexedDB.open("ostrakon-guardian", 1);
        request.onupgradeneeded = () => request.result.createObjectStore("notes").put(text, name);
        request.onerror = () => reject(request.error);
        request.onsuccess = () => resolve(request.result.close());
      }),
    [notesName(identity), await ada.notes.read()],
  );
  return { officer, file };
}

async function save(page, button = "Save the board") {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  const path = join(stage.folder, download.suggestedFilename());
  await download.saveAs(path);
  return path;
}

/** Grows a database, with batches that are of no copy, until the browser takes no more. */
const fillStorage = (page, name) =>
  page.evaluate(async (name) => {
    const database = await new Promise(
      (resolve) => (indexedDB.open(name).onsuccess = ({ target }) => resolve(target.result)),
    );
    const add = (size) =>
      new Promise((resolve) => {
        const transaction = database.transaction("batches", "readwrite");
        transaction
          .objectStore("batches")
          .add({ text: new Blob([]), filling: crypto.getRandomValues(new Uint8Array(size)) }, Math.random());
        Object.assign(transaction, { oncomplete: () => resolve(true), onabort: () => resolve(false) });
      });
    for (let size = 2 ** 16; size >= 16;) if (!(await add(size))) size /= 4;
    database.close();
  }, name);

async function box(...args) {
  const { status, stderr } = await ostrakonInProcess(["box", ...args, "--data", stage.folder]);
  expect(status, stderr).toBe(0);
}

test("an election of format 1 ends on the box's page, whose saved board gives the box its election back", async ({
  page,
}) => {
  const backup = join(stage.folder, "before the election.backup");
  await box("backup", backup);
  const { officer, file } = await openElection(page, 1);
  await officer.close();
  await load(page, file);
  await expectHeading(page, "May these votes be decrypted?");
  await expect(page.getByText("no notes")).toHaveCount(0);
  await press(page, "Yes, sign this board");
  await expect(page.getByRole("heading", { name: "Save your copy of the board now" })).toBeVisible();
  await expectUsable(page);
  const board = await boardOf(officer);
  const path = await save(page);
  expect(readFileSync(path, "utf8")).toBe(board);

  await stage.restart(async () => {
    for (const lost of [join(stage.folder, "box.sqlite"), path]) rmSync(lost);
    await box("restore", backup);
  });
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("no such election");
  await page.getByText("Copies of boards in this browser").click();
  await expectUsable(page);
  expect(await save(page)).toBe(path);
  await stage.restart(() => box("restore", "--record", path));
  expect(await boardOf(officer)).toBe(board);

  await load(page, file);
  await officer.beginRound([1]);
  await expectHeading(page, "The votes are counted");
  await expect(page.getByText("taken back")).toHaveCount(0);
  expect(await officer.verdict()).toMatchObject({ valid: true, counts: { board: { ada: 1, bo: 2 } } });
  expect(readFileSync(await save(page), "utf8")).toBe(await boardOf(officer));
});

test("a board that the box has rewritten is kept beside the new one", async ({ page }) => {
  const { officer, file } = await openElection(page);
  await load(page, file);
  await expectHeading(page, "The election is open");
  const earlier = await boardOf(officer);
  await rewind(stage, { election: officer }, (await officer.audit()).length - 1);
  await expect(page.getByText("has taken back entries")).toBeVisible();
  await officer.close();
  await expectHeading(page, "May these votes be decrypted?");
  await page.reload();
  await page.getByText("Copies of boards in this browser").click();
  expect(readFileSync(await save(page), "utf8")).toBe(await boardOf(officer));
  expect(readFileSync(await save(page, "Save another copy"), "utf8")).toBe(earlier);
});

test("a browser whose storage is full still counts, and gives the board to save", async ({ page, context }) => {
  const browser = await context.newCDPSession(page);
  await browser.send("Storage.overrideQuotaForOrigin", { origin: "file://", quotaSize: 2 ** 20 });
  const { officer, file } = await openElection(page);
  await load(page, file);
  await expectHeading(page, "The election is open");
  await expect(page.getByRole("button", { name: "Save the board" })).toBeVisible();
  await expect(page.getByText("This browser could not store")).toHaveCount(0);
  await fillStorage(page, `ostrakon-guardian-boards ${officer.manifest.id}`);
  await officer.close();
  await press(page, "Yes, sign this board");
  await expect(page.getByText("This browser could not store")).toBeVisible();
  await expectHeading(page, "The votes are counted");
  expect(readFileSync(await save(page), "utf8")).toBe(await boardOf(officer));
});
