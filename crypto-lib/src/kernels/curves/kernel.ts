import type { CurveResults, CurveTask } from "../task.js";
import type { Arithmetic } from "./arithmetic.js";
import type { Limbs } from "./limbs.js";
import type { CurveMachine } from "./machine.js";
import { combBits, computeProducts, laneAt } from "./products.js";
import { Tables } from "./tables.js";

const text = new TextDecoder();

/** A curve's arithmetic on its generated module. A single point uses the first lane. */
export class CurveKernel implements Arithmetic {
  readonly #machine: CurveMachine;
  readonly #tables: Tables;
  readonly #codes: Uint8Array;

  constructor(machine: CurveMachine) {
    this.#machine = machine;
    this.#tables = new Tables(machine, combBits(machine));
    this.#codes = new Uint8Array(machine.digits);
  }

  add(a: Limbs, b: Limbs): Limbs {
    const { ready, add } = this.#machine.operations;
    const [first, second] = [this.#put(a), this.#put(b)];
    ready(second, second);
    add(first, first, second);
    this.#machine.release(false);
    return this.#get(first);
  }

  equals(a: Limbs, b: Limbs): boolean {
    const machine = this.#machine;
    const flag = machine.take();
    machine.operations.equals(flag, this.#put(a), this.#put(b));
    machine.release(false);
    return machine.memory[flag >> 3] === 1;
  }

  encode(points: readonly Limbs[]): string[] {
    const machine = this.#machine;
    const [encoding, cell] = [machine.take(), machine.take()];
    const hexes = points.map((point, i) => {
      if (i % 2 === 0) {
        machine.load(cell, point);
        machine.load(cell + 8, points.at(i + 1) ?? point);
        machine.operations.encode(encoding, cell);
      }
      machine.readEncoding(encoding + 8 * (i % 2), this.#codes, 0);
      return text.decode(this.#codes);
    });
    machine.release(false);
    return hexes;
  }

  decode(hexes: readonly string[]): (Limbs | undefined)[] {
    const machine = this.#machine;
    const [point, flag, encoding] = [machine.take(), machine.take(), machine.take()];
    const points: (Limbs | undefined)[] = [];
    for (let i = 0; i < hexes.length; i += 2) {
      const canonical = hexes.slice(i, i + 2).map((hex, lane) => machine.loadEncoding(encoding + 8 * lane, hex));
      machine.operations.decode(point, flag, encoding);
      canonical.forEach((isCanonical, lane) => {
        const valid = isCanonical && machine.memory[(flag >> 3) + lane] === 1;
        points.push(valid ? this.#get(point + 8 * lane) : undefined);
      });
    }
    machine.release(false);
    return points;
  }

  products(task: CurveTask): CurveResults {
    const machine = this.#machine;
    const count = task.lengths.length;
    const halve = task.encode && "encode" in machine.curve;
    try {
      const sums = computeProducts(machine, this.#tables, task, halve);
      const hex = task.encode ? this.#encodeAll(sums, count) : "";
      const limbs = new Float64Array(count * machine.pointLimbs);
      for (let i = 0; i < count; i++) {
        const lane = laneAt(machine, sums, i);
        if (halve && i % 2 === 0) machine.operations.double(lane, lane);
        machine.read(lane, limbs, i * machine.pointLimbs);
      }
      return { limbs, hex };
    } finally {
      machine.release(task.secret);
      if (task.secret) task.scalars.fill(0n);
    }
  }

  #encodeAll(points: number, count: number): string {
    const machine = this.#machine;
    const { cell, element, digits } = machine;
    const { denominator, multiply, encodeWith } = machine.operations;
    const cells = Math.ceil(count / 2);
    const [encoding, row] = [machine.take(), machine.take(cells)];
    for (let i = 0; i < cells; i++) denominator(row + i * cell, points + i * cell);
    machine.invertAll(row, cells);
    const codes = new Uint8Array(2 * digits * cells);
    for (let i = 0, inverse = row; i < cells; i++, inverse += cell) {
      multiply(inverse, inverse, inverse + element);
      encodeWith(encoding, points + i * cell, inverse);
      for (let lane = 0; lane < 2; lane++) machine.readEncoding(encoding + 8 * lane, codes, (2 * i + lane) * digits);
    }
    return text.decode(codes.subarray(0, count * digits));
  }

  #put(point: Limbs): number {
    const cell = this.#machine.take();
    this.#machine.load(cell, point);
    return cell;
  }

  #get(lane: number): Limbs {
    return this.#machine.read(lane, new Array<number>(this.#machine.pointLimbs));
  }
}
