import * as z from "zod/mini";
import { flawOfIssue, PARSE_OPTIONS, refusalOf, type Flaw } from "./flaws.js";

export const hex = (bytes: number): z.ZodMiniString<string> =>
  z.string().check(z.regex(new RegExp(`^[0-9a-f]{${2 * bytes}}$`), `Expected ${2 * bytes} lower-case hex digits`));

/** Hashes, and Ed25519 keys. */
export const hex32 = hex(32);

export const whole = (min: number, max = Number.MAX_SAFE_INTEGER): z.ZodMiniInt =>
  z.int().check(z.gte(min), z.lte(max));

export const listOf = <T extends z.ZodMiniType>(item: T, min: number, max = min): z.ZodMiniArray<T> =>
  z.array(item).check(z.minLength(min), z.maxLength(max));

/** A list of any length, refused with one flaw: zod would list one for each item, and take seconds over it. */
export const manyOf = <T>(item: z.ZodMiniType<T>, what: string, length?: number): z.ZodMiniType<T[]> =>
  z.custom<T[]>(
    (list) =>
      Array.isArray(list) &&
      list.length === (length ?? list.length) &&
      list.every((each) => z.safeParse(item, each).success),
    `Expected a list of ${what}`,
  );

/** Like `manyOf`, for a list of a known length. */
export const exactly = <T>(length: number, item: z.ZodMiniType<T>, what: string): z.ZodMiniType<T[]> =>
  manyOf(item, `${length} ${what}`, length);

/** UTC to the millisecond, as `toISOString` writes it. These sort as text. */
export const instant = z
  .string()
  .check(z.refine((text) => /^\d{4}-/.test(text) && new Date(text).toJSON() === text, "bad-instant"));

/** `value` in the schema's type, or all its flaws. */
export function inspect<T>(schema: z.ZodMiniType<T>, value: unknown): { value: T } | { flaws: Flaw[] } {
  const result = z.safeParse(schema, value, PARSE_OPTIONS);
  return result.success ? { value: result.data } : { flaws: result.error.issues.map(flawOfIssue) };
}

/** `value` in the schema's type, or a refusal that names `what` and the place. */
export function parse<T>(schema: z.ZodMiniType<T>, value: unknown, what: string): T {
  const result = inspect(schema, value);
  if ("flaws" in result) throw refusalOf(what, result.flaws[0]);
  return result.value;
}
