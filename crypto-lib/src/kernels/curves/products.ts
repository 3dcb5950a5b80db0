/** Plans a task. The plan follows only from what is public: the products' lengths, and which public bases repeat. */
import { bitLength } from "../../integers.js";
import { chunks, range } from "../../lists.js";
import type { CurveTask } from "../task.js";
import { planBuckets, runBuckets } from "./buckets.js";
import { buildTable, cellsOf, comb, runComb, signedWindow, type Comb } from "./combs.js";
import type { CurveMachine } from "./machine.js";
import { oddForms } from "./scalars.js";
import type { Tables } from "./tables.js";

/** In a product of more terms, sharing doublings with the other terms gains more than sharing them with other products. */
const MAX_TERMS_APART = 4;
const MAX_STRAUS_TERMS = 32;
const STRAUS_ADDITIONS = 72;
/** Stands for a term in a lane that has nothing to do. */
const NONE = -1;

/** The number of digits in a scalar's odd form. */
export const combBits = (machine: CurveMachine): number => bitLength(machine.curve.q) + 1;

/** The address of lane `i` in a row of cells. */
export const laneAt = (machine: CurveMachine, row: number, i: number): number =>
  row + (i >> 1) * machine.cell + 8 * (i & 1);

/** Lists of about equal length side by side, each pair as its terms for the two lanes by turns. */
function inLanes(lists: number[][]): number[][] {
  const odd = lists.sort((a, b) => b.length - a.length).length % 2 === 1 ? lists.shift() : undefined;
  const pairs = chunks(lists, 2).map(([a, b]) => {
    const terms: number[] = [];
    a.forEach((term, i) => terms.push(term, b.at(i) ?? NONE));
    return terms;
  });
  if (odd) pairs.push(odd.length % 2 === 1 ? [...odd, NONE] : odd);
  return pairs;
}

class Products {
  /** The row of cells with a lane for each product, and a spare cell before it. */
  readonly sums: number;
  readonly #machine: CurveMachine;
  readonly #task: CurveTask;
  readonly #forms: Int32Array;
  readonly #productOf: number[] = [];
  readonly #bits: number;
  readonly #sum: number;
  readonly #operand: number;

