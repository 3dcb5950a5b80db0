import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { root } from "./command.js";

/** Unpacks the package's tarball into a folder's node_modules, beside links to the dependencies that it declares. */
export function installPackage(folder) {
  const packed = execFileSync("npm", ["pack", "--ignore-scripts", "--silent", "--pack-destination", folder], {
    cwd: root,
  });
  const home = join(folder, "node_modules/ostrakon");
  mkdirSync(home, { recursive: true });
  const tarball = join(folder, String(packed).trim().split("\n").at(-1));
  execFileSync("tar", ["-xzf", tarball, "-C", home, "--strip-components", "1"]);
  const { dependencies, bundleDependencies } = JSON.parse(readFileSync(join(home, "package.json"), "utf8"));
  for (const name of Object.keys(dependencies).filter((each) => !bundleDependencies.includes(each))) {
    const link = join(folder, "node_modules", name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(join(root, "node_modules", name), link);
  }
  return home;
}
