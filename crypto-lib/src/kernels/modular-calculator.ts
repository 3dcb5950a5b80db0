import type { Job } from "../groups/group.js";
import { chunks } from "../lists.js";
import { bucketProductVartime, sharedSquaringsVartime } from "./algorithms/buckets.js";
import { combPower, combPowerCost } from "./algorithms/comb.js";
import { planWindow, windowProduct } from "./algorithms/window.js";
import { bigintMachine } from "./bigint.js";
import type { Kernel, Machine } from "./kernel.js";
import { LaneQueue } from "./lane-queue.js";
import { chooseProductStrategy, powerStrategies } from "./strategy.js";
import { tableKey, TableStore } from "./table-store.js";
import type { PowersTask, ProductTask } from "./task.js";
import { Workspace } from "./workspace.js";

/** Does the tasks for one modulus, with the cheapest algorithm for each base. */
export class ModularCalculator {
  readonly #power: Kernel["power"];
  readonly #modulus: bigint;
  readonly #workspace: Workspace;
  readonly #tables: TableStore;
  readonly #hasOwnMachine: boolean;

  static async open(kernel: Kernel, modulus: bigint): Promise<ModularCalculator> {
    return new ModularCalculator(kernel, modulus, await kernel.machine(modulus));
  }

  constructor(kernel: Kernel, modulus: bigint, machine: Machine | undefined) {
    this.#power = kernel.power;
    this.#modulus = modulus;
    this.#workspace = new Workspace(machine ?? bigintMachine(modulus), modulus);
    this.#tables = new TableStore(this.#workspace);
    this.#hasOwnMachine = machine !== undefined;
  }

  powers({ families, bits, secret, secretBases }: PowersTask): bigint[] {
    const workspace = this.#workspace;
    const { machine } = workspace;
    const strategyFor = powerStrategies(machine, bits, secret);
    const results = new Array<bigint>(families.reduce((sum, { exponents }) => sum + exponents.length, 0));
    const queue = new LaneQueue(workspace, secret, results);
    const untabled: { job: Job<bigint>; position: number }[] = [];
    // Tables on BigInt are slower than a library's routine without them.
    const mayShare = this.#hasOwnMachine || !this.#power;
    let next = 0;

    for (const { base, exponents, uses } of families) {
      const first = next;
      next += exponents.length;
      const key = secretBases ? undefined : tableKey(base, bits, secret);
      const expected = key === undefined ? 1 : Math.max(uses, this.#tables.use(key, exponents.length));
      const strategy = strategyFor(exponents.length, expected);
      let table = key === undefined ? undefined : this.#tables.get(key);
      if (table && combPowerCost(machine.costs, table, bits, secret) > strategy.cost) table = undefined;

      if (!table && mayShare && key !== undefined && strategy.kind === "comb") {
        // Building can drop tables that the waiting computations refer to.
        queue.flush();
        table = this.#tables.build(key, base, strategy.shape);
      }
      if (table) {
        const cost = combPowerCost(machine.costs, table, bits, secret);
        for (const [i, exponent] of exponents.entries()) {
          queue.add(combPower(workspace, table, exponent, bits, secret), cost, first + i);
        }
      } else if (mayShare && strategy.kind === "shared-squarings") {
        const { plan } = strategy;
        queue.add(sharedSquaringsVartime(workspace, plan, base, exponents), plan.cost, first, exponents.length);
      } else {
        exponents.forEach((exponent, i) => untabled.push({ job: { base, exponent }, position: first + i }));
      }
    }

    const plan = planWindow(machine.costs, bits, secret);
    for (const [i, { job, position }] of untabled.entries()) {
      // The library's routine is faster than a round of the lanes with only one of them at work.
      const alone = machine.lanes === 1 || (i % machine.lanes === 0 && i === untabled.length - 1);
      if (this.#power && alone) results[position] = this.#power(this.#modulus, job.base, job.exponent, bits, secret);
      else queue.add(windowProduct(workspace, plan, [job]), plan.cost, position);
    }
    queue.flush();
    return results;
  }

  product({ terms, bits, secret, secretExponents }: ProductTask): bigint {
    const workspace = this.#workspace;
    const perLane = Math.ceil(terms.length / workspace.machine.lanes);
    const strategy = chooseProductStrategy(workspace.machine, bits, secretExponents, perLane);
    const pieces = chunks(terms, perLane).map((own) =>
      strategy.kind === "window"
        ? windowProduct(workspace, strategy.plan, own)
        : bucketProductVartime(workspace, strategy.plan, bits, own),
    );
    return workspace.compute(pieces, secret).reduce((a, b) => (a * b) % this.#modulus);
  }
}
