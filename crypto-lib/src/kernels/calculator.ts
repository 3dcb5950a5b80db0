import { LruCache } from "../lru-cache.js";
import type { Arithmetic } from "./curves/arithmetic.js";
import type { Kernel } from "./kernel.js";
import type { ModularCalculator } from "./modular-calculator.js";
import type { CurveTask, Results, Task } from "./task.js";

/** With the limit on tables per modulus, this bounds a thread's memory. */
const MAX_MODULI = 3;

/** All the arithmetic of one thread. */
export class Calculator {
  readonly kernel: Kernel;
  readonly #moduli = new LruCache<bigint, ModularCalculator>(MAX_MODULI);
  readonly #curves = new Map<string, Arithmetic>();

  constructor(kernel: Kernel) {
    this.kernel = kernel;
  }

  async run(task: Task): Promise<Results> {
    if ("curve" in task) return (this.#curves.get(task.curve) ?? (await this.#load(task))).products(task);
    const calculator = this.#moduli.get(task.domain) ?? (await this.#modular(task.domain));
    return "terms" in task ? [calculator.product(task)] : calculator.powers(task);
  }

  /** A vote is on a curve or in a modular group, and loads only what it needs. */
  async #modular(modulus: bigint): Promise<ModularCalculator> {
    const { ModularCalculator } = await import("./modular-calculator.js");
    return this.#moduli.set(modulus, await ModularCalculator.open(this.kernel, modulus));
  }

  async #load({ curve }: CurveTask): Promise<Arithmetic> {
    const { name } = this.kernel;
    const generated = name === "bigint" || name === "jsbn" ? undefined : await import("./curves/load.js");
    const arithmetic =
      generated?.loadCurve(curve, name !== "wasm-simd") ?? (await import("./curves/noble.js")).nobleCurves[curve];
    this.#curves.set(curve, arithmetic);
    return arithmetic;
  }
}
