import { Calculator } from "../kernels/calculator.js";
import type { KernelName } from "../kernels/kernel.js";
import { nodeKernels } from "./node-kernels.js";

/** A kernel with no pool around it, for measurements that messages and timers would blur. */
export const createCalculator = async (kernel: KernelName): Promise<Calculator> =>
  new Calculator(await nodeKernels[kernel]());
