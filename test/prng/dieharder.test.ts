import { spawnSync } from "node:child_process";
import { chmodSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { judge } from "../../scripts/dieharder/verdict.js";
import { root, scratchFolder } from "../support/command.js";

test.each([
  ["ordinary values pass at once", [[0.3, 0.9]], true],
  ["a tiny value fails at once", [[0.3, 1e-7]], false],
  ["a weak value that does not return passes", [[0.001], [0.4]], true],
  ["a value of 1 is measured again", [[1], [0.4]], true],
  ["a value that is weak three times fails", [[0.001], [0.999], [0.002]], false],
  ["a weak value that sharpens fails", [[0.001], [0]], false],
  [
    "another statistic's fluke in a rerun is not chased",
    [
      [0.001, 0.5],
      [0.5, 0.001],
    ],
    true,
  ],
])("%s", async (_, rounds, passed) => {
  const asked = [];
  const run = async (samples) => ({ pValues: rounds[asked.push(samples) - 1], samples });
  expect(await judge(run, 25)).toMatchObject({ passed, reruns: rounds.length - 1 });
  expect(asked).toEqual([25, 50, 100].slice(0, rounds.length));
});

test("a test with one p-sample is repeated with one", async () => {
  const run = async (samples) => ({ pValues: [samples === 1 ? 1 : 0.22], samples });
  expect(await judge(run, 1)).toMatchObject({ passed: false, reruns: 2 });
});

describe.skipIf(process.platform === "win32")("the script, with a stand-in for Dieharder", () => {
  const folder = scratchFolder();
  afterAll(folder.remove);

  function script(PATH) {
    const args = [join(root, "scripts/dieharder.js"), "--only", "100"];
    return spawnSync(process.execPath, args, { env: { PATH }, encoding: "utf8" });
  }

  function withStandIn(body) {
    const file = join(folder.path, "dieharder");
    writeFileSync(file, `#!/bin/sh\n${body}\n`);
    chmodSync(file, 0o755);
    return script(folder.path);
  }

  test.each([
    ["the bad generator passes", "0.50000000", "RANDU is known to be bad and failed nothing"],
    ["Fortuna fails", "0.00000000", "Fortuna, joined failed: STS monobit."],
  ])("exits with 1 if %s", (_, p, message) => {
    const { status, stdout } = withStandIn(`echo "  sts_monobit,  100,${p}"`);
    expect([status, stdout]).toEqual([1, expect.stringContaining(message)]);
  });

  test("takes input that ran out for an error, though Dieharder exits with 0", () => {
    const { status, stderr } = withStandIn('echo "# stdin_input_raw(): Error: EOF" >&2');
    expect([status, stderr]).toEqual([2, expect.stringContaining("no result for test 100")]);
  });

  test("says how to install Dieharder", () => {
    const { status, stderr } = script(join(folder.path, "nothing"));
    expect([status, stderr]).toEqual([2, expect.stringContaining("apt-get install dieharder")]);
  });
});
