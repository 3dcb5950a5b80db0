import { bitLength } from "../../integers.js";
import type { Costs, Machine } from "../kernel.js";
import type { Program } from "../program.js";
import { readSum, writeLimbs } from "./conversion.js";
import { layoutOf, MAX_STEPS, PAGE_BYTES, STEP_WORDS, type Layout, type Shape } from "./layout.js";
import { WASM_LANES, type LimbFormat } from "./limbs.js";
import { lockstep } from "./lockstep.js";
import { columnStarts } from "./montgomery.js";

/** The block code needs a few limbs to stand on. */
const MIN_LIMBS = 4;

export type CompileModule = (shape: Shape, layout: Layout) => WebAssembly.Module;

/** A multiple N of an odd modulus that ends in at least a limb of ones. The named groups' moduli already do. */
function friendlyMultiple(modulus: bigint, limbBits: number): bigint {
  // -1 / modulus by Newton's method, which doubles the correct bits. noble's inverse would add 6 kB to each worker.
  let factor = 1n;
  for (let bits = 1; bits < limbBits; bits *= 2) factor = BigInt.asUintN(limbBits, factor * (2n + modulus * factor));
  return modulus * factor;
}

/** Two lanes of Montgomery arithmetic for one odd modulus, in a WebAssembly instance of its own. */
export class WasmMachine implements Machine {
  readonly lanes = WASM_LANES;
  readonly radix: bigint;
  readonly cellBytes: number;
  readonly costs: Costs;
  readonly #format: LimbFormat;
  readonly #at: Layout;
  readonly #memory: WebAssembly.Memory;
  readonly #run: (end: number) => void;
  /**
   * 2N, which is added to every result. Signed limbs can stand for a negative number, and with N alone its sign would
   * show in time, since BigInt skips the division of a number below the modulus.
   */
  readonly #offset: Float64Array;
  #doubles: Float64Array;
  #words: Int32Array;

  constructor(modulus: bigint, format: LimbFormat, compile: CompileModule) {
    const multiple = friendlyMultiple(modulus, format.bits);
    const limbs = Math.max(MIN_LIMBS, Math.ceil((bitLength(multiple) + 2) / format.bits));
    const trailingOnes = bitLength((multiple + 1n) & ~multiple) - 1;
    const zeroLimbs = Math.min(Math.floor(trailingOnes / format.bits), format.block.rows, limbs - 2);
    const shape = { format, limbs, zeroLimbs };
    const at = layoutOf(shape);
    const { exports } = new WebAssembly.Instance(compile(shape, at));

    this.radix = 1n << BigInt(limbs * format.bits);
    this.cellBytes = at.cellBytes;
    this.costs = { square: 0.76, scan: 0.22 / limbs };
    this.#format = format;
    this.#at = at;
    this.#memory = exports.memory as WebAssembly.Memory;
    this.#run = exports.run as (end: number) => void;
    this.#doubles = new Float64Array(this.#memory.buffer);
    this.#words = new Int32Array(this.#memory.buffer);
    const once = new Float64Array(limbs);
    writeLimbs(format, multiple, once);
    this.#offset = once.map((limb) => 2 * limb);

    const successor = new Float64Array(limbs);
    writeLimbs(format, multiple + 1n, successor);
    this.#writeToBothLanes(at.modulus, new BigUint64Array(successor.buffer));
    this.#writeToBothLanes(at.constants, format.constants);
    this.#writeToBothLanes(at.productStarts, columnStarts(shape, false));
    this.#writeToBothLanes(at.squareStarts, columnStarts(shape, true));
  }

  reserve(count: number): void {
    const missing = this.#address(count) - this.#words.byteLength;
    if (missing <= 0) return;
    this.#memory.grow(Math.ceil(missing / PAGE_BYTES) + 4);
    this.#doubles = new Float64Array(this.#memory.buffer);
    this.#words = new Int32Array(this.#memory.buffer);
  }

  write(cell: number, value: bigint): void {
    writeLimbs(this.#format, value, this.#limbsOf(cell));
  }

  read(cell: number): bigint {
    return readSum(this.#format, this.#limbsOf(cell), this.#offset);
  }

  run(programs: readonly Program[]): void {
    const words = this.#words;
    const first = this.#at.steps / 4;
    let next = first;
    const flush = (): void => {
      if (next > first) this.#run(4 * next);
      next = first;
    };
    lockstep(programs, this.#address, (operation, a, b, c, d, e, f) => {
      words[next++] = operation;
      words[next++] = a;
      words[next++] = b;
      words[next++] = c;
      words[next++] = d;
      words[next++] = e;
      words[next++] = f;
      if (next === first + MAX_STEPS * STEP_WORDS) flush();
    });
    flush();
  }

  wipe(first: number, end: number): void {
    this.#words.fill(0, this.#at.a / 4, this.#at.cells / 4);
    this.#words.fill(0, this.#address(first) / 4, this.#address(end) / 4);
  }

  readonly #address = (cell: number): number => this.#at.cells + cell * this.cellBytes;

  #limbsOf(cell: number): Float64Array {
    const first = this.#address(cell) / 8;
    return this.#doubles.subarray(first, first + this.#offset.length);
  }

  #writeToBothLanes(address: number, patterns: ArrayLike<bigint>): void {
    const lanes = new BigUint64Array(this.#memory.buffer, address, 2 * patterns.length);
    for (let i = 0; i < lanes.length; i++) lanes[i] = patterns[i >> 1];
  }
}
