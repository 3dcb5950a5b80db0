/** The kinds of value in a record's files. An element is in range once read, but not yet known to be a member. */
import * as z from "zod/mini";
import { detailOf, inspect } from "@ostrakon/protocol/encoding";
import { quote, type Place } from "./fault.js";
import { p, q } from "./group.js";
import { MAX_HEX_DIGITS, MAX_ID_LENGTH } from "./limits.js";

type Schema<T> = z.ZodMiniType<T>;

const OUT_OF_RANGE = { element: "Expected a number from 1 to p - 1", scalar: "Expected a number below q" };
const LONG_ID = `Expected an id of up to ${MAX_ID_LENGTH} characters`;

/** Half a surrogate pair has no UTF-8, so two different texts would get one hash. */
export const text = z.string().check(z.refine((value) => !/\p{Cs}/u.test(value), "Expected well-formed Unicode"));

/** A text that is kept as the key of a map. */
export const id = text.check(z.maxLength(MAX_ID_LENGTH, LONG_ID));

export const bigNumber: Schema<bigint> = z.pipe(
  z.custom<string>(
    (value) => typeof value === "string" && value.length <= MAX_HEX_DIGITS && /^[0-9a-fA-F]+$/.test(value),
    `Expected a text of up to ${MAX_HEX_DIGITS} hex digits`,
  ),
  z.transform((hex: string) => BigInt(`0x${hex}`)),
);

const inRange = (min: bigint, limit: bigint, message: string): Schema<bigint> =>
  z.pipe(
    bigNumber,
    z.custom<bigint>((value) => typeof value === "bigint" && value >= min && value < limit, message),
  );

export const element = inRange(1n, p, OUT_OF_RANGE.element);
export const scalar = inRange(0n, q, OUT_OF_RANGE.scalar);

export const ciphertext = z.object({ pad: element, data: element });
export type Ciphertext = z.infer<typeof ciphertext>;

export const sameCiphertext = (a: Ciphertext, b: Ciphertext): boolean => a.pad === b.pad && a.data === b.data;

/** Stops at the first flaw: zod's own lists report one for each item, and take seconds over it. */
function readEach<K extends PropertyKey, T>(
  item: Schema<T>,
  entries: Iterable<[K, unknown]>,
  { issues }: z.core.ParsePayload,
): [K, T][] {
  const read: [K, T][] = [];
  for (const [key, input] of entries) {
    const result = inspect(item, input);
    if ("flaws" in result) {
      const [flaw] = result.flaws;
      issues.push({ code: "custom", input, path: [key, ...flaw.path], message: detailOf(flaw) });
      break;
    }
    read.push([key, result.value]);
  }
  return read;
}

export const list = <T>(item: Schema<T>): Schema<T[]> =>
  z.pipe(
    z.custom<unknown[]>(Array.isArray, "Expected a list"),
    z.transform((items: unknown[], payload) => readEach(item, items.entries(), payload).map(([, value]) => value)),
  );

/** An object whose keys are ids. zod's own records drop the id `__proto__`. */
export const byId = <T>(item: Schema<T>): Schema<Map<string, T>> =>
  z.pipe(
    z.custom<object>(
      (value: unknown) => typeof value === "object" && value !== null && !Array.isArray(value),
      "Expected an object",
    ),
    z.transform((items: object, payload) => new Map(readEach(item, Object.entries(items), payload))),
  );

const nameOf = (key: PropertyKey): string => (/^[\w-]{1,40}$/.test(String(key)) ? String(key) : quote(String(key)));

export function read<T>(schema: Schema<T>, json: unknown, place: Place): T {
  const result = inspect(schema, json);
  if ("value" in result) return result.value;
  const [flaw] = result.flaws;
  const [path, message] = [flaw.path, detailOf(flaw)];
  const where = path.length > 0 ? `At ${path.map(nameOf).join(".")}: ` : "";
  const reason = Object.values(OUT_OF_RANGE).includes(message) ? "out-of-range" : "malformed";
  throw place.fault(message === LONG_ID ? "too-large" : reason, `${where}${message}.`);
}
