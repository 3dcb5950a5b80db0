/** One curve's module, its memory, and the way of points and encodings in and out. */
import { range } from "../../lists.js";
import type { Curve } from "./curve.js";
import { LIMBS, offsetOf, toLimbs } from "./limbs.js";
import { assembleCurve, FREE, TEMPORARIES } from "./module.js";
import type { Operations } from "./operations.js";

export const TABLES = 8;
/** The largest table has 11 blocks of 128. */
export const TABLE_CELLS = 1408;
const WORK_CELLS = 4096;
const PAGE_BYTES = 65536;
const BYTES = 32;

const digitValue = (code: number): number => (code & 15) + 9 * (code >> 6);
/** Without a branch or a look-up, since a result may be a secret. */
const digitCode = (value: number): number => value + 48 + (((9 - value) >> 31) & 39);

export class CurveMachine {
  readonly curve: Curve;
  readonly operations: Operations;
  /** The bytes of an element, and of a cell. */
  readonly element: number;
  readonly cell: number;
  /** The limbs of a point outside the kernel, and the hex digits of its encoding. */
  readonly pointLimbs: number;
  readonly digits: number;
  /** A cell with the identity in both lanes. */
  readonly identity = FREE;
  readonly tables: number;
  readonly memory: Float64Array;
  /** 2^offset for each limb, and for one more. */
  readonly #units: Float64Array;
  readonly #modulusBytes: readonly number[];
  readonly #work: number;
  /** The first free address. A caller may set it back, to give up what it took. */
  top: number;
  #highest: number;

  constructor(curve: Curve, fused: boolean) {
    const count = fused ? LIMBS : 2 * LIMBS;
    this.curve = curve;
    this.element = 16 * count;
    this.cell = this.element * curve.identity.length;
    this.pointLimbs = LIMBS * curve.identity.length;
    this.digits = 2 * (BYTES + Number(curve.prefixed));
    this.#units = Float64Array.from(range(count + 1), (i) => 2 ** offsetOf(curve.span, count, i));
    this.#modulusBytes = range(BYTES).map((i) => Number((curve.p >> BigInt(8 * i)) & 255n));
    this.top = this.#highest = this.#work = FREE + this.cell;
    this.tables = this.#work + WORK_CELLS * this.cell;
    // Pages that are never touched cost nothing.
    const pages = Math.ceil((this.tables + TABLES * TABLE_CELLS * this.cell) / PAGE_BYTES);
    const { bytes, constants } = assembleCurve(curve, count, pages);
    const { exports } = new WebAssembly.Instance(new WebAssembly.Module(bytes));
    this.operations = { ...exports } as unknown as Operations;
    this.memory = new Float64Array((exports.memory as WebAssembly.Memory).buffer);
    this.memory.set(constants);
    const identity = curve.identity.flatMap((value) => toLimbs(value, curve.span));
    this.load(this.identity, identity);
    this.load(this.identity + 8, identity);
  }

  /** The address of `count` cells of working memory. */
  take(count = 1): number {
    const first = this.top;
    this.top += count * this.cell;
    if (this.top > this.tables) throw new RangeError("A task is too large for the curve's kernel.");
    this.#highest = Math.max(this.#highest, this.top);
    return first;
  }

