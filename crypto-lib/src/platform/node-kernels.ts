import { setFlagsFromString } from "node:v8";
import { portableKernels, type KernelLoaders } from "../kernels/load.js";
import { gmpKernel } from "./gmp.js";
import { nativeKernel } from "./node-lanes.js";

/** Node 22 and later have relaxed SIMD on. Earlier ones take the flag at run time, but not in a worker's `execArgv`. */
function enableRelaxedSimd(): void {
  if (parseInt(process.versions.node) < 22) setFlagsFromString("--experimental-wasm-relaxed-simd");
}

export const nodeKernels: KernelLoaders = {
  ...portableKernels,
  native: () => nativeKernel(),
  gmp: gmpKernel,
  "wasm-fma": () => {
    enableRelaxedSimd();
    return portableKernels["wasm-fma"]();
  },
};
