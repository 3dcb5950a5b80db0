/** The language of the point formulas. It has no branch, and it refuses a product whose limbs could overflow. */
import { range } from "../../lists.js";
import { f64x2, i32, v128, type Address, type Call, type Code } from "../wasm/assembler.js";
import { limbAt, type LimbWriter } from "./field.js";
import { balanced, toLimbs } from "./limbs.js";

interface Summand {
  readonly at: Address;
  readonly factor: number;
  /** A bound on the stored limbs, as a multiple of a product's. */
  readonly size: number;
}

/** A field element in each lane: a sum of small multiples of stored ones, which is added up when it is needed. */
export type Value = readonly Summand[];
/** All ones in the lanes where something holds. */
export type Flag = Code;

export const stored = (at: Address, size = 1): Value => [{ at, factor: 1, size }];
export const times = (n: number, a: Value): Value => a.map((part) => ({ ...part, factor: n * part.factor }));
export const plus = (...values: Value[]): Value => values.flat();
export const minus = (a: Value, ...others: Value[]): Value => plus(a, times(-1, others.flat()));
export const sizeOf = (a: Value): number => a.reduce((sum, { factor, size }) => sum + Math.abs(factor) * size, 0);

/** The module's functions on addresses. Each takes its result's first. */
export interface FieldCalls {
  readonly multiply: Call;
  readonly square: Call;
  /** Takes a spare element, an element to square in place, and half the number of squarings. */
  readonly squareRepeatedly: Call;
  readonly canonical: Call;
}

const pointerTo = ([pointer, offset]: Address): Code => i32.add(pointer, i32.constant(offset));

/** Writes one function's instructions on field elements. */
export class Formula {
  readonly #writer: LimbWriter;
  readonly #calls: FieldCalls;
  readonly #temporary: () => Address;
  readonly #addresses = new Map<Value, Address>();

  constructor(writer: LimbWriter, calls: FieldCalls, temporary: () => Address) {
    this.#writer = writer;
    this.#calls = calls;
    this.#temporary = temporary;
  }

  /** Limbs that add up to `value` as it is, in Montgomery's form or not. */
  integer(value: bigint): Value {
    const { field, count } = this.#writer.target;
    return stored(this.#writer.target.constants(toLimbs(balanced(value, field.p), field.span, count)));
  }

  constant(value: bigint): Value {
    const { montgomery, span } = this.#writer.target.field;
    return this.integer(montgomery ? value << BigInt(span) : value);
  }

  mul(a: Value, b: Value, into = this.#temporary()): Value {
    if (sizeOf(a) * sizeOf(b) > this.#writer.target.field.headroom) throw new RangeError("A product could overflow.");
    const [to, x, y] = [into, this.#address(a), this.#address(b)].map(pointerTo);
    this.#writer.body.push(a === b ? this.#calls.square(to, x) : this.#calls.multiply(to, x, y));
    return stored(into);
  }

  square(a: Value): Value {
    return this.mul(a, a);
  }

  /** For a public exponent with long runs of ones. `base` has size 1. */
  power(base: Value, exponent: bigint): Value {
    const shifted = (a: Value, bits: number): Value => {
      if (bits <= 2) return bits === 0 ? a : shifted(this.square(a), bits - 1);
      const start = bits % 2 === 1 ? this.square(a) : this.square(this.square(a));
      const [spare, both] = [this.#temporary(), this.#address(start)].map(pointerTo);
      this.#writer.body.push(this.#calls.squareRepeatedly(spare, both, i32.constant((bits - 1) >> 1)));
      return start;
    };
    const known = [base, base];
    const ones = (n: number): Value =>
      (known[n] ??=
        n % 2 === 1 ? this.mul(shifted(ones(n - 1), 1), base) : this.mul(shifted(ones(n / 2), n / 2), ones(n / 2)));
    const [first, ...runs] = exponent.toString(2).match(/0*1+|0+/g) ?? [""];
    return runs.reduce((sofar, run) => {
      const next = shifted(sofar, run.length);
      return run.endsWith("1") ? this.mul(next, ones(run.length - run.indexOf("1"))) : next;
    }, ones(first.length));
  }

  /** The residue from 0 to p - 1, out of Montgomery's form. */
  canonical(a: Value, into = this.#temporary()): Address {
    this.mul(a, this.integer(1n), into);
    this.#writer.body.push(this.#calls.canonical(pointerTo(into)));
    return into;
  }

  isZero(a: Value): Flag {
    const limbs = this.#limbs(stored(this.canonical(a)));
    return this.#writer.keep(
      f64x2.eq(
        limbs.reduce((x, y) => f64x2.add(x, y)),
        v128.zero,
      ),
    );
  }

  isOdd(a: Value): Flag {
    const half = this.#writer.keep(f64x2.mul(v128.load(this.canonical(a)), this.#writer.number(0.5)));
    return this.#writer.keep(f64x2.below(f64x2.floor(half), half));
  }

  choose(flag: Flag, yes: Value, no: Value): Value {
    const [into, others] = [this.#temporary(), this.#limbs(no)];
    this.#writer.store(
      into,
      this.#limbs(yes).map((limb, i) => v128.select(limb, others[i], flag)),
    );
    return stored(into, Math.max(sizeOf(yes), sizeOf(no)));
  }

  negateIf(flag: Flag, a: Value): Value {
    return this.choose(flag, times(-1, a), a);
  }

  write(to: Address, a: Value): void {
    if (a.length > 1 || a[0].at !== to || a[0].factor !== 1) this.#writer.store(to, this.#limbs(a));
  }

  #limbs(a: Value): Code[] {
    return range(this.#writer.target.count).map((i) =>
      a.reduce<Code>((sum, { at, factor }, n) => {
        const [limb, scale] = [v128.load(limbAt(at, i)), n === 0 ? factor : Math.abs(factor)];
        const multiple = scale === 1 ? limb : f64x2.mul(limb, this.#writer.number(scale));
        return n === 0 ? multiple : f64x2[factor < 0 ? "sub" : "add"](sum, multiple);
      }, []),
    );
  }

  #address(a: Value): Address {
    const known = a.length === 1 && a[0].factor === 1 ? a[0].at : this.#addresses.get(a);
    if (known) return known;
    const into = this.#temporary();
    this.write(into, a);
    this.#addresses.set(a, into);
    return into;
  }
}