  /** Gives up all working memory, and overwrites it if `secret`. */
  release(secret: boolean): void {
    if (secret) this.memory.fill(0, TEMPORARIES / 8, FREE / 8).fill(0, this.#work / 8, this.#highest / 8);
    this.top = this.#highest = this.#work;
  }

  copy(to: number, from: number): void {
    this.operations.gather(to, from, from + 8, 0, 0);
  }

  /** Inverts the element at `first`, and those at the same place in the next cells, with one inversion (Montgomery's trick). */
  invertAll(first: number, count: number): void {
    const { cell, element, top } = this;
    const { multiply, invert } = this.operations;
    const products = this.take(Math.ceil(((count + 1) * element) / cell));
    // Place i holds the product of the elements up to i, and later its inverse.
    const place = (i: number): number => (i === 0 ? first : products + i * element);
    for (let i = 1; i < count; i++) multiply(place(i), first + i * cell, place(i - 1));
    invert(place(count - 1), place(count - 1));
    for (let i = count - 1; i > 0; i--) {
      const own = first + i * cell;
      multiply(products, own, place(i));
      multiply(own, place(i - 1), place(i));
      this.memory.copyWithin(place(i - 1) >> 3, products >> 3, (products + element) >> 3);
    }
    this.top = top;
  }

  /** Puts the point whose limbs begin at `start` into a lane. */
  load(lane: number, limbs: ArrayLike<number>, start = 0): void {
    const { memory, pointLimbs } = this;
    const at = lane >> 3;
    if (this.#units.length === LIMBS + 1) {
      for (let i = 0; i < pointLimbs; i++) memory[at + 2 * i] = limbs[start + i];
      return;
    }
    for (let i = 0; i < pointLimbs; i++) {
      const high = rounded(limbs[start + i], this.#units[2 * (i % LIMBS) + 1]);
      memory[at + 4 * i] = limbs[start + i] - high;
      memory[at + 4 * i + 2] = high;
    }
  }

  read<L extends Record<number, number>>(lane: number, limbs: L, start = 0): L {
    const { memory, pointLimbs } = this;
    const at = lane >> 3;
    const list: Record<number, number> = limbs;
    if (this.#units.length === LIMBS + 1) for (let i = 0; i < pointLimbs; i++) list[start + i] = memory[at + 2 * i];
    else for (let i = 0; i < pointLimbs; i++) list[start + i] = memory[at + 4 * i] + memory[at + 4 * i + 2];
    return limbs;
  }

  /** Puts an encoding into a lane. False if its number is not below p. */
  loadEncoding(lane: number, hex: string): boolean {
    const { memory, curve } = this;
    const [at, units] = [lane >> 3, this.#units];
    const count = units.length - 1;
    const byteAt = (i: number): number =>
      16 * digitValue(hex.charCodeAt(2 * i)) + digitValue(hex.charCodeAt(2 * i + 1));
    let [limb, sum, weight, borrow] = [0, 0, 1, 0];
    for (let i = 0; i < BYTES; i++) {
      const byte = byteAt(curve.prefixed ? BYTES - i : i);
      borrow = (byte - this.#modulusBytes[i] + borrow) >> 8;
      sum += byte * weight;
      weight *= 256;
      if (limb === count - 1 || weight < units[limb + 1]) continue;
      const carry = rounded(sum, units[limb + 1]);
      memory[at + 2 * limb++] = sum - carry;
      sum = carry;
    }
    memory[at + 2 * limb] = sum;
    for (let i = count; i < 2 * count; i++) memory[at + 2 * i] = i === count ? byteAt(0) : 0;
    return borrow < 0;
  }

  /** Writes the encoding in a lane as the character codes of its hex. */
  readEncoding(lane: number, codes: Uint8Array, start: number): void {
    const { memory } = this;
    const { prefixed } = this.curve;
    const [at, units] = [lane >> 3, this.#units];
    const count = units.length - 1;
    let [limb, rest, scale] = [0, 0, 1];
    for (let i = 0; i < BYTES; i++, scale /= 256) {
      if (limb < count && units[limb] * scale < 256) rest += memory[at + 2 * limb++] * scale;
      const [byte, place] = [rest & 255, start + 2 * (prefixed ? BYTES - i : i)];
      codes[place] = digitCode(byte >> 4);
      codes[place + 1] = digitCode(byte & 15);
      rest = (rest - byte) / 256;
    }
    if (!prefixed) return;
    codes[start] = digitCode(0);
    codes[start + 1] = digitCode(memory[at + 2 * count]);
  }
}

/** To the nearest multiple of `unit`. */
function rounded(value: number, unit: number): number {
  const rounder = 3 * 2 ** 51 * unit;
  return value + rounder - rounder;
}
