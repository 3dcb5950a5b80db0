import type { CurveName } from "../groups/group.js";
import { Point } from "../groups/point.js";
import { Calculator } from "../kernels/calculator.js";
import type { KernelName } from "../kernels/kernel.js";
import { nodeKernels } from "./node-kernels.js";

/** A kernel with no pool around it, for measurements that messages and timers would blur. */
export const createCalculator = async (kernel: KernelName): Promise<Calculator> =>
  new Calculator(await nodeKernels[kernel]());

/** A point as a calculator's task has it. */
export const limbsOf = (curve: CurveName, point: Point): number[] => [...Point.demandOn(curve, point)];
