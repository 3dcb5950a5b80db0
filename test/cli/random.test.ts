import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { closeSync, existsSync, openSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { ostrakonInProcess, root } from "../support/command.js";
import { seededRandom } from "../support/seeded.js";

const COMMAND = [join(root, "api/ostrakon.js"), "random"];
const MIB = 2 ** 20;

function random(...flags) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [...COMMAND, ...flags], { maxBuffer: 8 * MIB });
  expect([status, String(stderr)]).toEqual([0, ""]);
  return stdout;
}

const fortuna = (seed, count) => Buffer.from(seededRandom(seed).bytes(count));
const asLines = (bytes) => bytes.toString("hex").replace(/.{1,64}/g, "$&\n");

test.each([0, 5, 2 * MIB + 7])("with a seed, %i bytes are those of one request to the generator", (count) => {
  expect(random("--seed", "é", "--bytes", String(count)).equals(fortuna("é", count))).toBe(true);
});

test("--fresh-every joins instances, each with its own seed", () => {
  const each = MIB + 3;
  const expected = Buffer.concat([fortuna("s/0", each), fortuna("s/1", each), fortuna("s/2", 10)]);
  const output = random("--seed", "s", "--fresh-every", String(each), "--bytes", String(expected.length));
  expect(output.equals(expected)).toBe(true);
});

test("without a seed, no run and no instance repeats another", () => {
  const lines = [1, 2].flatMap(() => String(random("--hex", "--fresh-every", "32", "--bytes", "96")).match(/.+/g));
  expect(new Set(lines).size).toBe(6);
});

test("--hex writes the same bytes, 32 to a line, wherever instances end", () => {
  const flags = ["--seed", "s", "--fresh-every", "25", "--bytes", "110"];
  expect(String(random("--hex", ...flags))).toBe(asLines(random(...flags)));
});

const hasScript = spawnSync("script", ["--version"], { encoding: "utf8" }).stdout?.includes("util-linux");

test.skipIf(!hasScript)("a terminal gets hex", () => {
  const line = '"$NODE" "$OSTRAKON" random --seed s --bytes 40';
  const env = { ...process.env, SHELL: "/bin/sh", NODE: process.execPath, OSTRAKON: COMMAND[0] };
  const { stdout } = spawnSync("script", ["-qec", line, "/dev/null"], { env, stdio: ["ignore", "pipe", "inherit"] });
  expect(String(stdout).replaceAll("\r", "")).toBe(asLines(fortuna("s", 40)));
});

test("the endless stream ends quietly when its reader leaves", async () => {
  const child = spawn(process.execPath, COMMAND, { timeout: 60_000 });
  const ending = Promise.all([once(child, "close"), text(child.stderr)]);
  let received = 0;
  for await (const chunk of child.stdout) if ((received += chunk.length) > 3 * MIB) break;
  expect(received).toBeGreaterThan(3 * MIB);
  expect(await ending).toEqual([[0, null], ""]);
});

test("no bytes are made while earlier ones wait for the reader", async () => {
  const watcher = `
    const write = process.stdout.write.bind(process.stdout);
    process.stdout.write = (...args) => (console.error(process.stdout.writableLength), write(...args));`;
  const preload = ["--import", `data:text/javascript,${encodeURIComponent(watcher)}`];
  const child = spawn(process.execPath, [...preload, ...COMMAND, "--bytes", String(4 * MIB)]);
  child.stdout.resume();
  expect(await text(child.stderr)).toBe("0\n".repeat(4));
});

test.skipIf(!existsSync("/dev/full"))("a full disk is reported", () => {
  const full = openSync("/dev/full", "w");
  const { status, stderr } = spawnSync(process.execPath, COMMAND, { stdio: ["ignore", full, "pipe"], timeout: 60_000 });
  closeSync(full);
  expect([status, String(stderr)]).toEqual([2, expect.stringMatching(/^[^\n]*the disk is full\.\n$/)]);
});

test.each([
  ["--bytes", "-1"],
  ["--bytes", "1e6"],
  ["--fresh-every", "0"],
])("%s %s is refused", async (flag, value) => {
  const { status, stdout, stderr } = await ostrakonInProcess(["random", "--bytes", "1", flag, value]);
  expect([status, stdout]).toEqual([2, ""]);
  expect(stderr).toMatch(new RegExp(`${flag}.*Expected a whole number`));
});
