import { bigintKernel } from "./bigint.js";
import { KernelUnavailableError, type Kernel, type KernelName } from "./kernel.js";
import { wasmKernel } from "./wasm/kernel.js";

/** A kernel, or `auto` for the fastest kind that can run. */
export type KernelChoice = KernelName | "auto";

/** Each returns its kernel, or throws `KernelUnavailableError`. */
export type KernelLoaders = Readonly<Record<KernelName, () => Kernel | Promise<Kernel>>>;

const FASTEST_FIRST: readonly KernelName[] = ["native", "gmp", "wasm-fma", "wasm-simd", "bigint"];

const onlyInNode = (name: KernelName) => (): never => {
  throw new KernelUnavailableError(`The ${name} kernel runs only in Node.`);
};

/** The kernels as they are outside Node. */
export const portableKernels: KernelLoaders = {
  "wasm-fma": () => wasmKernel("wasm-fma"),
  "wasm-simd": () => wasmKernel("wasm-simd"),
  bigint: () => bigintKernel,
  jsbn: async () => (await import("./jsbn.js")).jsbnKernel,
  native: onlyInNode("native"),
  gmp: onlyInNode("gmp"),
};

export async function loadKernel(loaders: KernelLoaders, choice: KernelChoice): Promise<Kernel> {
  if (choice !== "auto") return loaders[choice]();
  for (const name of FASTEST_FIRST) {
    try {
      return await loaders[name]();
    } catch (error) {
      if (!(error instanceof KernelUnavailableError)) throw error;
    }
  }
  throw new KernelUnavailableError("No kernel can run here.");
}
