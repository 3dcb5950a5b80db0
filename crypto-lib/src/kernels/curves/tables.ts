/** The tables that a thread keeps for public bases that come back, such as the generator and an election's key. */
import { buildTable, cellsOf, comb, pack, type Comb } from "./combs.js";
import { LIMBS } from "./limbs.js";
import { TABLE_CELLS, TABLES, type CurveMachine } from "./machine.js";

export interface Table {
  readonly comb: Comb;
  readonly address: number;
  readonly secret: boolean;
  readonly limbs: Float64Array;
}

/** A secret digit reads its whole block, so those blocks are small. After `uses` a table has paid for itself. */
const SECRET = { teeth: 5, passes: 4, uses: 16 };
const PUBLIC = { teeth: 8, passes: 3, uses: 48 };
const MAX_COUNTED_BASES = 4096;

export class Tables {
  readonly #machine: CurveMachine;
  readonly #bits: number;
  /** The one used last is last. */
  readonly #kept: Table[] = [];
  /** By the sum of a base's lowest limbs. Bases that share one only get their tables sooner. */
  readonly #seen = new Map<number, number>();

  constructor(machine: CurveMachine, bits: number) {
    this.#machine = machine;
    this.#bits = bits;
  }

  /** The table for `count` powers of a base, if it has or deserves one. The next call may overwrite it. */
  find(bases: Float64Array, start: number, count: number, uses: number, secret: boolean): Table | undefined {
    const kept = this.#kept;
    const index = kept.findIndex(
      (table) => table.secret === secret && table.limbs.every((limb, i) => limb === bases[start + i]),
    );
    if (index >= 0) return kept[kept.push(...kept.splice(index, 1)) - 1];

    const key = bases[start] + bases[start + LIMBS];
    const seen = (this.#seen.get(key) ?? 0) + count;
    if (this.#seen.size >= MAX_COUNTED_BASES) this.#seen.clear();
    this.#seen.set(key, seen);
    const kind = secret ? SECRET : PUBLIC;
    if (Math.max(seen, uses) < kind.uses) return undefined;
    this.#seen.delete(key);

    const machine = this.#machine;
    const { teeth, passes } = kind;
    const evicted = kept.length === TABLES ? kept.shift() : undefined;
    const table = {
      comb: comb(this.#bits, teeth, Math.ceil(this.#bits / (teeth * passes)), "addAffine" in machine.curve),
      address: evicted?.address ?? machine.tables + kept.length * TABLE_CELLS * machine.cell,
      secret,
      limbs: bases.slice(start, start + machine.pointLimbs),
    };
    const base = machine.take();
    for (const lane of [base, base + 8]) machine.load(lane, table.limbs);
    buildTable(machine, table.comb, table.address, base);
    if (table.comb.affine && !secret) pack(machine, table.address, cellsOf(table.comb));
    machine.top = base;
    kept.push(table);
    return table;
  }
}
