import { afterAll, afterEach, expect, test, vi } from "vitest";
import { scratchFolder } from "./command.js";

const empty = scratchFolder();
afterAll(empty.remove);
afterEach(() => void vi.unstubAllEnvs());

function load(folder, required) {
  vi.stubEnv("OSTRAKON_VECTORS", folder).stubEnv("OSTRAKON_REQUIRE_VECTORS", required).resetModules();
  return import("./vectors.js");
}

test("outside data may be absent, unless it is required", async () => {
  expect((await load(undefined, undefined)).vectorsFolder).toBeUndefined();
  await expect(load(undefined, "1")).rejects.toThrow("OSTRAKON_VECTORS names no folder");
  await expect(load("", "1")).rejects.toThrow("OSTRAKON_VECTORS names no folder");
});

test("a folder that is named must be there, with each file", async () => {
  await expect(load(`${empty.path}/missing`, undefined)).rejects.toThrow("is not a folder");
  const { readVectors } = await load(empty.path, undefined);
  expect(() => readVectors("modexp-boringssl.json")).toThrow(/ENOENT.*modexp-boringssl\.json/);
});
