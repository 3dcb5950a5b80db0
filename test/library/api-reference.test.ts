import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { root, scratchFolder } from "../support/command.js";

const pagesIn = (folder) =>
  Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "utf8")]));

test("every export has a comment, and docs/api is what `npm run docs` writes", () => {
  const { path, remove } = scratchFolder();
  onTestFinished(remove);
  execFileSync(process.execPath, [join(root, "node_modules/typedoc/bin/typedoc"), "--out", path], { cwd: root });
  expect(pagesIn(join(root, "docs/api"))).toEqual(pagesIn(path));
});
