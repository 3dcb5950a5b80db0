// Set-up that `npm start`, `npm test` and the others share. It has no dependencies, since a fresh clone has none.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

const { workspaces } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
const SOURCES = [...workspaces, "api"];
const PAGES = ["client", "bench"];
const BUNDLED = [...PAGES, "api", "cli"];
const COMPILED = SOURCES.filter((folder) => ![...PAGES, "locales"].includes(folder));
const BUILD_SETTINGS = [
  "LICENSE",
  "package-lock.json",
  "tsconfig.base.json",
  "scripts/booth-size.js",
  "scripts/licence-notices.js",
  "scripts/locales/arguments.js",
  "scripts/locales/compile.js",
  "scripts/page-hashes.js",
  "scripts/pages-config.js",
  "scripts/shared-workers.js",
  "scripts/single-file-page.js",
];
const GENERATED = new Set(["node_modules", "dist", "build", "browser"]);

/** Runs a program to its end, and exits if it fails. Its output goes to standard error unless `stdio` says otherwise. */
export function run(program, args, options = {}) {
  const { status } = spawnSync(program, args, { cwd: root, stdio: ["inherit", 2, 2], ...options });
  if (status === 0) return;
  console.error(`This failed: ${[program, ...args].join(" ")}`);
  process.exit(status ?? 1);
}

/** Runs a script of an installed package, such as `vite/bin/vite.js`. */
export const tool = (script, args, options) =>
  run(process.execPath, [join(root, "node_modules", script), ...args], options);

function filesIn(folder) {
  return readdirSync(join(root, folder), { withFileTypes: true })
    .filter(({ name }) => !GENERATED.has(name) && !name.endsWith(".test.ts"))
    .flatMap((entry) => (entry.isDirectory() ? filesIn(join(folder, entry.name)) : [join(folder, entry.name)]));
}

/** Does `work` unless it has been done for the same `inputs` and its `outputs` are still there. */
function whenChanged(name, inputs, outputs, work) {
  const hash = createHash("sha256").update(process.versions.modules);
  for (const file of inputs) hash.update(file).update(readFileSync(join(root, file)));
  const digest = hash.digest("hex");
  const stamp = join(root, "node_modules", `.ostrakon-${name}`);
  const isDone = existsSync(stamp) && readFileSync(stamp, "utf8") === digest;
  if (isDone && outputs.every((output) => existsSync(join(root, output)))) return;
  rmSync(stamp, { force: true });
  work();
  writeFileSync(stamp, digest);
}

export function install() {
  whenChanged("installed", ["package-lock.json"], [], () => {
    console.error("Installing dependencies.");
    const prefix = dirname(dirname(process.execPath));
    // With Node's own headers at hand, native modules compile without a download.
    const headers = existsSync(join(prefix, "include/node/node_api.h")) ? { npm_config_nodedir: prefix } : {};
    const env = { JOBS: "max", ...headers, ...process.env };
    const args = ["ci", "--include=dev", "--no-audit", "--no-fund"];
    if (env.npm_execpath?.endsWith("npm-cli.js")) run(process.execPath, [env.npm_execpath, ...args], { env });
    else run("npm", args, { env, shell: process.platform === "win32" });
  });
}

/** The compiler never deletes what it made from a source that has since moved, and that would be packed. */
function removeOrphans(workspace) {
  const dist = join(root, workspace, "dist");
  for (const file of readdirSync(dist, { recursive: true })) {
    const stem = /^(.*)\.(?:js|d\.ts)$/.exec(file)?.[1];
    if (stem && !existsSync(join(root, workspace, "src", `${stem}.ts`))) rmSync(join(dist, file));
  }
}

export function build() {
  run(process.execPath, ["scripts/build-addon.js"]);
  const inputs = [...BUILD_SETTINGS, ...SOURCES.flatMap(filesIn)];
  whenChanged("built", inputs, [...SOURCES.map((folder) => join(folder, "dist")), "api/browser", "cli/build"], () => {
    console.error("Building.");
    run(process.execPath, ["scripts/build-locales.js"]);
    tool("typescript/bin/tsc", ["--build"]);
    for (const workspace of COMPILED) removeOrphans(workspace);
    for (const folder of BUNDLED) tool("vite/bin/vite.js", ["build", folder, "--logLevel", "warn"]);
  });
}
