import type { Job } from "../../groups/group.js";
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
      return { bits, width, secret, cost: bits * costs.square + terms * perTerm + 1 };
    }),
  );
}

/**
 * The product of some powers by fixed windows, with one set of squarings for all of them (Straus). With one term it
 * is the ordinary fixed-window exponentiation.
 */
export function windowProduct(workspace: Workspace, plan: WindowPlan, terms: readonly Job<bigint>[]): Computation {
  const { bits, width, secret } = plan;
  const entries = 2 ** width;
  return (program) => {
    const tables = terms.map(({ base, exponent }) => {
      const table = workspace.scratch(entries);
      program.square(table, ONE, 1);
      workspace.load(program, table + 1, base);
      for (let d = 2; d < entries; d++) {
        if (d % 2 === 0) program.square(table + d, table + d / 2, 1);
        else program.multiply(table + d, table + d - 1, table + 1);
      }
      return { table, digits: new Digits(exponent, bits) };
    });
    const result = new Accumulator(workspace, program);
    for (let window = Math.ceil(bits / width) - 1; window >= 0; window--) {
      result.square(width);
      for (const { table, digits } of tables) {
        result.multiplyByEntry(table, entries, digits.at(window * width, width), secret);
      }
    }
    return [result.cell];
  };
}
