import { readFileSync, statSync } from "node:fs";
import { isBuiltin } from "node:module";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import typescript from "typescript";
import { filesIn, unpackedTarball } from "./contents.js";
import { tarball } from "./sources.js";

let folder, files;
const read = (name) => readFileSync(join(folder, name), "utf8");

test.beforeAll(() => {
  folder = unpackedTarball();
  files = filesIn(folder);
});

test("the tarball is small, and has no sources, tests, binaries or compiler's notes", () => {
  expect(files.filter((name) => /\.(map|tsbuildinfo|node|tgz)$|\.(test|spec)\.|(?<!\.d)\.tsx?$/.test(name))).toEqual(
    [],
  );
  expect(statSync(tarball()).size).toBeLessThan(3_250_000);
});

// A command loads its code when it is called, so running some commands proves nothing about the others.
test("its code imports exactly the dependencies that it declares", () => {
  const { dependencies, optionalDependencies } = JSON.parse(read("package.json"));
  const declared = Object.keys({ ...dependencies, ...optionalDependencies });
  const imported = files
    .filter((name) => /\.(js|d\.ts)$/.test(name) && !/^examples\/|^api\/browser\/|\/dist\/assets\//.test(name))
    .flatMap((name) => typescript.preProcessFile(read(name), true, true).importedFiles)
    .filter(({ fileName }) => !fileName.startsWith(".") && !isBuiltin(fileName))
    .map(({ fileName }) => /^(@[^/]+\/)?[^/]+/.exec(fileName)[0]);
  const foundByPath = ["@ostrakon/bench", "@ostrakon/client", "node-addon-api", "node-gyp-build"];
  expect([...new Set([...imported, ...foundByPath])].sort()).toEqual(declared.sort());
});

for (const [bundle, packages] of [
  ["api/browser", ["@noble/curves", "jsbn"]],
  ["node_modules/@ostrakon/cli/build", ["@noble/curves", "kysely", "zod"]],
  ["node_modules/@ostrakon/client/dist", ["preact", "comlink", "node-forge", "jsbn"]],
  ["node_modules/@ostrakon/bench/dist", ["uplot", "sjcl", "gmp-wasm", "libsodium-sumo"]],
]) {
  test(`${bundle} has the licences of what it bundles`, () => {
    const notices = read(files.find((name) => name.startsWith(bundle) && /\/licences-[^/]*\.txt$/.test(name)));
    for (const name of ["ostrakon", ...packages]) expect(notices).toContain(`== ${name} `);
    expect(notices).toContain(read("LICENSE").trim());
  });
}
