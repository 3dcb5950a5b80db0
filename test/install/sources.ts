// What is installed from: a tarball and a git repository, in a scratch folder that the installs share.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { root, scratchFolder } from "../support/command.js";

const { version } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));

export const inScratch = (name) => join(process.env.OSTRAKON_INSTALL_SCRATCH, name);
export const tarball = () => inScratch(`ostrakon-${version}.tgz`);
export const gitUrl = () => `git+${pathToFileURL(inScratch("ostrakon.git"))}`;

const run = (program, args, cwd = root) => execFileSync(program, args, { cwd, stdio: "pipe" });

/** A repository of its own holds uncommitted changes too, so that it has the same code as the tarball. */
function commitWorkingTree() {
  const repository = inScratch("ostrakon.git");
  run("git", ["init", "--bare", repository]);
  const settings = ["user.name=check-install", "user.email=check-install@example.org", "commit.gpgSign=false"];
  const git = [...settings.flatMap((setting) => ["-c", setting]), "--git-dir", repository, "--work-tree", root];
  run("git", [...git, "add", "--all"]);
  run("git", [...git, "commit", "--no-verify", "--message", "The working tree"]);
}

export default function makeSources() {
  const scratch = scratchFolder();
  process.env.OSTRAKON_INSTALL_SCRATCH = scratch.path;
  try {
    run("npm", ["pack", "--pack-destination", scratch.path]);
    commitWorkingTree();
  } catch (error) {
    scratch.remove();
    throw error;
  }
  return scratch.remove;
}
