import { expect, test } from "@playwright/test";
import { hashesIn, unpackedTarball } from "./contents.js";
import { withCompiler } from "./machines.js";
import { Project } from "./project.js";
import { gitUrl } from "./sources.js";
import { testEveryUse } from "./uses.js";

test.describe.configure({ mode: "serial" });

let project;
test.afterEach(() => project.stop());

test("a git URL installs", async () => {
  project = new Project("from-git", withCompiler());
  console.log(`Installing the git URL on Node ${process.version}.`);
  await project.run("npm", ["install", gitUrl()]);
});

testEveryUse(() => project);

// This one was built in a fresh clone, so a difference is a leftover in the checkout or a file that git lacks.
test("it has the tarball's files, byte for byte", () => {
  const installed = hashesIn(project.installed).filter(
    (line) => !/\/native\/(?!binding\.gyp|(lanes\/)?[^/]*\.(cc|h) )/.test(line),
  );
  expect(installed).toEqual(hashesIn(unpackedTarball()));
});
