/** Assembles one curve's module. Its only branches close loops of a public length. */
import { chunks, range } from "../../lists.js";
import { count as loop, fixed, i32, i32x4, ModuleBuilder, v128 } from "../wasm/assembler.js";
import type { Address, Call, Code, Local, Locals } from "../wasm/assembler.js";
import type { Coordinates, Curve, Encoding, Places } from "./curve.js";
import { limbAt, LimbWriter, type Target } from "./field.js";
import { Formula, sizeOf, stored, type FieldCalls, type Flag, type Value } from "./formula.js";

/** Memory begins with the constants and the formulas' temporaries. */
export const TEMPORARIES = 0x2000;
export const FREE = 0x8000;

/**
 * Arguments are addresses, unless they are said to be others. A cell holds a point in each lane, and a lane's own address is
 * its cell's plus 0 or 8. A sign is 0, or -1 for the inverse.
 */
export interface Operations {
  readonly ready: (to: number, point: number) => void;
  readonly add: (to: number, point: number, ready: number) => void;
  readonly double: (to: number, point: number) => void;
  /** A doubling whose result only another doubling can read. */
  readonly doubleAgain: (to: number, point: number) => void;
  readonly gather: (to: number, lane0: number, lane1: number, sign0: number, sign1: number) => void;
  readonly scatter: (lane0: number, lane1: number, from: number) => void;
  /** Reads every cell from `table` up to `end`, and keeps for each lane the one that is `offset` bytes in. */
  readonly scan: (
    to: number,
    table: number,
    end: number,
    offset0: number,
    offset1: number,
    sign0: number,
    sign1: number,
  ) => void;
  /** A flag is written as the element 0 or 1. */
  readonly equals: (flag: number, a: number, b: number) => void;
  readonly decode: (to: number, flag: number, encoding: number) => void;
  /** An encoding is two elements: the canonical number, and the prefix. */
  readonly encode: (encoding: number, point: number) => void;
  /** Writes two elements: the denominator with 1 in place of 0, and the factor 0 or 1 that undoes this. */
  readonly denominator: (to: number, point: number) => void;
  readonly encodeWith: (encoding: number, point: number, inverse: number) => void;
  readonly multiply: (to: number, a: number, b: number) => void;
  readonly invert: (to: number, a: number) => void;
}

const at = (pointer: Local): Address => [pointer.get, 0];

function defineField(module: ModuleBuilder, target: Target): FieldCalls {
  const define = (
    arity: number,
    write: (w: LimbWriter, pointers: Address[], locals: Locals) => void,
    name?: string,
  ): Call =>
    module.define(
      arity,
      (locals) => {
        const writer = new LimbWriter(target, locals);
        write(writer, locals.parameters.map(at), locals);
        return writer.body;
      },
      name,
    );
  const multiply = define(3, (w, [to, a, b]) => w.multiply(to, a, b), "multiply");
  const square = define(2, (w, [to, a]) => w.multiply(to, a, a));
  return {
    multiply,
    square,
    squareRepeatedly: define(3, (w, [[to], [a], [times]], locals) => {
      w.body.push(loop(locals.i32(), i32.constant(0), times, 1, [square(to, a), square(a, to)]));
    }),
    canonical: define(1, (w, [a]) => w.store(a, w.canonical(w.load(a)))),
  };
}

function defineMoves(module: ModuleBuilder, target: Target, curve: Curve): void {
  const { count } = target;
  const limbs = range(count * curve.identity.length);
  const pair = (first: Local, second: Local): Code => v128.firstLanes(i32x4.splat(first.get), i32x4.splat(second.get));
  const define = (name: keyof Operations, arity: number, write: (w: LimbWriter, locals: Locals) => void): Call =>
    module.define(
      arity,
      (locals) => {
        const writer = new LimbWriter(target, locals);
        write(writer, locals);
        return writer.body;
      },
      name,
    );
  /** Stores limb `i`, with its sign bit flipped in the lanes that want the inverse. */
  const signer = (w: LimbWriter, to: Local, sign0: Local, sign1: Local): ((limb: Code, i: number) => Code) => {
    const flip = w.keep(v128.and(pair(sign0, sign1), w.number(-0)));
    return (limb, i) =>
      v128.store(limbAt(at(to), i), curve.negated.includes(Math.floor(i / count)) ? v128.xor(limb, flip) : limb);
  };
  define("gather", 5, (w, { parameters: [to, a, b, sign0, sign1] }) => {
    const store = signer(w, to, sign0, sign1);
    w.body.push(limbs.map((i) => store(v128.loadLanes(limbAt(at(a), i), limbAt(at(b), i)), i)));
  });
  define("scatter", 3, (w, { parameters: [a, b, from] }) => {
    for (const i of limbs) {
      const limb = w.keep(v128.load(limbAt(at(from), i)));
      w.body.push([a, b].map((to, lane) => v128.storeLane(limbAt(at(to), i), limb, lane)));
    }
  });
  define("scan", 7, (w, locals) => {
    const [to, table, end, offset0, offset1, sign0, sign1] = locals.parameters;
    const store = signer(w, to, sign0, sign1);
    const absolute = (offset: Local): Code => offset.set(i32.add(offset.get, table.get));
    w.body.push(absolute(offset0), absolute(offset1));
    const [wanted, entry, mask] = [w.keep(pair(offset0, offset1)), locals.i32(), locals.v128()];
    // More sums than these at once would not fit the registers.
    const sums = range(12).map(() => locals.v128());
    for (const some of chunks(limbs, sums.length)) {
      const read = some.map((i, n) =>
        sums[n].set(v128.or(sums[n].get, v128.and(mask.get, v128.load(limbAt(at(entry), i))))),
      );
      w.body.push(
        some.map((_, n) => sums[n].set(v128.zero)),
        loop(entry, table.get, end.get, 16 * limbs.length, [mask.set(i32x4.eq(wanted, i32x4.splat(entry.get))), read]),
        some.map((i, n) => store(sums[n].get, i)),
      );
    }
  });
}

