/**
 * Montgomery multiplication on both lanes at once: a = a * b / R modulo N, where R = 2^(limbs * bits) > 4N. With that
 * margin, results are small enough to be operands, and nothing is ever subtracted.
 *
 * N is a multiple of the real modulus whose low limbs are all ones. So the quotient digit of a reduction step is just
 * the column's low limb, and adding q * N means adding q * (N + 1), whose low limbs are zero, and dropping that limb.
 */
import { chunks, range } from "../../lists.js";
import { count, f64x2, fixed, i32, v128, type Call, type Code, type Locals, type ModuleBuilder } from "./assembler.js";
import { BlockWriter, type Block } from "./block.js";
import { VECTOR_BYTES, type Layout, type Shape } from "./layout.js";

interface Rows {
  readonly first: number;
  readonly rows: number;
}

/** Blocks that together have a row for each limb. Only the last can be lower than the others. */
const blocksOf = ({ format: { block }, limbs }: Shape): Rows[] =>
  chunks(range(limbs), block.rows).map((rows) => ({ first: rows[0], rows: rows.length }));

/** What each column starts from, for a multiplication or a squaring together with its reduction. */
export function columnStarts(shape: Shape, squaring: boolean): bigint[] {
  const { format, limbs, zeroLimbs } = shape;
  const chains = new Array<number>(2 * limbs).fill(0);
  for (const { first, rows } of blocksOf(shape)) {
    for (const lowest of [squaring ? 2 * first : first, first + zeroLimbs]) {
      for (let column = lowest; column < first + limbs + rows - 1; column++) chains[column]++;
    }
  }
  return chains.map((here, column) => format.columnStart(column, here, column === 0 ? 0 : chains[column - 1]));
}

export function defineMontgomery(module: ModuleBuilder, shape: Shape, at: Layout): { multiply: Call; square: Call } {
  const { format, limbs, zeroLimbs } = shape;
  const bytes = (vectors: number): Code => i32.constant(vectors * VECTOR_BYTES);

  const blocks = blocksOf(shape);
  const full = blocks.filter(({ rows }) => rows === format.block.rows);
  const byHeight = [full, blocks.slice(full.length)];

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
      /** One loop, with `pointer` at each block's first row, for blocks of one height. */
      loop: (blocks: readonly Rows[], write: (rows: number) => Code): Code =>
        blocks
          .slice(0, 1)
          .map(({ first, rows }) =>
            count(pointer, bytes(first), bytes(first + blocks.length * rows), rows * VECTOR_BYTES, write(rows)),
          ),
    };
  }

  const reduce = module.define(0, (locals) => {
    const { limb, pointer, writer, loop } = tools(locals);
    const [column, result] = [locals.v128(), locals.v128()];
    const { start, step } = limb.normalise(column, result);
    const reduction = { operandAt: at.modulus, operandLimbs: limbs, firstLimb: () => zeroLimbs, reducing: true };
    return [
      limb.prologue,
      byHeight.map((run) =>
        loop(run, (rows) => writer.write({ ...reduction, rows, columnPointer: pointer.get, columnsAt: at.columns })),
      ),
      start,
      count(pointer, bytes(0), bytes(limbs), VECTOR_BYTES, [
        column.set(v128.load([pointer.get, at.columns + limbs * VECTOR_BYTES])),
        step,
        v128.store([pointer.get, at.a], result.get),
      ]),
    ];
  });

  const multiply = module.define(0, (locals) => {
    const { limb, pointer, writer, start, loop } = tools(locals);
    const product = { columnsAt: at.columns, operandAt: at.b, operandLimbs: limbs, firstLimb: () => 0 };
    return [
      limb.prologue,
      start(at.productStarts),
      byHeight.map((run) =>
        loop(run, (rows) => [
          range(rows).map((row) => writer.multipliers[row].set(v128.load([pointer.get, at.a + row * VECTOR_BYTES]))),
          writer.write({ ...product, rows, columnPointer: pointer.get }),
        ]),
      ),
      reduce(),
    ];
  });

  // Row i takes limb i once and each higher limb twice.
  const square = module.define(0, (locals) => {
    const { limb, pointer, writer, start, loop } = tools(locals);
    const triangle = ({ first, rows }: Rows): Block => ({
      rows,
      columnPointer: i32.constant(0),
      columnsAt: at.columns + 2 * first * VECTOR_BYTES,
      operandAt: at.a + first * VECTOR_BYTES,
      operandLimbs: limbs - first,
      firstLimb: (row) => row,
      diagonal: true,
    });
    const write = (block: Block): Code => [
      writer.multipliers
        .slice(0, block.rows)
        .map((multiplier, row) => [
          multiplier.set(v128.load([block.shortenedBy ?? i32.constant(0), block.operandAt + row * VECTOR_BYTES])),
          multiplier.set(f64x2.add(multiplier.get, multiplier.get)),
        ]),
      writer.write(block),
    ];
    // Code of its own for every block would not fit the processor's instruction cache.
    const long = full.filter((rows) => writer.turns(triangle(rows)) > 0);
    const shortened = { shortenedBy: pointer.get, columnPointer: i32.add(pointer.get, pointer.get) };
    return [
      limb.prologue,
      start(at.squareStarts),
      loop(long, () => write({ ...triangle(long[0]), ...shortened })),
      blocks.slice(long.length).map((rows) => write(triangle(rows))),
      reduce(),
    ];
  });

  return { multiply, square };
}
