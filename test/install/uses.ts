// What people do with an installed package.
import { getDiffieHellman, createDiffieHellman, randomBytes } from "node:crypto";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { cast, choose, signIn } from "../support/booth.js";
import { root } from "../support/command.js";
import { addonKernel } from "../support/kernels.js";

/** Starts an exp-server, holds an answer against OpenSSL's, and gives the server. */
export async function expectExpServer(project, kernel) {
  const server = await project.serve(["exp-server"]);
  const [modulus, exponent] = [getDiffieHellman("modp14").getPrime(), randomBytes(32)];
  const openssl = createDiffieHellman(modulus, 2);
  openssl.setPrivateKey(exponent);
  const power = BigInt(`0x${openssl.generateKeys("hex")}`);
  const response = await fetch(`${server.url}/api/modexp`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ b: "2", m: modulus.toString("hex"), modexps: [{ e: exponent.toString("hex") }] }),
  });
  expect(await response.json()).toEqual({ modexps: [{ r: power.toString(16) }] });
  expect(/Running on the (\S+) kernel/.exec(server.log())?.[1]).toMatch(kernel);
  return server;
}

/** Runs a command that must stop with `message`, as it does for any unusable call. */
export async function expectRefusal(project, args, message) {
  const { status, stderr } = await project.attempt(project.command, args);
  expect(stderr).toMatch(message);
  expect(stderr, "a stack trace").not.toMatch(/^\s+at /m);
  expect(status).toBe(2);
}

/** Has the office put an election and its voters onto a box, and backs both up. */
export async function expectBoxAndOffice(project) {
  const box = await project.serve(["box"]);
  const example = (name) => join(project.installed, "examples", name);
  const election = readFileSync(example("board-election.yaml"), "utf8").replaceAll("2027-", "2127-");
  writeFileSync(join(project.folder, "election.yaml"), election);
  writeFileSync(join(project.folder, "password"), "a password for tests only");
  for (const args of [
    ["election", "create", "election.yaml", "--box", box.url, "--token-file", "ostrakon-data/operator-token"],
    ["voters", "import", example("members.csv")],
    ["election", "backup", "office.backup", "--password-file", "password"],
    ["election", "restore", "office.backup", "--password-file", "password", "--office", "restored"],
    ["box", "backup", "box.backup"],
  ]) {
    const { status, stderr } = await project.attempt(project.command, args);
    expect(status, stderr).toBe(0);
    expect(stderr).not.toContain("(node:");
  }
  expect(readFileSync(join(project.folder, "box.backup"), "utf8")).toContain("Board election");
  expect(readFileSync(join(project.folder, "office.backup"), "utf8")).not.toContain("@example.org");
  expect(readFileSync(join(project.folder, "restored", "office.sqlite"), "utf8")).toContain("@example.org");
  expect(await box.stop()).toMatchObject({ status: 0 });
}

const STRICT = ["--strict", "--exactOptionalPropertyTypes", "--noUncheckedIndexedAccess", "--skipLibCheck", "false"];
const FOR_NODE = ["--module", "nodenext", "--lib", "es2022", "--types", "node"];
const FOR_BROWSERS = ["--module", "preserve", "--lib", "es2022,dom", "--noEmit"];

/** Compiles typescript-user/ for Node and for a bundler, runs it, and gives what it found. */
export async function runTypeScriptUser(project) {
  cpSync(join(import.meta.dirname, "typescript-user"), project.folder, { recursive: true });
  const tsc = [
    join(root, "node_modules/typescript/bin/tsc"),
    "main.ts",
    "mistakes.ts",
    "--target",
    "es2022",
    ...STRICT,
  ];
  await project.run("node", [...tsc, ...FOR_NODE, "--typeRoots", join(root, "node_modules/@types")]);
  await project.run("node", [...tsc, ...FOR_BROWSERS]);
  const found = JSON.parse(await project.run("node", ["main.js"]));
  expect(found).toMatchObject({ numbers: [3, 4], product: 36, text: "ostrakon", randomBytes: 48 });
  return found;
}

/** Declares the tests that every complete install passes. */
export function testEveryUse(installed) {
  test("the demo takes a ballot from a browser, and the monitor knows its pages", async ({ page }) => {
    const demo = await installed().serve(["demo"], 2);
    await signIn(page, demo.lines[1]);
    await choose(page, ["Yes"], ["Ada Example"]);
    await cast(page);
    await page.goto(demo.url);
    await expect(page.getByText("1 of 6")).toBeVisible();
    await installed().run(installed().command, ["monitor", demo.lines[1].split("#")[0]]);
  });

  test("an exp-server runs on the addon", async () => {
    await expectExpServer(installed(), addonKernel);
  });

  test("a rehearsal's record verifies, with the result that its voters chose", async () => {
    const project = installed();
    const file = join(project.installed, "examples/board-election.yaml");
    await project.run(project.command, ["rehearse", file, "--ballots", "5", "--out", "rehearsal"]);
    const verdict = JSON.parse(await project.run(project.command, ["verify", "rehearsal/record", "--json"]));
    const expected = JSON.parse(readFileSync(join(project.folder, "rehearsal/expected.json"), "utf8"));
    expect([verdict.valid, verdict.counts]).toEqual([true, expected]);
  });

  test("the library compiles under strict settings, and runs on the addon", async () => {
    expect(await runTypeScriptUser(installed())).toMatchObject({ kernel: addonKernel, askingForGmp: "gmp" });
  });

  test("the benchmark pages are served", async ({ page }) => {
    await page.goto((await installed().serve(["bench"])).url);
    await expect(page.getByRole("heading", { level: 1 })).toBeVisible();
  });
}
