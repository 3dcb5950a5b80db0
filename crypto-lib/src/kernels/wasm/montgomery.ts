/**
 * Montgomery multiplication on both lanes at once: a = a * b / R modulo N, where R = 2^(limbs * bits) > 4N. With that
 * margin, results are small enough to be operands, and nothing is ever subtracted.
 *
 * N is a multiple of the real modulus whose low limbs are all ones. So the quotient digit of a reduction step is just
 * the column's low limb, and adding q * N means adding q * (N + 1), whose low limbs are zero, and dropping that limb.
 */
import { range } from "../../lists.js";
import { count, f64x2, fixed, i32, v128, type Call, type Code, type Locals, type ModuleBuilder } from "./assembler.js";
import { BlockWriter } from "./block.js";
import { VECTOR_BYTES, type Layout, type Shape } from "./layout.js";

/** Runs of rows that together cover all limbs, in blocks of two neighbouring heights. */
function rowRuns({ format, limbs }: Shape): { first: number; blocks: number; rows: number }[] {
  const blocks = Math.ceil(limbs / format.block.rows);
  const rows = Math.floor(limbs / blocks);
  const taller = limbs % blocks;
  const runs = [
    { first: 0, blocks: taller, rows: rows + 1 },
    { first: taller * (rows + 1), blocks: blocks - taller, rows },
  ];
  return runs.filter((run) => run.blocks > 0);
}

/** What each column starts from, for a multiplication or a squaring together with its reduction. */
export function columnStarts({ format, limbs, zeroLimbs }: Shape, squaring: boolean): bigint[] {
  const products = new Array<number>(2 * limbs).fill(0);
  for (let i = 0; i < limbs; i++) {
    for (let j = squaring ? i : 0; j < limbs; j++) products[i + j]++;
    for (let j = zeroLimbs; j < limbs; j++) products[i + j]++;
  }
  return products.map((here, column) => format.columnStart(column, here, column === 0 ? 0 : products[column - 1]));
}

export function defineMontgomery(module: ModuleBuilder, shape: Shape, at: Layout): { multiply: Call; square: Call } {
  const { format, limbs, zeroLimbs } = shape;
  const bytes = (vectors: number): Code => i32.constant(vectors * VECTOR_BYTES);

  function tools(locals: Locals) {
    const limb = format.instructions(locals, (index) => v128.load(fixed(at.constants + index * VECTOR_BYTES)));
    const pointer = locals.i32();
    return {
      limb,
      pointer,
      writer: new BlockWriter(locals, format, limb),
      /** Sets the columns, two at a time. */
      start: (starts: number): Code => {
        const copy = (offset: number): Code =>
          v128.store([pointer.get, at.columns + offset], v128.load([pointer.get, starts + offset]));
        return count(pointer, bytes(0), bytes(2 * limbs), 2 * VECTOR_BYTES, [copy(0), copy(VECTOR_BYTES)]);
      },
      eachBlock: (write: (rows: number) => Code): Code =>
        rowRuns(shape).map(({ first, blocks, rows }) =>
          count(pointer, bytes(first), bytes(first + blocks * rows), rows * VECTOR_BYTES, write(rows)),
        ),
    };
  }

  const reduce = module.define(0, (locals) => {
    const { limb, pointer, writer, eachBlock } = tools(locals);
    const [column, result] = [locals.v128(), locals.v128()];
    const { start, step } = limb.normalise(column, result);
    const reduction = { operandAt: at.modulus, operandLimbs: limbs, firstLimb: () => zeroLimbs, reducing: true };
    return [
      limb.prologue,
      eachBlock((rows) => writer.write({ ...reduction, rows, pointer: pointer.get, columnsAt: at.columns })),
      start,
      count(pointer, bytes(0), bytes(limbs), VECTOR_BYTES, [
        column.set(v128.load([pointer.get, at.columns + limbs * VECTOR_BYTES])),
        step,
        v128.store([pointer.get, at.a], result.get),
      ]),
    ];
  });

  const multiply = module.define(0, (locals) => {
    const { limb, pointer, writer, start, eachBlock } = tools(locals);
    const product = { columnsAt: at.columns, operandAt: at.b, operandLimbs: limbs, firstLimb: () => 0 };
    return [
      limb.prologue,
      start(at.productStarts),
      eachBlock((rows) => [
        range(rows).map((row) => writer.multipliers[row].set(v128.load([pointer.get, at.a + row * VECTOR_BYTES]))),
        writer.write({ ...product, rows, pointer: pointer.get }),
      ]),
      reduce(),
    ];
  });

  // Row i takes limb i once and each higher limb twice, so every block has its own length and its own code.
  const square = module.define(0, (locals) => {
    const { limb, writer, start } = tools(locals);
    const block = (first: number, rows: number): Code => [
      writer.multipliers
        .slice(0, rows)
        .map((multiplier, row) => [
          multiplier.set(v128.load(fixed(at.a + (first + row) * VECTOR_BYTES))),
          multiplier.set(f64x2.add(multiplier.get, multiplier.get)),
        ]),
      writer.write({
        rows,
        pointer: i32.constant(0),
        columnsAt: at.columns + 2 * first * VECTOR_BYTES,
        operandAt: at.a + first * VECTOR_BYTES,
        operandLimbs: limbs - first,
        firstLimb: (row) => row,
        diagonal: true,
      }),
    ];
    return [
      limb.prologue,
      start(at.squareStarts),
      rowRuns(shape).map(({ first, blocks, rows }) => range(blocks).map((i) => block(first + i * rows, rows))),
      reduce(),
    ];
  });

  return { multiply, square };
}
