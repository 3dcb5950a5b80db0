import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Application } from "typedoc";
import ts from "typescript";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { groups as ownGroups } from "@ostrakon/crypto-lib";
import * as prebuilt from "../../api/browser/ostrakon.js";
import * as library from "../../api/dist/index.js";
import { apiReport, REPORT_FILE } from "../../scripts/api-report/report.js";
import { ostrakon, root, scratchFolder } from "../support/command.js";
import { closeDatabasesLazily } from "../support/shortcuts.js";

beforeAll(closeDatabasesLazily);

test("api/report.md is what `npm run api` writes", async () => {
  expect(await apiReport()).toBe(readFileSync(REPORT_FILE, "utf8"));
});

const pagesIn = (folder) =>
  Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "utf8")]));

test("every export has a comment, and docs/api is what `npm run docs` writes", async () => {
  const { path, remove } = scratchFolder();
  onTestFinished(remove);
  // The build has checked the types.
  const options = { options: join(root, "typedoc.json"), out: path, skipErrorChecking: true };
  const typedoc = await Application.bootstrapWithPlugins(options);
  const project = await typedoc.convert();
  typedoc.validate(project);
  await typedoc.generateOutputs(project);
  expect(typedoc.logger).toMatchObject({ errorCount: 0, warningCount: 0, validationWarningCount: 0 });
  expect(pagesIn(join(root, "docs/api"))).toEqual(pagesIn(path));
});

test("--version is the package's", async () => {
  const { version } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  expect(await ostrakon(["--version"])).toMatchObject({ status: 0, stdout: `${version}\n` });
});

test("the prebuilt library exports the same names, and no others", () => {
  expect(Object.keys(prebuilt).sort()).toEqual(Object.keys(library).sort());
});

test("the declaration of `groups` names exactly the groups that there are, each of its kind", () => {
  const declared = readFileSync(join(root, "api/dist/groups.d.ts"), "utf8").matchAll(/(\w+): (ModularGroup|Group<)/g);
  const { groups } = library;
  expect(groups).toBe(ownGroups);
  expect(
    Object.fromEntries([...declared].map(([, name, type]) => [name, type === "ModularGroup" ? "modular" : "curve"])),
  ).toEqual(Object.fromEntries(Object.entries(groups).map(([name, { kind }]) => [name, kind])));
});

test.each([
  ["Node", { lib: ["lib.es2022.d.ts"], types: ["node"] }],
  ["a browser", { lib: ["lib.es2022.d.ts", "lib.dom.d.ts"], types: [] }],
])("a user's compiler for %s resolves every entry point, and sees no internals", (_, platform) => {
  const options = { module: ts.ModuleKind.NodeNext, strict: true, ...platform };
  const host = { ...ts.createCompilerHost(options), jsDocParsingMode: ts.JSDocParsingMode.ParseForTypeErrors };
  const program = ts.createProgram([join(root, "test/library/consumer.ts")], options, host);
  const files = program.getSourceFiles();
  // Such packages are here for development, and are not installed with ours.
  const typePackages = new Set(files.flatMap(({ fileName }) => /\/@types\/([^/]+)/.exec(fileName)?.[1] ?? []));
  expect([...typePackages]).toEqual(platform.types);
  const faults = files
    .filter(({ fileName }) => !fileName.includes("/node_modules/"))
    .flatMap((file) => program.getSemanticDiagnostics(file))
    .map(({ file, messageText }) => `${file.fileName}: ${ts.flattenDiagnosticMessageText(messageText, " ")}`);
  expect(faults).toEqual([]);
});
