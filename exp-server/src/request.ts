/** The server's side of the wire format (docs/exp-server.md). */
import { bitLength, mod } from "@ostrakon/crypto-lib";
import { HttpError } from "@ostrakon/server-kit";
import { MAX_BASE_BITS, MAX_EXPONENT_BITS, MAX_MODULI, MAX_MODULUS_BITS } from "./limits.js";

export interface ModExp {
  /** The base, reduced by the modulus. */
  readonly base: bigint;
  readonly exponent: bigint;
  readonly modulus: Modulus;
}

/** Jobs with equal moduli share one of these. */
export interface Modulus {
  readonly value: bigint;
  readonly bits: number;
  /** The request's default base, reduced once for all the jobs that use it. */
  readonly defaultBase: bigint;
}

export interface ModExpRequest {
  readonly jobs: readonly ModExp[];
  /** The response's body, given each job's result. */
  answer(results: readonly bigint[]): object;
}

type Fields = Readonly<Record<string, unknown>>;

const OPERANDS = {
  b: { name: "base", bits: MAX_BASE_BITS },
  e: { name: "exponent", bits: MAX_EXPONENT_BITS },
  m: { name: "modulus", bits: MAX_MODULUS_BITS },
} as const;
type Operand = keyof typeof OPERANDS;

const malformed = (detail: string): HttpError => new HttpError(400, "malformed", detail);
const isObject = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Null counts as missing, which is how Java clients write a field that is not set. */
function readNumber(fields: Fields, key: Operand, path: string): bigint | undefined {
  const text = fields[key] ?? undefined;
  if (text === undefined) return undefined;
  const { name, bits } = OPERANDS[key];
  const isNegative = key === "b" && typeof text === "string" && text.startsWith("-");
  const hex = typeof text === "string" ? text.slice(Number(isNegative)) : "";
  // These patterns have no loop. In a long-running process, V8 can run out of stack on a loop over megabytes.
  if (hex === "" || /[^0-9a-f]/i.test(hex)) {
    throw malformed(`${path}${key} must be a string of hex digits${key === "b" ? "" : ", with no sign"}.`);
  }
  const digits = hex.slice(hex.search(/[^0]|$/));
  if (digits.length > bits / 4) {
    throw new HttpError(422, `${name}-too-large`, `${path}${key} is longer than ${bits} bits.`, { limit: bits });
  }
  const magnitude = BigInt(`0x0${digits}`);
  if (key === "m" && magnitude === 0n) throw malformed(`${path}m must not be zero.`);
  return isNegative ? -magnitude : magnitude;
}

/** Throws an `HttpError` that names the field at fault. */
export function parseRequest(body: unknown, maxBatch: number): ModExpRequest {
  if (!isObject(body)) throw malformed("The body must be a JSON object.");
  const { modexps: items } = body;
  const brief = body.brief ?? true;
  if (typeof brief !== "boolean") throw malformed("brief must be true or false.");
  if (!Array.isArray(items) || items.length === 0) throw malformed("modexps must be a list of at least one job.");
  if (items.length > maxBatch) {
    throw new HttpError(413, "batch-too-large", `A request may hold at most ${maxBatch} jobs.`, { limit: maxBatch });
  }

  const defaults = { b: readNumber(body, "b", ""), e: readNumber(body, "e", ""), m: readNumber(body, "m", "") };
  const moduli = new Map<string, Modulus>();
  let last: Modulus | undefined;
  const internModulus = (value: bigint): Modulus => {
    if (last?.value === value) return last;
    const key = value.toString(16);
    last = moduli.get(key) ?? { value, bits: bitLength(value), defaultBase: mod(defaults.b ?? 0n, value) };
    if (moduli.set(key, last).size > MAX_MODULI) {
      throw new HttpError(413, "too-many-moduli", `A request may hold at most ${MAX_MODULI} moduli.`, {
        limit: MAX_MODULI,
      });
    }
    return last;
  };

  const jobs = items.map((item: unknown, index): ModExp => {
    if (!isObject(item)) throw malformed(`modexps[${index}] must be an object.`);
    const operand = (key: Operand): bigint => {
      const value = readNumber(item, key, `modexps[${index}].`) ?? defaults[key];
      if (value === undefined) throw malformed(`modexps[${index}] has no ${key}, and the request has no default.`);
      return value;
    };
    const modulus = internModulus(operand("m"));
    const base = operand("b");
    return {
      base: base === defaults.b ? modulus.defaultBase : mod(base, modulus.value),
      exponent: operand("e"),
      modulus,
    };
  });

  return {
    jobs,
    answer(results) {
      const modexps = results.map((result, i) => ({ ...(brief ? {} : (items[i] as Fields)), r: result.toString(16) }));
      return brief ? { modexps } : { ...body, modexps };
    },
  };
}
