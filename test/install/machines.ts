// The environments that the package is installed and run in.
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, symlinkSync } from "node:fs";
import { basename, delimiter, dirname, join } from "node:path";
import { onPath } from "../../scripts/chromium.js";
import { inScratch } from "./sources.js";

/** The paths of `node` in other releases, as a list like `PATH`. */
export const otherNodes = (process.env.OSTRAKON_OTHER_NODES ?? "").split(delimiter).filter(Boolean);

export const versionOf = (node) => execFileSync(node, ["--version"], { encoding: "utf8" }).trim();

/** What `npm run` and the developer set for the checkout. npm's other settings stay, such as where packages come from. */
const OF_THE_CHECKOUT =
  /^(OSTRAKON_|NODE$|NODE_(ENV|OPTIONS|PATH)|INIT_CWD|FORCE_COLOR|npm_(?!config_)|npm_config_(local_prefix|node_gyp|prefix|global_prefix))/;

/** A machine with a compiler, whose `node` is the given one. */
export function withCompiler(node = process.execPath) {
  const prefix = dirname(dirname(node));
  const path = process.env.PATH.split(delimiter).filter((folder) => !folder.includes("node_modules"));
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !OF_THE_CHECKOUT.test(name))),
    PATH: [dirname(node), ...path].join(delimiter),
    TMPDIR: inScratch("."),
    ...(existsSync(join(prefix, "include/node/node_api.h")) && { npm_config_nodedir: prefix }),
    // Compiling the addon takes a fraction of the time unoptimised.
    CFLAGS: "-O0",
    CXXFLAGS: "-O0",
  };
}

/** A machine whose only programs are that Node, its npm and a shell. */
export function withoutCompiler(node = process.execPath) {
  const bin = mkdtempSync(inScratch("bare-bin-"));
  const npm = [join(dirname(node), "npm"), onPath(["npm"])].find((program) => existsSync(program));
  for (const program of [node, npm, onPath(["sh"])]) symlinkSync(program, join(bin, basename(program)));
  return { ...withCompiler(node), PATH: bin, CC: undefined, CXX: undefined };
}
