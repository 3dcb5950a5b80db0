import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { codesOnScreen, pickLanguage, signIn, submit } from "../support/booth.js";
import { ostrakonServer, root, scratchFolder } from "../support/command.js";

const MEETING = readFileSync(join(root, "examples/association-meeting.yaml"), "utf8");
const SETTINGS = `
scheme: return-codes
group: ffdhe2048
exponents: short
guardians: { count: 1, quorum: 1 }
exp-servers: [http://127.0.0.1:1, http://127.0.0.1:2]`;

let folder, preview;
test.beforeAll(async () => {
  folder = scratchFolder();
  const file = join(folder.path, "election.yaml");
  writeFileSync(file, MEETING.replace("max-weight: 20", SETTINGS));
  // Each of the two groups has three voters, each with a link and a sheet.
  preview = await ostrakonServer(["election", "preview", file], { count: 12 });
});
test.afterAll(async () => {
  expect(await preview.stop()).toBe(0);
  folder.remove();
});

test("a preview shows each group its contests, and a blank excludes every other choice and has a code of its own", async ({
  page,
}) => {
  const addresses = preview.lines.map((line) => line.split(" ").at(-1));
  const [members, sheet, guests] = [0, 1, 6].map((nth) => addresses[nth]);
  const status = await (await fetch(members.replace(/vote\/(\w+)\/.*/, "api/elections/$1"))).json();
  expect(status.manifest).toMatchObject({ trial: true, expServers: [] });

  await page.goto(sheet);
  const code = await page.getByRole("listitem").filter({ hasText: "Abstain" }).locator("code").innerText();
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
  await submit(page);
  expect((await codesOnScreen(page))[1]).toEqual([
    ["Abstain", code],
    ["Unused 1", expect.stringMatching(/^\d{4}$/)],
  ]);

  await page.goto("about:blank");
  await signIn(page, guests);
  await pickLanguage(page, "de");
  await expect(page.getByLabel("Rathaus")).toBeVisible();
  await submit(page);
  await expect(page.getByText("Leer gelassen")).toBeVisible();
  await submit(page);
  await expect(page.locator(".codes code")).toHaveCount(3);
});
