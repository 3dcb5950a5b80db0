import { bitLength } from "../../integers.js";
import { LruCache } from "../../lru-cache.js";
import { KernelUnavailableError, type Machine } from "../kernel.js";
import { Workspace } from "../workspace.js";
import { fmaLimbs } from "./fma.js";
import type { LimbFormat, WasmKernelName } from "./limbs.js";
import { WasmMachine, type CompileModule } from "./machine.js";
import { assembleModule } from "./module.js";
import { simdLimbs } from "./simd.js";

const MAX_MODULUS_BITS = 8192;
const FORMATS = { "wasm-fma": fmaLimbs, "wasm-simd": simdLimbs };

/** A fault in an engine's compiler would give wrong products and no error. */
function multipliesCorrectly(format: LimbFormat, compile: CompileModule): boolean {
  const [modulus, value] = [3n ** 62n, 7n ** 34n];
  const workspace = new Workspace(new WasmMachine(modulus, format, compile), modulus);
  const [fourthPower] = workspace.compute(
    [
      (program) => {
        const cell = workspace.scratch();
        workspace.load(program, cell, value);
        program.square(cell, cell, 2);
        return [cell];
      },
    ],
    false,
  );
  return fourthPower === value ** 4n % modulus;
}

/** Gives the machine for a modulus. The generated code is tried out first. */
export function machineFactory(name: WasmKernelName): (modulus: bigint) => Machine | undefined {
  const formatFor = FORMATS[name];
  const modules = new LruCache<string, WebAssembly.Module>(8);
  const compile: CompileModule = (shape, layout) => {
    const key = `${shape.format.bits} ${shape.limbs} ${shape.zeroLimbs}`;
    return modules.get(key) ?? modules.set(key, new WebAssembly.Module(assembleModule(shape, layout)));
  };
  if (!multipliesCorrectly(formatFor(MAX_MODULUS_BITS), compile)) {
    throw new KernelUnavailableError(`The ${name} kernel gives wrong products here.`);
  }
  return (modulus) => {
    const bits = bitLength(modulus);
    const usable = modulus % 2n === 1n && modulus > 1n && bits <= MAX_MODULUS_BITS;
    return usable ? new WasmMachine(modulus, formatFor(bits), compile) : undefined;
  };
}
