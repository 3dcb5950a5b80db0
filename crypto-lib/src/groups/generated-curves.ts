/** A vote in a modular group has no bytes to spare for the curves' generator, so the groups are handed it later. */
import type { Arithmetic } from "../kernels/curves/arithmetic.js";
import type { CurveName } from "./group.js";

type Loader = (name: CurveName, fused: boolean) => Arithmetic | undefined;

let loader: Loader | undefined;

export function useGeneratedCurves(load: Loader): void {
  loader = load;
}

/** Never rejects: a page that cannot fetch the generator gets the same results more slowly. */
export async function importGeneratedCurves(): Promise<void> {
  loader ??= await import("../kernels/curves/load.js").then(
    ({ loadCurve }) => loadCurve,
    () => undefined,
  );
}

/** Undefined until the generator is there, and where its modules cannot run. */
export const generatedCurve = (name: CurveName): Arithmetic | undefined => loader?.(name, true);
