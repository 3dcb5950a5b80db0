import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { parse, stringify } from "yaml";
import { cast, choose, codesOnScreen, pickLanguage, signIn, submit } from "../support/booth.js";
import { ostrakonServer, root, scratchFolder } from "../support/command.js";

const MEETING = readFileSync(join(root, "examples/association-meeting.yaml"), "utf8");
const ALONE = "guardians: { count: 1, quorum: 1 }\n";

let folder, preview;
test.beforeEach(() => (folder = scratchFolder()));
test.afterEach(async () => {
  expect(await preview.stop()).toBe(0);
  folder.remove();
});

/** The addresses that the preview prints. */
async function previewOf(text, count) {
  const file = join(folder.path, "election.yaml");
  writeFileSync(file, text);
  preview = await ostrakonServer(["election", "preview", file], { count });
  return preview.lines.map((line) => line.split(" ").at(-1));
}

test("a preview shows each group its contests, and a blank excludes every other choice", async ({ page }) => {
  const servers = "exp-servers: [http://127.0.0.1:1, http://127.0.0.1:2]";
  const [members, guests] = await previewOf(`${MEETING}${ALONE}group: electionguard3072\n${servers}`, 2);
  const status = await (await fetch(members.replace(/vote\/(\w+)\/.*/, "api/elections/$1"))).json();
  expect(status.manifest).toMatchObject({ trial: true, expServers: [] });

  await signIn(page, members);
  await expect(page.getByRole("radio")).toHaveCount(3);
  await submit(page);
  await expect(page.getByRole("alert")).toContainText("Blank vote");
  await page.getByLabel("Yes").check();
  await submit(page);

  const [ada, bo, none] = ["Ada Example", "Bo Example", "Abstain"].map((name) => page.getByLabel(name));
  await ada.check();
  await bo.check();
  await none.check();
  await expect(page.getByRole("checkbox", { checked: true })).toHaveCount(1);
  await ada.check();
  await expect(none).not.toBeChecked();
  await submit(page);
  await expect(page.getByRole("alert")).toContainText("at least 2");
  await none.check();
  await submit(page);

  await expect(page.getByText("Choose all that you approve of")).toBeVisible();
  for (const box of await page.getByRole("checkbox").all()) await box.check();
  await expect(page.getByText("3 chosen", { exact: true })).toBeVisible();
  await submit(page);
  await expect(page.getByRole("listitem")).toHaveText(["Yes", "Abstain", "Boathouse", "Town hall", "Online"]);
  await cast(page);

  await page.goto("about:blank");
  await signIn(page, guests);
  await pickLanguage(page, "de");
  await expect(page.getByLabel("Rathaus")).toBeVisible();
  await submit(page);
  await expect(page.getByText("Leer gelassen")).toBeVisible();
  await submit(page);
  await expect(page.getByRole("heading", { name: "Ihre Stimme ist abgegeben" })).toBeVisible();
});

test("with return codes, the blank has a code of its own on the preview's sheet", async ({ page }) => {
  const onlyTheBoard = { "max-weight": undefined, "voter-groups": undefined, contests: [parse(MEETING).contests[1]] };
  const scheme = { scheme: "return-codes", group: "ffdhe2048", exponents: "short" };
  const [link, sheet] = await previewOf(stringify({ ...parse(MEETING), ...onlyTheBoard, ...scheme }) + ALONE, 2);
  await page.goto(sheet);
  const code = await page.getByRole("listitem").filter({ hasText: "Abstain" }).locator("code").innerText();
  await signIn(page, link);
  await choose(page, ["Abstain"]);
  await submit(page);
  expect((await codesOnScreen(page))[0]).toEqual([
    ["Abstain", code],
    ["Unused 1", expect.stringMatching(/^\d{4}$/)],
  ]);
});