function defineFormulas(module: ModuleBuilder, target: Target, curve: Curve, calls: FieldCalls): void {
  const define = (name: keyof Operations, arity: number, write: (f: Formula, cells: Places[]) => void): Call =>
    module.define(
      arity,
      (locals) => {
        const writer = new LimbWriter(target, locals);
        let used = 0;
        const temporary = (): Address => {
          if (TEMPORARIES + 16 * target.count * ++used > FREE) throw new RangeError("A formula has too many steps.");
          return fixed(TEMPORARIES + 16 * target.count * (used - 1));
        };
        const cells = locals.parameters.map((pointer) =>
          curve.identity.map((_, i) => limbAt(at(pointer), i * target.count)),
        );
        write(new Formula(writer, calls, temporary), cells);
        return writer.body;
      },
      name,
    );
  const point = (places: Places): Coordinates => places.map((place) => stored(place, curve.size));
  const put = (f: Formula, to: Places, coordinates: Coordinates): void => {
    coordinates.forEach((value, i) => {
      if (sizeOf(value) > curve.size) throw new RangeError("A coordinate could outgrow its bound.");
      f.write(to[i], value);
    });
  };
  const putFlag = (f: Formula, [to]: Places, flag: Flag): void => {
    f.write(to, f.choose(flag, f.integer(1n), f.integer(0n)));
  };
  const putEncoding = (f: Formula, to: Places, [number, prefix]: Encoding): void => {
    f.canonical(number, to[0]);
    if (prefix) f.write(to[1], prefix);
  };
  const invert = (f: Formula, a: Value): Value => f.power(f.mul(a, f.constant(1n)), curve.p - 2n);

  define("ready", 2, (f, [to, a]) => {
    put(f, to, curve.ready(f, point(a), to));
  });
  define("add", 3, (f, [to, a, b]) => {
    put(f, to, curve.add(f, point(a), point(b), to));
  });
  define("double", 2, (f, [to, a]) => {
    put(f, to, curve.double(f, point(a), to, false));
  });
  define("doubleAgain", 2, (f, [to, a]) => {
    put(f, to, curve.double(f, point(a), to, true));
  });
  define("equals", 3, (f, [to, a, b]) => {
    putFlag(f, to, curve.equals(f, point(a), point(b)));
  });
  define("invert", 2, (f, [[to], [a]]) => {
    f.write(to, invert(f, stored(a)));
  });
  define("decode", 3, (f, [to, flag, [number, prefix]]) => {
    // Bytes make a top limb of twice the usual size. The product also takes them into Montgomery's form.
    const x = f.mul(stored(number, 2), f.constant(curve.montgomery ? 1n << BigInt(curve.span) : 1n));
    const [coordinates, valid] = curve.decode(f, x, stored(prefix));
    put(f, to, coordinates);
    putFlag(f, flag, valid);
  });
  define("encode", 2, (f, [to, a]) => {
    const P = point(a);
    putEncoding(f, to, curve.encode?.(f, P) ?? curve.encodeWith(f, P, invert(f, curve.denominator(f, P))));
  });
  define("denominator", 2, (f, [to, a]) => {
    const denominator = curve.denominator(f, point(a));
    const [zero, one] = [f.isZero(denominator), f.constant(1n)];
    put(f, to, [f.choose(zero, one, denominator), f.choose(zero, f.constant(0n), one)]);
  });
  define("encodeWith", 3, (f, [to, a, [inverse]]) => {
    putEncoding(f, to, curve.encodeWith(f, point(a), stored(inverse)));
  });
}

/** The module for limbs of `count`, and the numbers that its memory must begin with. */
export function assembleCurve(
  curve: Curve,
  count: number,
  pages: number,
): { bytes: Uint8Array<ArrayBuffer>; constants: number[] } {
  const constants: number[] = [];
  const known = new Map<number | string, Address>();
  const target: Target = {
    field: curve,
    count,
    constants(values) {
      // A Map takes -0 for 0, and their bits differ.
      const key = values.length === 1 && !Object.is(values[0], -0) ? values[0] : values.join();
      const address = known.get(key) ?? fixed(8 * constants.length);
      if (!known.has(key)) for (const value of values) constants.push(value, value);
      known.set(key, address);
      return address;
    },
  };
  const module = new ModuleBuilder();
  defineFormulas(module, target, curve, defineField(module, target));
  defineMoves(module, target, curve);
  return { bytes: module.assemble(pages), constants };
}
