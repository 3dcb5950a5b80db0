import type { Job } from "../../groups/group.js";
import { range } from "../../lists.js";
import { Digits } from "../digits.js";
import type { Costs } from "../kernel.js";
import { ONE, type Computation, type Workspace } from "../workspace.js";
import { Accumulator } from "./accumulator.js";
import { cheapest, MAX_SECRET_WIDTH, widthsUpTo, type Costed } from "./cheapest.js";

export interface WindowPlan extends Costed {
  readonly bits: number;
  readonly width: number;
  readonly secret: boolean;
}

export function planWindow(costs: Costs, bits: number, secret: boolean, terms = 1): WindowPlan {
  return cheapest(
    widthsUpTo(MAX_SECRET_WIDTH).map((width) => {
      const perTerm = 2 ** width + Math.ceil(bits / width) * (1 + (secret ? 2 ** width * costs.scan : 0));
      return {
        bits,
        width,
        secret,
        cost: bits * costs.square + terms * perTerm + (terms > 1 ? Math.ceil(bits / width) : 1),
      };
    }),
  );
}

/**
 * The product of some powers by fixed windows, with one set of squarings for all of them. With one term it is the
 * ordinary fixed-window exponentiation.
 *
 * Straus's method would keep a table for every term. Here each term in turn uses the one table, which then stays in the
 * processor's cache, and adds to a running product for each window.
 */
export function windowProduct(workspace: Workspace, plan: WindowPlan, terms: readonly Job<bigint>[]): Computation {
  const { bits, width, secret } = plan;
  const entries = 2 ** width;
  const windows = range(Math.ceil(bits / width));
  return (program) => {
    const table = workspace.scratch(entries);
    const selected = workspace.scratch();
    /** Fills the table, and gives a function from a window to the cell that holds its digit's entry. */
    function enter({ base, exponent }: Job<bigint>): (window: number) => number {
      program.square(table, ONE, 1);
      const loaded = workspace.scratch();
      workspace.load(program, loaded, base);
      for (let d = 1; d < entries; d++) {
        if (d % 2 === 0) program.square(table + d, table + d / 2, 1);
        else program.multiply(table + d, table + d - 1, loaded);
      }
      const digits = new Digits(exponent, bits);
      return (window) => {
        const digit = digits.at(window * width, width);
        if (!secret) return table + digit;
        program.select(selected, table, entries, digit);
        return selected;
      };
    }

    const earlier = terms.slice(0, -1);
    const sums = workspace.scratch(earlier.length > 0 ? windows.length : 0);
    earlier.forEach((term, i) => {
      const entryOf = enter(term);
      for (const window of windows) program.multiply(sums + window, i > 0 ? sums + window : ONE, entryOf(window));
    });

    const entryOf = enter(terms[terms.length - 1]);
    const result = new Accumulator(workspace, program);
    for (const window of [...windows].reverse()) {
      // Squaring also takes the result out of `selected`, before that is written again.
      result.square(width);
      result.multiply(entryOf(window));
      if (earlier.length > 0) result.multiply(sums + window);
    }
    return [result.cell];
  };
}
