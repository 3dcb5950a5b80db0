import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { expect, test } from "@playwright/test";
import { BELOW, listOf } from "../support/built-files.js";
import { root, scratchFolder } from "../support/command.js";

const scratch = scratchFolder();
test.afterAll(scratch.remove);

test("a build at another path, time, locale, time zone and umask has the same bytes", () => {
  const copy = join(scratch.path, "başka bir", "yer");
  const filter = (path) => !/^client.(dist|build|node_modules)$/.test(relative(root, path));
  const built = BELOW.flatMap((workspace) =>
    ["package.json", "dist", "tsconfig.json"].map((name) => join(workspace, name)),
  ).filter((path) => existsSync(join(root, path)));
  for (const path of ["LICENSE", "package.json", "tsconfig.base.json", "scripts", "client", ...built])
    cpSync(join(root, path), join(copy, path), { recursive: true, filter });
  const link = (target, name) => {
    mkdirSync(dirname(join(copy, "node_modules", name)), { recursive: true });
    symlinkSync(target, join(copy, "node_modules", name), "junction");
  };
  for (const name of readdirSync(join(root, "node_modules")).filter((each) => !/^(\.|@ostrakon)/.test(each)))
    link(join(root, "node_modules", name), name);
  for (const workspace of BELOW) link(join(copy, workspace), `@ostrakon/${workspace.split("/").at(-1)}`);

  const later = "const { now } = Date; Date.now = () => now() + 4e10; process.umask(0o077);";
  const vite = [join(root, "node_modules/vite/bin/vite.js"), "build", "client", "--logLevel", "warn"];
  execFileSync(process.execPath, ["--import", `data:text/javascript,${later}`, ...vite], {
    cwd: copy,
    env: { LC_ALL: "tr_TR.UTF-8", TZ: "Pacific/Kiritimati", NODE_ENV: "development" },
  });
  expect(listOf(join(copy, "client/dist"))).toBe(listOf(join(root, "client/dist")));
});
