/**
 * The few WebAssembly instructions that the kernels need, as functions from operands to bytes. Modules are assembled
 * at run time, for each size of modulus, and an assembler library would be many times the size of the booth.
 */

/** Bytes, nested as the expressions that made them. */
export type Code = number | readonly Code[];

const unsigned = (value: number): Code => (value < 0x80 ? value : [(value & 0x7f) | 0x80, unsigned(value >>> 7)]);

function signed(value: number): Code {
  const low = value & 0x7f;
  return value >= -64 && value < 64 ? low : [low | 0x80, signed(value >> 7)];
}

function flatten(code: readonly Code[], bytes: number[] = []): number[] {
  // Most of this runs before the engine has compiled it, where an iterator and a call for each byte take twice as long.
  for (let i = 0, { length } = code; i < length; i++) {
    const part = code[i];
    if (typeof part === "number") bytes.push(part);
    else flatten(part, bytes);
  }
  return bytes;
}

const scalar =
  (opcode: number) =>
  (...operands: Code[]): Code => [operands, opcode];
function vector(opcode: number): (...operands: Code[]) => Code {
  const bytes = flatten([0xfd, unsigned(opcode)]);
  return (...operands) => [operands, bytes];
}

export const i32 = {
  constant: (value: number): Code => [0x41, signed(value)],
  load: (pointer: Code, offset: number): Code => [pointer, 0x28, 2, unsigned(offset)],
  eq: scalar(0x46),
  below: scalar(0x49),
  add: scalar(0x6a),
};

/** An address is a pointer computed at run time plus a fixed offset. */
export type Address = readonly [pointer: Code, offset: number];

export const fixed = (offset: number): Address => [i32.constant(0), offset];

const lanesOf = (first: number, second: number): number[] =>
  [first, second].flatMap((lane) => Array.from({ length: 8 }, (_, byte) => 8 * lane + byte));

export const v128 = {
  zero: [0xfd, 12, new Array<number>(16).fill(0)] as Code,
  load: ([pointer, offset]: Address): Code => [pointer, 0xfd, 0, 4, unsigned(offset)],
  store: ([pointer, offset]: Address, value: Code): Code => [pointer, value, 0xfd, 11, 4, unsigned(offset)],
  /** The first 64-bit lane of each operand. */
  firstLanes: (a: Code, b: Code): Code => [a, b, 0xfd, 13, lanesOf(0, 2)],
  secondLanes: (a: Code, b: Code): Code => [a, b, 0xfd, 13, lanesOf(1, 3)],
  /** 64 bits from each address. */
  loadLanes: ([first, at]: Address, [second, to]: Address): Code => [
    [second, first, 0xfd, 93, 3, unsigned(at)],
    [0xfd, 87, 3, unsigned(to), 1],
  ],
  storeLane: ([to, offset]: Address, value: Code, lane: number): Code => [
    to,
    value,
    0xfd,
    91,
    3,
    unsigned(offset),
    lane,
  ],
  and: vector(78),
  andNot: vector(79),
  or: vector(80),
  xor: vector(81),
  /** The first operand's bits where the third has ones, and the second's elsewhere. */
  select: vector(82),
};
export const i32x4 = { splat: vector(17), eq: vector(55) };
export const i64x2 = { shiftRight: vector(205), add: vector(206) };
export const f64x2 = {
  eq: vector(71),
  below: vector(73),
  floor: vector(117),
  add: vector(240),
  sub: vector(241),
  mul: vector(242),
  relaxedMadd: vector(0x107),
};

/** Runs `body`, and again for as long as `condition` holds after it. */
const doWhile = (body: Code, condition: Code): Code => [0x03, 0x40, body, condition, 0x0d, 0, 0x0b];
export const ifElse = (condition: Code, yes: Code, no: Code): Code => [condition, 0x04, 0x40, yes, 0x05, no, 0x0b];

export interface Local {
  readonly get: Code;
  set(value: Code): Code;
}

/** Runs `body` with `counter` at `from`, `from + step` and so on while below `to`, and at least once. */
export const count = (counter: Local, from: Code, to: Code, step: number, body: Code): Code => [
  counter.set(from),
  doWhile([body, counter.set(i32.add(counter.get, i32.constant(step)))], i32.below(counter.get, to)),
];

const I32 = 0x7f;
const V128 = 0x7b;

/** A function's variables. Its parameters are all i32, and it returns nothing. */
export class Locals {
  readonly parameters: readonly Local[];
  readonly types: number[] = [];

  constructor(parameters: number) {
    this.parameters = Array.from({ length: parameters }, (_, index) => localAt(index));
  }

  i32(): Local {
    return this.#declare(I32);
  }

  v128(): Local {
    return this.#declare(V128);
  }

  #declare(type: number): Local {
    return localAt(this.parameters.length + this.types.push(type) - 1);
  }
}

function localAt(index: number): Local {
  return { get: [0x20, unsigned(index)], set: (value) => [value, 0x21, unsigned(index)] };
}

export type Call = (...args: Code[]) => Code;

const list = (items: readonly Code[]): Code[] => [unsigned(items.length), items];
const name = (text: string): Code => list([...new TextEncoder().encode(text)]);

function sized(code: readonly Code[]): Code {
  const bytes = flatten(code);
  return [unsigned(bytes.length), bytes];
}

/** A module that exports its memory as `memory`, and its last function as `run` unless others have names. */
export class ModuleBuilder {
  readonly #functions: { readonly locals: Locals; readonly body: Code }[] = [];
  readonly #names: Code[] = [];

  define(parameters: number, write: (locals: Locals) => Code, exportAs?: string): Call {
    const locals = new Locals(parameters);
    const index = this.#functions.push({ locals, body: write(locals) }) - 1;
    if (exportAs) this.#names.push([name(exportAs), 0, index]);
    return (...args) => [args, 0x10, unsigned(index)];
  }

  assemble(pages: number): Uint8Array<ArrayBuffer> {
    const functions = this.#functions;
    const section = (id: number, items: readonly Code[]): Code => [id, sized(list(items))];
    const types = functions.map(({ locals }) => [0x60, list(locals.parameters.map(() => I32)), 0]);
    const bodies = functions.map(({ locals, body }) => sized([list(locals.types.map((t) => [1, t])), body, 0x0b]));
    const typeIndices = functions.map((_, index) => index);
    const named = this.#names.length > 0 ? this.#names : [[name("run"), 0, functions.length - 1]];
    const exported = [[name("memory"), 2, 0], ...named];
    return Uint8Array.from(
      flatten([
        [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0],
        section(1, types),
        section(3, typeIndices),
        section(5, [[0, unsigned(pages)]]),
        section(7, exported),
        section(10, bodies),
      ]),
    );
  }
}
