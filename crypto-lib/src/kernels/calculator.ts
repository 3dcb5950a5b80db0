import type { CurveName } from "../groups/group.js";
import { LruCache } from "../lru-cache.js";
import type { CurveCalculator } from "./curve-calculator.js";
import type { Kernel } from "./kernel.js";
import { ModularCalculator } from "./modular-calculator.js";
import type { Task } from "./task.js";

/** With the limit on tables per modulus, this bounds a thread's memory. */
const MAX_MODULI = 3;

/** All the arithmetic of one thread. */
export class Calculator {
  readonly kernel: Kernel;
  readonly #moduli = new LruCache<bigint, ModularCalculator>(MAX_MODULI);
  readonly #curves = new Map<CurveName, CurveCalculator>();

  constructor(kernel: Kernel) {
    this.kernel = kernel;
  }

  async run(task: Task): Promise<bigint[]> {
    if ("terms" in task) return [this.#modular(task.domain).product(task)];
    const calculator = typeof task.domain === "bigint" ? this.#modular(task.domain) : await this.#curve(task.domain);
    return calculator.powers(task);
  }

  #modular(modulus: bigint): ModularCalculator {
    return this.#moduli.get(modulus) ?? this.#moduli.set(modulus, new ModularCalculator(this.kernel, modulus));
  }

  async #curve(name: CurveName): Promise<CurveCalculator> {
    const { CurveCalculator } = await import("./curve-calculator.js");
    const calculator = this.#curves.get(name) ?? new CurveCalculator(name);
    this.#curves.set(name, calculator);
    return calculator;
  }
}
