import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { childEnv, root, scratchFolder } from "../support/command.js";

const pagesIn = (folder) =>
  Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "utf8")]));

test("every export has a comment, and docs/api is what `npm run docs` writes", () => {
  const { path, remove } = scratchFolder();
  onTestFinished(remove);
  // The build has checked the types.
  const args = [join(root, "node_modules/typedoc/bin/typedoc"), "--skipErrorChecking", "--out", path];
  execFileSync(process.execPath, args, { cwd: root, env: childEnv() });
  expect(pagesIn(join(root, "docs/api"))).toEqual(pagesIn(path));
});
