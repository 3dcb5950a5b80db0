import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { root, scratchFolder } from "../support/command.js";

/** The workspaces that the pages are made from. */
const BELOW = ["prng", "crypto-lib", "election/protocol"];

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => statSync(join(folder, name)).isFile())
    .sort();

const listOf = (folder) =>
  filesIn(folder)
    .filter((name) => name !== "SHA256SUMS")
    .map((name) => {
      const hash = createHash("sha256").update(readFileSync(join(folder, name)));
      return `${hash.digest("hex")}  ${name.replaceAll(sep, "/")}\n`;
    })
    .join("");

test("the build lists every file of the pages, in the format of sha256sum", () => {
  expect(readFileSync(join(root, "client/dist/SHA256SUMS"), "utf8")).toBe(listOf(join(root, "client/dist")));
});

test("what the compiler hands to the bundler holds no path of this machine", () => {
  const scripts = BELOW.map((workspace) => join(root, workspace, "dist")).flatMap((dist) =>
    filesIn(dist).flatMap((name) => (name.endsWith(".js") ? join(dist, name) : [])),
  );
  expect(scripts.length).toBeGreaterThan(100);
  // In an image the root is /app, which is also part of other words.
  const path = new RegExp(`(?<![\\w./])${root.replace(/\W/g, "\\$&")}`);
  expect(scripts.filter((file) => path.test(readFileSync(file, "utf8")))).toEqual([]);
});

test("a build at another path, time, locale, time zone and umask has the same bytes", () => {
  const scratch = scratchFolder();
  onTestFinished(scratch.remove);
  const copy = join(scratch.path, "başka bir", "yer");
  const filter = (path) => !/^client.(dist|build|node_modules)$/.test(relative(root, path));
  const built = BELOW.flatMap((workspace) => [
    `${workspace}/package.json`,
    `${workspace}/dist`,
    `${workspace}/tsconfig.json`,
  ]);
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
