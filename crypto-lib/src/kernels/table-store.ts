import { LruCache } from "../lru-cache.js";
import { buildComb, combCells, type CombShape, type CombTable } from "./algorithms/comb.js";
import type { Workspace } from "./workspace.js";

const MAX_TABLE_BYTES = 12 * 1024 * 1024;
const REMEMBERED_BASES = 1024;

/** Secret exponents want narrow rows, and short ones few columns, so one base can have several tables. */
export const tableKey = (base: bigint, bits: number, secret: boolean): string =>
  `${secret ? "s" : "p"}${Math.round(Math.log2(bits))} ${base.toString(16)}`;

/** The fixed-base tables of one modulus, within a bound on memory, and how often each base has been used. */
export class TableStore {
  readonly #workspace: Workspace;
  readonly #tables = new Map<string, CombTable>();
  #uses = new LruCache<string, number>(REMEMBERED_BASES);

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  /** Counts `count` more uses, and returns the total. */
  use(key: string, count: number): number {
    return this.#uses.set(key, (this.#uses.get(key) ?? 0) + count);
  }

  get(key: string): CombTable | undefined {
    return this.#tables.get(key);
  }

  /** When the store is full, this drops every other table. */
  build(key: string, base: bigint, shape: CombShape): CombTable {
    const workspace = this.#workspace;
    if (workspace.keptBytes + combCells(shape) * workspace.machine.cellBytes > MAX_TABLE_BYTES) {
      workspace.dropKept();
      this.#tables.clear();
      // Each base must earn its table again. Otherwise many busy bases would rebuild theirs at every turn.
      this.#uses = new LruCache(REMEMBERED_BASES);
    }
    const table = buildComb(workspace, shape, base);
    this.#tables.set(key, table);
    return table;
  }
}
