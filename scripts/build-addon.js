// Compiles the addon of the gmp and native kernels.
// Failing is allowed: without the addon, a WebAssembly kernel runs and the servers say so.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const nodePrefix = dirname(dirname(process.execPath));

/** In a checkout the addon's source is in the workspace; in an installed package, in its bundled copy. */
const folder = ["crypto-lib", "node_modules/@ostrakon/crypto-lib"]
  .map((library) => join(root, library, "native"))
  .find((candidate) => existsSync(candidate));
const addon = join(folder, "build/Release/ostrakon_gmp.node");

/** npm names its own node-gyp to the scripts that it runs. Outside npm, look where Node's installers put it. */
const nodeGyp = [
  process.env.npm_config_node_gyp,
  join(nodePrefix, "lib/node_modules/npm/node_modules/node-gyp/bin/node-gyp.js"),
  join(dirname(process.execPath), "node_modules/npm/node_modules/node-gyp/bin/node-gyp.js"),
].find((candidate) => candidate && existsSync(candidate));

const sources = readdirSync(folder, { recursive: true }).filter((file) => /^(?!build).*\.(cc|h|gyp)$/.test(file));
const isCurrent = () =>
  existsSync(addon) && sources.every((source) => statSync(join(folder, source)).mtimeMs <= statSync(addon).mtimeMs);

if (!isCurrent()) {
  // With Node's own headers at hand, node-gyp needs no network.
  const headers = existsSync(join(nodePrefix, "include/node/node_api.h")) ? [`--nodedir=${nodePrefix}`] : [];
  const result = nodeGyp && spawnSync(process.execPath, [nodeGyp, "rebuild", ...headers], { cwd: folder });
  if (result?.status === 0) console.error("Built the GMP addon.");
  else {
    const cause = /^.*\b(?:error|not found)\b.*$/im.exec(String(result?.stderr ?? ""))?.[0] ?? "node-gyp was not found";
    console.error(`The GMP addon was not built (${cause.trim()}).`);
    console.error("It needs a C++ compiler, Python and GMP's headers (libgmp-dev). WebAssembly will run in its place.");
  }
}