  constructor(machine: CurveMachine, task: CurveTask, forms: Int32Array) {
    this.#machine = machine;
    this.#task = task;
    this.#forms = forms;
    this.#bits = combBits(machine);
    [this.#sum, this.#operand] = [machine.take(), machine.take()];
    const cells = Math.ceil(task.lengths.length / 2);
    this.sums = machine.take(cells + 1) + machine.cell;
    for (let i = -1; i < cells; i++) machine.copy(this.sums + i * machine.cell, machine.identity);
    task.lengths.forEach((length, product) => {
      for (let i = 0; i < length; i++) this.#productOf.push(product);
    });
  }

  compute(tables: Tables): void {
    const { baseOf, bases, uses, lengths, secret, secretBases } = this.#task;
    const families = range(uses.length).map((): number[] => []);
    baseOf.forEach((base, term) => families[base].push(term));
    const shared: number[][] = [];
    const together = new Map<number, number[]>();
    families.forEach((terms, base) => {
      const start = base * this.#machine.pointLimbs;
      const table = secretBases ? undefined : tables.find(bases, start, terms.length, uses[base], secret);
      if (table) this.#powers(table.comb, table.address, terms);
      else if (terms.length > 1 && terms.every((term) => lengths[this.#productOf[term]] <= MAX_TERMS_APART))
        shared.push(terms);
      else {
        for (const term of terms) {
          const product = this.#productOf[term];
          if (!together.get(product)?.push(term)) together.set(product, [term]);
        }
      }
    });
    for (const terms of inLanes(shared)) this.#shareDoublings(terms);
    for (const terms of inLanes([...together.values()])) this.#sumOfPowers(terms);
  }

  /** Each lane's terms have one base, whose comb serves them all. */
  #shareDoublings(terms: readonly number[]): void {
    const machine = this.#machine;
    const shape = comb(this.#bits, this.#task.secret ? 4 : 6, Math.min(4, Math.ceil(terms.length / 4)));
    const table = machine.take(cellsOf(shape));
    buildTable(machine, shape, table, this.#loadBases(this.#operand, terms, 0));
    this.#powers(shape, table, terms);
    machine.top = table;
  }

  #powers(shape: Comb, tables: number, terms: readonly number[]): void {
    for (let i = 0; i < terms.length; i += 2) {
      const [first, second] = [terms[i], terms.at(i + 1) ?? NONE];
      const pair = [first, second === NONE ? first : second];
      runComb(this.#machine, shape, { sum: this.#sum, tables, terms: pair }, this.#forms, this.#task.secret);
      this.#deposit(first, second);
    }
  }

  /** Each lane's terms belong to one product. */
  #sumOfPowers(terms: readonly number[]): void {
    const machine = this.#machine;
    const { secret, scalars, bits, encode } = this.#task;
    const [sum, tables, count] = [this.#sum, machine.top, terms.length / 2];
    // Buckets read the scalars as they are, and a task that encodes may have halved them.
    if (!secret && !encode && planBuckets(bits, count).cost < STRAUS_ADDITIONS * count) {
      for (let i = 0; i < terms.length; i += 2) this.#loadBases(machine.take(), terms, i);
      runBuckets(machine, { sum, points: tables, terms }, scalars, bits);
      this.#deposit(terms[0], terms[1]);
    } else {
      const shape = signedWindow(this.#bits, secret ? 4 : 5);
      for (const some of chunks(terms, 2 * MAX_STRAUS_TERMS)) {
        for (let i = 0; i < some.length; i += 2) {
          buildTable(machine, shape, machine.take(cellsOf(shape)), this.#loadBases(this.#operand, some, i));
        }
        // An idle lane has the identity for its base, so any scalar will do.
        runComb(machine, shape, { sum, tables, terms: some.map((term) => Math.max(term, 0)) }, this.#forms, secret);
        this.#deposit(some[0], some[1]);
        machine.top = tables;
      }
    }
    machine.top = tables;
  }

  #loadBases(cell: number, terms: readonly number[], first: number): number {
    const machine = this.#machine;
    const { bases, baseOf } = this.#task;
    if (terms[first + 1] === NONE) machine.copy(cell, machine.identity);
    else machine.load(cell + 8, bases, baseOf[terms[first + 1]] * machine.pointLimbs);
    machine.load(cell, bases, baseOf[terms[first]] * machine.pointLimbs);
    return cell;
  }

  /** Adds each lane of the sum to the product of its term. */
  #deposit(first: number, second: number): void {
    const machine = this.#machine;
    const { ready, gather, add, scatter } = machine.operations;
    const [sum, operand, spare] = [this.#sum, this.#operand, this.sums - machine.cell];
    const lane0 = laneAt(machine, this.sums, this.#productOf[first]);
    const lane1 = second === NONE ? spare : laneAt(machine, this.sums, this.#productOf[second]);
    const addTo = (a: number, b: number): void => {
      gather(operand, a, b, 0, 0);
      add(operand, operand, sum);
      scatter(a, b, operand);
    };
    ready(sum, sum);
    // Two lanes that were written to one place would lose one of them.
    if (lane0 === lane1) addTo(spare, lane1);
    addTo(lane0, lane0 === lane1 ? spare : lane1);
  }
}

/** The address of a row of cells with a lane for each of the task's products, or for its half if `halve`. */
export function computeProducts(machine: CurveMachine, tables: Tables, task: CurveTask, halve: boolean): number {
  const forms = oddForms(machine.curve, task.scalars, halve);
  try {
    const products = new Products(machine, task, forms);
    products.compute(tables);
    return products.sums;
  } finally {
    forms.fill(0);
  }
}
