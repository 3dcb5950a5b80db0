import { bitLength } from "../../integers.js";
import { LruCache } from "../../lru-cache.js";
import { KernelUnavailableError, type Kernel, type KernelName } from "../kernel.js";
import { Workspace } from "../workspace.js";
import type { LimbFormat } from "./limbs.js";
import { WASM_LANES, WasmMachine, type CompileModule } from "./machine.js";
import { assembleModule } from "./module.js";

const MAX_MODULUS_BITS = 8192;

/** An engine may run `relaxed_madd` unfused, which gives wrong products and no error. */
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

/** A kernel on generated WebAssembly, tried out before it is returned. `formatFor` takes the modulus's length. */
export function wasmKernel(name: KernelName, formatFor: (modulusBits: number) => LimbFormat): Kernel {
  const modules = new LruCache<string, WebAssembly.Module>(8);
  const compile: CompileModule = (shape, layout) => {
    const key = `${shape.format.bits} ${shape.limbs} ${shape.zeroLimbs}`;
    return modules.get(key) ?? modules.set(key, new WebAssembly.Module(assembleModule(shape, layout)));
  };

  let correct: boolean;
  try {
    correct = multipliesCorrectly(formatFor(MAX_MODULUS_BITS), compile);
  } catch (cause) {
    throw new KernelUnavailableError(`The ${name} kernel needs WebAssembly features that are off here.`, { cause });
  }
  if (!correct) throw new KernelUnavailableError(`The ${name} kernel needs fused multiply-add, which is missing here.`);

  return {
    name,
    lanes: WASM_LANES,
    machine(modulus) {
      const bits = bitLength(modulus);
      const usable = modulus % 2n === 1n && modulus > 1n && bits <= MAX_MODULUS_BITS;
      return usable ? new WasmMachine(modulus, formatFor(bits), compile) : undefined;
    },
  };
}
