import { Calculator } from "../kernels/calculator.js";
import type { KernelName } from "../kernels/kernel.js";
import { loadKernel, type KernelChoice, type KernelLoaders } from "../kernels/load.js";
import type { Results, Task } from "../kernels/task.js";

/** A thread gets one request at a time, `start` first. */
export type Request = { readonly start: KernelChoice } | { readonly task: Task };

/** The kernel that a thread has loaded. */
export interface Started {
  readonly kernel: KernelName;
  readonly lanes: number;
}

export interface TaskResult {
  readonly results: Results;
  readonly ms: number;
}

export type Reply = Started | TaskResult | { readonly error: { readonly name: string; readonly message: string } };

/** The thread's side of the conversation. It never rejects. */
export function createResponder(loaders: KernelLoaders): (request: Request) => Promise<Reply> {
  let calculator: Calculator | undefined;
  return async (request) => {
    try {
      if ("start" in request) {
        calculator = new Calculator(await loadKernel(loaders, request.start));
        return { kernel: calculator.kernel.name, lanes: calculator.kernel.lanes };
      }
      if (!calculator) throw new Error("A task came before the kernel was started.");
      const began = performance.now();
      const results = await calculator.run(request.task);
      return { results, ms: performance.now() - began };
    } catch (error) {
      const { name, message } = error instanceof Error ? error : new Error("The kernel failed.");
      return { error: { name, message } };
    }
  };
}
