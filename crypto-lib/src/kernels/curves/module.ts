/** Assembles one curve's module, whose functions operations.ts lists. Its only branches close loops of a public length. */
import { count as loop, fixed, i32, ModuleBuilder, type Address, type Code, type Locals } from "../wasm/assembler.js";
import type { Coordinates, Curve, Encoding, Places } from "./curve.js";
import { at, limbAt, LimbWriter, type Define, type Target } from "./field.js";
import { Formula, sizeOf, stored, type FieldCalls, type Flag, type Value } from "./formula.js";
import { defineMoves } from "./moves.js";
import type { Operations } from "./operations.js";

/** Memory begins with the constants and the formulas' temporaries. */
export const TEMPORARIES = 0x2000;
export const FREE = 0x8000;

function defineField(define: Define): FieldCalls {
  const product = (w: LimbWriter, { parameters }: Locals): void => {
    const [to, a, b = a] = parameters.map(at) as [Address, Address, Address?];
    w.multiply(to, a, b);
  };
  const [multiply, square] = [define(3, product, "multiply"), define(2, product)];
  return {
    multiply,
    square,
    squareRepeatedly: define(3, (w, locals) => {
      const [spare, a, times] = locals.parameters.map(({ get }) => get);
      w.body.push(loop(locals.i32(), i32.constant(0), times, 1, [square(spare, a), square(a, spare)]));
    }),
    canonical: define(1, (w, { parameters: [a] }) => {
      w.store(at(a), w.canonical(w.load(at(a))));
    }),
  };
}

function defineFormulas(define: Define, curve: Curve, count: number): void {
  const calls = defineField(define);
  /** `write` gives the elements that go to the first argument. */
  function formula(name: keyof Operations, arity: number, write: (f: Formula, cells: Places[]) => Coordinates): void {
    const body = (w: LimbWriter, { parameters }: Locals): void => {
      let next = TEMPORARIES;
      const f = new Formula(w, calls, () => {
        if ((next += 16 * count) > FREE) throw new RangeError("A formula has too many steps.");
        return fixed(next - 16 * count);
      });
      const cells = parameters.map((pointer) => curve.identity.map((_, i) => limbAt(at(pointer), i * count)));
      write(f, cells).forEach((value, i) => {
        if (sizeOf(value) > curve.size) throw new RangeError("A coordinate could outgrow its bound.");
        f.write(cells[0][i], value);
      });
    };
    define(arity, body, name);
  }
  const point = (places: Places): Coordinates => places.map((place) => stored(place, curve.size));
  const bit = (f: Formula, flag: Flag): Value => f.choose(flag, f.integer(1n), f.integer(0n));
  const encoded = (f: Formula, [to]: Places, [number, ...prefix]: Encoding): Coordinates => [
    stored(f.canonical(number, to)),
    ...prefix,
  ];
  const invert = (f: Formula, a: Value): Value => f.power(f.mul(a, f.constant(1n)), curve.p - 2n);
  const { addAffine } = curve;

  formula("ready", 2, (f, [to, a]) => curve.ready(f, point(a), to));
  formula("add", 3, (f, [to, a, b]) => curve.add(f, point(a), point(b), to));
  if (addAffine) formula("addAffine", 3, (f, [to, a, b]) => addAffine(f, point(a), point(b), to));
  formula("double", 2, (f, [to, a]) => curve.double(f, point(a), to, false));
  formula("doubleAgain", 2, (f, [to, a]) => curve.double(f, point(a), to, true));
  formula("equals", 3, (f, [, a, b]) => [bit(f, curve.equals(f, point(a), point(b)))]);
  formula("invert", 2, (f, [, [a]]) => [invert(f, stored(a))]);
  formula("decode", 3, (f, [, [flag], [number, prefix]]) => {
    // Bytes make a top limb of twice the usual size. The product also takes them into Montgomery's form.
    const x = f.mul(stored(number, 2), f.constant(curve.montgomery ? 1n << BigInt(curve.span) : 1n));
    const [coordinates, valid] = curve.decode(f, x, stored(prefix));
    f.write(flag, bit(f, valid));
    return coordinates;
  });
  formula("encode", 2, (f, [to, a]) => {
    const P = point(a);
    return encoded(f, to, curve.encode?.(f, P) ?? curve.encodeWith(f, P, invert(f, curve.denominator(f, P))));
  });
  formula("denominator", 2, (f, [, a]) => {
    const denominator = curve.denominator(f, point(a));
    const [zero, one] = [f.isZero(denominator), f.constant(1n)];
    return [f.choose(zero, one, denominator), f.choose(zero, f.constant(0n), one)];
  });
  formula("encodeWith", 3, (f, [to, a, [inverse]]) => encoded(f, to, curve.encodeWith(f, point(a), stored(inverse))));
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
  const define: Define = (arity, write, name) => {
    const body = (locals: Locals): Code => {
      const writer = new LimbWriter(target, locals);
      write(writer, locals);
      return writer.body;
    };
    return module.define(arity, body, name);
  };
  defineFormulas(define, curve, count);
  defineMoves(define, curve, count);
  return { bytes: module.assemble(pages), constants };
}
