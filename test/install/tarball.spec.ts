import { test } from "@playwright/test";
import { otherNodes, versionOf, withCompiler } from "./machines.js";
import { Project } from "./project.js";
import { tarball } from "./sources.js";
import { testEveryUse } from "./uses.js";

test.describe.configure({ mode: "serial" });

let project;
test.afterEach(() => project.stop());

test("the tarball installs on the last of the other releases of Node", async () => {
  const node = otherNodes.at(-1) ?? process.execPath;
  project = new Project("from-tarball", withCompiler(node));
  console.log(`Installing the tarball on Node ${versionOf(node)}.`);
  await project.run("npm", ["install", tarball()]);
});

testEveryUse(() => project);
