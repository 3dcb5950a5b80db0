import { KernelUnavailableError, type Kernel, type Machine } from "../kernel.js";
import { f64x2, fixed, ModuleBuilder, v128 } from "./assembler.js";
import { WASM_LANES, type WasmKernelName } from "./limbs.js";

/** a * a + b, by the instructions that the kernel needs. It throws if they are off. */
function multiplyAndAdd(name: WasmKernelName, a: number, b: number): number {
  const [x, y] = [v128.load(fixed(0)), v128.load(fixed(16))];
  const module = new ModuleBuilder();
  module.define(0, () =>
    v128.store(fixed(0), name === "wasm-fma" ? f64x2.relaxedMadd(x, x, y) : f64x2.add(f64x2.mul(x, x), y)),
  );
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(module.assemble(1)));
  const doubles = new Float64Array((exports.memory as WebAssembly.Memory).buffer);
  doubles.set([a, a, b, b]);
  (exports.run as () => void)();
  return doubles[0];
}

/** A kernel on generated WebAssembly. The generator loads with the first modulus, so a vote on a curve does without. */
export function wasmKernel(name: WasmKernelName): Kernel {
  let lowestBit: number;
  try {
    lowestBit = multiplyAndAdd(name, 2 ** 30 + 1, -(2 ** 60 + 2 ** 31));
  } catch (cause) {
    throw new KernelUnavailableError(`The ${name} kernel needs WebAssembly features that are off here.`, { cause });
  }
  // An engine may run `relaxed_madd` unfused, which rounds that bit away and gives no error.
  if (name === "wasm-fma" && lowestBit !== 1) {
    throw new KernelUnavailableError(`The ${name} kernel needs fused multiply-add, which is missing here.`);
  }

  let machineFor: ((modulus: bigint) => Machine | undefined) | undefined;
  return {
    name,
    lanes: WASM_LANES,
    async machine(modulus) {
      machineFor ??= (await import("./generator.js")).machineFactory(name);
      return machineFor(modulus);
    },
  };
}
