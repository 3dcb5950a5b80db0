import { chunks } from "../lists.js";
import { bucketProductVartime, sharedSquaringsVartime } from "./algorithms/buckets.js";
import { combPower, combPowerCost } from "./algorithms/comb.js";
import { windowProduct } from "./algorithms/window.js";
import { bigintMachine } from "./bigint.js";
import type { Kernel } from "./kernel.js";
import { chooseProductStrategy, powerStrategies } from "./strategy.js";
import { tableKey, TableStore } from "./table-store.js";
import type { PowersTask, ProductTask } from "./task.js";
import { Workspace, type Computation } from "./workspace.js";

/** Does the tasks for one modulus, with the cheapest algorithm for each base. */
export class ModularCalculator {
  readonly #power: Kernel["power"];
  readonly #modulus: bigint;
  readonly #workspace: Workspace;
  readonly #tables: TableStore;
  readonly #hasOwnMachine: boolean;

  constructor(kernel: Kernel, modulus: bigint) {
    const machine = kernel.machine(modulus);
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
    const results: bigint[] = [];
    // Computations wait here so that powers of different bases can share the lanes.
    let waiting: Computation[] = [];
    const flush = (): void => {
      if (waiting.length > 0) for (const result of workspace.compute(waiting, secret)) results.push(result);
      waiting = [];
    };

    for (const { base, exponents, uses } of families) {
      const key = secretBases ? undefined : tableKey(base, bits, secret);
      const expected = key === undefined ? 1 : Math.max(uses, this.#tables.use(key, exponents.length));
      const strategy = strategyFor(exponents.length, expected);
      let table = key === undefined ? undefined : this.#tables.get(key);
      if (table && combPowerCost(machine.costs, table, bits, secret) > strategy.cost) table = undefined;

      if (!table && this.#power && (strategy.kind === "window" || !this.#hasOwnMachine)) {
        flush();
        for (const exponent of exponents) results.push(this.#power(this.#modulus, base, exponent, bits, secret));
        continue;
      }
      if (!table && key !== undefined && strategy.kind === "comb") {
        // Building can drop tables that the waiting computations refer to.
        flush();
        table = this.#tables.build(key, base, strategy.shape);
      }
      if (table) {
        for (const exponent of exponents) waiting.push(combPower(workspace, table, exponent, bits, secret));
      } else if (strategy.kind === "window") {
        for (const exponent of exponents) waiting.push(windowProduct(workspace, strategy.plan, [{ base, exponent }]));
      } else if (strategy.kind === "shared-squarings") {
        waiting.push(sharedSquaringsVartime(workspace, strategy.plan, base, exponents));
      }
    }
    flush();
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
