import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, renameSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "@playwright/test";
import express from "express";
import { build, createServer } from "vite";
import { setPagePolicy, startService } from "@ostrakon/server-kit";
import { root, scratchFolder } from "../support/command.js";
import { local } from "../support/election.js";
import { unpackedTarball } from "./contents.js";

/** Puts the tarball's files into a folder's node_modules, beside links to the dependencies that it declares. */
function installPackage(folder) {
  const home = join(folder, "node_modules/ostrakon");
  mkdirSync(dirname(home));
  renameSync(unpackedTarball(), home);
  const { dependencies, bundleDependencies } = JSON.parse(readFileSync(join(home, "package.json"), "utf8"));
  for (const name of Object.keys(dependencies).filter((each) => !bundleDependencies.includes(each))) {
    const link = join(folder, "node_modules", name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(join(root, "node_modules", name), link);
  }
  return home;
}

let folder, home;
test.beforeAll(() => {
  folder = scratchFolder();
  home = installPackage(folder.path);
  cpSync(join(root, "examples"), folder.path, { recursive: true });
});
test.afterAll(() => folder.remove());

async function shownBy(page, path, text) {
  const setHeaders = (response) => setPagePolicy(response);
  const site = await startService(local(), (app) => app.use(express.static(join(folder.path, path), { setHeaders })));
  try {
    await page.goto(site.url);
    await expect(page.locator("output")).toHaveText(text);
  } finally {
    await site.stop(0);
  }
}

test("each example for Node prints its result", () => {
  const run = (file) => String(execFileSync(process.execPath, [join(folder.path, "node", file)])).trim();
  expect(Object.fromEntries(readdirSync(join(folder.path, "node")).map((file) => [file, run(file)]))).toEqual({
    "own-statement.js": "bid 7: true\nbid 8: false",
    "tally.js": "2 of 3 said yes.",
    "transfer.js": "0815 3141",
  });
});

test("the plain page works", async ({ page }) => {
  cpSync(join(home, "api/browser"), join(folder.path, "page/ostrakon"), { recursive: true });
  await shownBy(page, "page", /^Decrypted 4 and 9 in [1-9]\d* workers/);
});

test("the Vite project works, built and in development", async ({ page }) => {
  const text = /^The proof holds, in [1-9]\d* workers/;
  const project = { root: join(folder.path, "vite"), logLevel: "warn" };
  await build(project);
  await shownBy(page, "vite/dist", text);
  const server = await createServer({ ...project, server: { host: "127.0.0.1", port: 0 } });
  try {
    await page.goto((await server.listen()).resolvedUrls.local[0]);
    await expect(page.locator("output")).toHaveText(text);
  } finally {
    await server.close();
  }
});
