// npm 12 runs no install script that the user has not approved, and some users leave optional packages out.
import { expect, test } from "@playwright/test";
import { withCompiler } from "./machines.js";
import { Project } from "./project.js";
import { tarball } from "./sources.js";
import { expectExpServer, expectRefusal, runTypeScriptUser } from "./uses.js";

test.describe.configure({ mode: "serial" });

const NO_GMP = /GMP addon is not built.*compiler.*libgmp-dev.*npm rebuild/;

let project;
test.afterEach(() => project.stop());

test("the tarball installs without scripts or optional packages", async () => {
  project = new Project("without-scripts", withCompiler());
  await project.run("npm", ["install", "--ignore-scripts", "--omit=optional", tarball()]);
});

test("an exp-server runs on WebAssembly, and says what it lacks", async () => {
  expect((await expectExpServer(project, /^wasm/)).log()).toMatch(NO_GMP);
  await expectRefusal(project, ["exp-server", "--port", "0", "--require-gmp"], NO_GMP);
});

test("the library runs on WebAssembly, and says what it lacks", async () => {
  const { kernel, askingForGmp } = await runTypeScriptUser(project);
  expect(kernel).toMatch(/^wasm/);
  expect(askingForGmp).toMatch(NO_GMP);
});

test("on Node 20 the box says that it lacks SQLite, and its advice helps", async () => {
  test.skip(!process.version.startsWith("v20."), "Later releases have SQLite.");
  await expectRefusal(project, ["box", "--port", "0"], /libsql does not load.*npm install --include=optional/);
  await project.run("npm", ["install", "--include=optional"]);
  const box = await project.serve(["box"]);
  expect((await fetch(`${box.url}/readyz`)).status).toBe(200);
});

test("the advice about GMP helps", async () => {
  await project.run("npm", ["rebuild"]);
  await expectExpServer(project, /^(native|gmp)$/);
});
