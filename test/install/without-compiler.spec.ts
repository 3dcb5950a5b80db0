import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "@playwright/test";
import { root } from "../support/command.js";
import { otherNodes, versionOf, withoutCompiler } from "./machines.js";
import { Project } from "./project.js";
import { tarball } from "./sources.js";
import { expectBoxAndOffice } from "./uses.js";

let project;
test.afterEach(() => project?.stop());

for (const node of [process.execPath, ...otherNodes]) {
  test(`on Node ${versionOf(node)} the tarball installs without a compiler, and runs a box and an office`, async () => {
    project = new Project(`no compiler ${versionOf(node)}`, withoutCompiler(node));
    expect((await project.attempt("sh", ["-c", "command -v c++ || command -v g++"])).stdout).toBe("");
    expect((await project.run("node", ["--version"])).trim()).toBe(versionOf(node));
    await project.run("npm", ["install", tarball()]);
    await expectBoxAndOffice(project);
  });
}

for (const node of otherNodes) {
  test(`the SQLite of Node ${versionOf(node)} does all that the stores rely on`, async () => {
    const vitest = ["node_modules/vitest/vitest.mjs", "run", "test/dependencies/sqlite.test.ts"];
    await promisify(execFile)(node, vitest, { cwd: root });
  });
}
