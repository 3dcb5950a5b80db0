/** An engine that differs from this one in a way that the standard allows. */
import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";

test.skipIf(process.arch !== "x64")("where relaxed_madd is not fused, wasm-fma says so and computes nothing", () => {
  const script = `
    const { nodeKernels } = await import("${new URL("../../crypto-lib/dist/platform/node-kernels.js", import.meta.url)}");
    try { nodeKernels["wasm-fma"](); } catch (error) { console.log(error.message); }`;
  const output = execFileSync(process.execPath, ["--no-enable-fma3", "--input-type=module", "-e", script]);
  expect(String(output)).toContain("needs fused multiply-add");
});
