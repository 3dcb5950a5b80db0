import type { CurveName } from "../../groups/group.js";
import type { Arithmetic } from "./arithmetic.js";
import type { Curve } from "./curve.js";
import { CurveKernel } from "./kernel.js";
import { CurveMachine } from "./machine.js";
import { p256 } from "./p256.js";
import { ristretto255 } from "./ristretto255.js";

const CURVES: Readonly<Partial<Record<CurveName, Curve>>> = { ristretto255, p256 };

/** A group and an engine on one thread share a module, and its tables. */
const loaded = new Map<string, Arithmetic | undefined>();

/** Node 22 and later have relaxed SIMD on. A group may need it before any engine has started. */
function enableRelaxedSimd(): void {
  const node = (globalThis as { process?: Partial<NodeJS.Process> }).process;
  if (!(parseInt(node?.versions?.node ?? "") < 22)) return;
  node?.getBuiltinModule?.("node:v8").setFlagsFromString("--experimental-wasm-relaxed-simd");
}

function tryOut(curve: Curve, fused: boolean): Arithmetic | undefined {
  if (typeof WebAssembly === "undefined") return undefined;
  if (fused) enableRelaxedSimd();
  try {
    const kernel = new CurveKernel(new CurveMachine(curve, fused));
    // An engine may run `relaxed_madd` unfused, which gives wrong products and no error.
    return kernel.decode([curve.sample])[0] && kernel;
  } catch {
    // Engines differ in what they throw for a missing feature, a content security policy or a lack of memory.
    return undefined;
  }
}

/** The curve's generated kernel, with fused multiply-adds if they are wanted and work. Undefined if none can run. */
export function loadCurve(name: CurveName, fused: boolean): Arithmetic | undefined {
  const [curve, key] = [CURVES[name], `${name} ${fused}`];
  if (curve && !loaded.has(key)) loaded.set(key, tryOut(curve, fused) ?? (fused ? loadCurve(name, false) : undefined));
  return loaded.get(key);
}
