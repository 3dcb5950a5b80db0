import { chunks, range } from "../../lists.js";
import { MULTIPLY, SQUARE } from "../program.js";
import { count, i32, i32x4, ifElse, ModuleBuilder, v128, type Call, type Code } from "./assembler.js";
import { PAGE_BYTES, STEP_WORDS, VECTOR_BYTES, type Layout, type Shape } from "./layout.js";
import { defineMontgomery } from "./montgomery.js";

/** With a mask and a loaded vector, this many fill x86's sixteen vector registers. */
const SCAN_REGISTERS = 11;

/** `gather(register, cell, cell)` puts two cells side by side in an operand's lanes, and `scatter` undoes it. */
function defineTransposes(module: ModuleBuilder, { cellBytes }: Layout): { gather: Call; scatter: Call } {
  const define = (toRegister: boolean): Call =>
    module.define(3, (locals) => {
      const [register, first, second] = locals.parameters;
      const [offset, x, y] = [locals.i32(), locals.v128(), locals.v128()];
      const limbPair = i32.add(register.get, i32.add(offset.get, offset.get));
      const inRegister = [0, VECTOR_BYTES].map((at) => [limbPair, at] as const);
      const inCells = [first, second].map((cell) => [i32.add(cell.get, offset.get), 0] as const);
      const [from, to] = toRegister ? [inCells, inRegister] : [inRegister, inCells];
      return count(offset, i32.constant(0), i32.constant(cellBytes), VECTOR_BYTES, [
        x.set(v128.load(from[0])),
        y.set(v128.load(from[1])),
        v128.store(to[0], v128.firstLanes(x.get, y.get)),
        v128.store(to[1], v128.secondLanes(x.get, y.get)),
      ]);
    });
  return { gather: define(true), scatter: define(false) };
}

/** `select(out, table, entries, digit)` reads every entry, and keeps the one whose mask is all ones. */
function defineSelect(module: ModuleBuilder, { masks, cellBytes }: Layout): Call {
  return module.define(4, (locals) => {
    const [out, table, entries, digit] = locals.parameters;
    const [index, entry, maskAt, mask] = [locals.i32(), locals.i32(), locals.i32(), locals.v128()];
    const kept = range(SCAN_REGISTERS).map(() => locals.v128());
    const eachEntry = (body: Code): Code => [
      entry.set(table.get),
      maskAt.set(i32.constant(0)),
      count(index, i32.constant(0), entries.get, 1, [
        body,
        entry.set(i32.add(entry.get, i32.constant(cellBytes))),
        maskAt.set(i32.add(maskAt.get, i32.constant(VECTOR_BYTES))),
      ]),
    ];
    const offsets = range(cellBytes / VECTOR_BYTES).map((vector) => vector * VECTOR_BYTES);
    const passes = Math.ceil(offsets.length / SCAN_REGISTERS);
    return [
      eachEntry(v128.store([maskAt.get, masks], i32x4.eq(i32x4.splat(index.get), i32x4.splat(digit.get)))),
      chunks(offsets, Math.ceil(offsets.length / passes)).map((pass) => [
        pass.map((_, i) => kept[i].set(v128.zero)),
        eachEntry([
          mask.set(v128.load([maskAt.get, masks])),
          pass.map((at, i) => kept[i].set(v128.or(kept[i].get, v128.and(v128.load([entry.get, at]), mask.get)))),
        ]),
        pass.map((at, i) => v128.store([out.get, at], kept[i].get)),
      ]),
    ];
  });
}

/**
 * The module for one shape. `run(end)` carries out the steps from `layout.steps` up to `end`. Operands are addresses:
 *
 *     MULTIPLY  out, a, b        and the same for the second lane
 *     SQUARE    out, a, times    and out, a for the second lane
 *     SELECT    out, table, entries, digit
 */
export function assembleModule(shape: Shape, at: Layout): Uint8Array<ArrayBuffer> {
  const module = new ModuleBuilder();
  const { multiply, square } = defineMontgomery(module, shape, at);
  const { gather, scatter } = defineTransposes(module, at);
  const select = defineSelect(module, at);
  module.define(1, (locals) => {
    const [end] = locals.parameters;
    const [step, done] = [locals.i32(), locals.i32()];
    const word = (index: number): Code => i32.load(step.get, 4 * index);
    const is = (operation: number): Code => i32.eq(word(0), i32.constant(operation));
    const load = gather(i32.constant(at.a), word(2), word(5));
    const store = scatter(i32.constant(at.a), word(1), word(4));
    const multiplying = [load, gather(i32.constant(at.b), word(3), word(6)), multiply(), store];
    const squaring = [load, count(done, i32.constant(0), word(3), 1, square()), store];
    const selecting = select(word(1), word(2), word(3), word(4));
    const body = ifElse(is(MULTIPLY), multiplying, ifElse(is(SQUARE), squaring, selecting));
    return count(step, i32.constant(at.steps), end.get, 4 * STEP_WORDS, body);
  });
  return module.assemble(Math.ceil(at.cells / PAGE_BYTES));
}
