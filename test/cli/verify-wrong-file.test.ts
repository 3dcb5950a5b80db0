import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { ostrakonInProcess, root } from "../support/command.js";
import { computeWithoutWorkers } from "../support/shortcuts.js";

beforeAll(computeWithoutWorkers);

const stored = (name) => join(root, "test/formats/1/homomorphic", name);

test.each(["receipt.json", "voters.csv"])("%s in a record's place is not blamed on the election", async (name) => {
  const { status, stdout } = await ostrakonInProcess(["verify", stored(name)]);
  expect(stdout).toContain("The file is not a record");
  expect(stdout).not.toMatch(/NOT valid|office and guardians/);
  expect(status).toBe(1);
});
