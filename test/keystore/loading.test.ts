import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { root } from "../support/command.js";

test("node-forge loads with ostrakon/keystore, and with no other entry point", () => {
  const script = `
    import { createRequire } from "node:module";
    const { cache } = createRequire(import.meta.url);
    for (const entry of ["ostrakon", "ostrakon/prng", "ostrakon/keystore"]) {
      await import(entry);
      console.log(entry, Object.keys(cache).some((path) => path.includes("node-forge")));
    }`;
  const output = execFileSync(process.execPath, ["--input-type=module", "--eval", script], { cwd: root });
  expect(output.toString()).toBe("ostrakon false\nostrakon/prng false\nostrakon/keystore true\n");
});
