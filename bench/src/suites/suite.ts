import type { OutsourceReport } from "@ostrakon/crypto-lib";
import { en as words } from "@ostrakon/locales/bench";
import { createRandom, FortunaGenerator, type Random } from "@ostrakon/prng";

export type SuiteName = "exponentiation" | "primitives" | "ballot" | "return-codes" | "curves" | "transfer";

/** A form's values, by field. A field that takes several has them separated by commas. */
export type Settings = Readonly<Record<string, string>>;

export interface Sample {
  /** Milliseconds, by what was measured. A trial that measures one thing calls it "". */
  readonly ms: Readonly<Record<string, number>>;
  /** Anything else worth showing. */
  readonly note?: string;
  /** Of the results, for comparing them with another program's. */
  readonly digest?: string;
}

export interface Trial {
  /** Does the work once on inputs drawn from `seed`, and throws if any result is wrong. A warm-up may do less. */
  sample(seed: string, warmUp: boolean): Promise<Sample>;
  close?(): Promise<unknown>;
}

/** One contender on one piece of work. */
export interface Case {
  readonly contender: string;
  /** A size, or the name of an operation. */
  readonly work: number | string;
  open(): Promise<Trial>;
}

export function seeded(seed: string): Random {
  const generator = new FortunaGenerator();
  generator.reseed(new TextEncoder().encode(seed));
  return createRandom(generator);
}

export async function timed<T>(work: () => T | Promise<T>): Promise<{ result: T; ms: number }> {
  const began = performance.now();
  const result = await work();
  return { result, ms: performance.now() - began };
}

export function demandCorrect(correct: boolean): void {
  if (!correct) throw new Error(words.problems.wrongResult);
}

/** The engine's fallback would pass a local time off as the servers'. */
export function demandServed({ faults, reason }: OutsourceReport): void {
  if (faults.length > 0) throw new Error(`${faults[0].server ?? words.problems.someServer}: ${faults[0].message}`);
  if (reason === "too-few-servers") throw new Error(words.problems.tooFewServers);
  if (reason === "curve") throw new Error(words.problems.curve);
}

export const listIn = (text = ""): string[] => text.split(/[\s,;]+/).filter(Boolean);

export function numbersIn(text: string, field: string, max: number): number[] {
  const numbers = listIn(text).map((word) => (/^\d+$/.test(word) ? Number(word) : NaN));
  if (numbers.length > 0 && numbers.every((n) => n >= 1 && n <= max))
    return [...new Set(numbers)].sort((a, b) => a - b);
  throw new RangeError(words.problems.notNumbers({ field, max }));
}

/** For a field that takes one number. A second would be left out of the run, and yet be in its export. */
export function numberIn(text: string, field: string, max: number): number {
  const number = /^\s*\d+\s*$/.test(text) ? Number(text) : NaN;
  if (number >= 1 && number <= max) return number;
  throw new RangeError(words.problems.notOneNumber({ field, max }));
}

export const threadsIn = ({ threads }: Settings): number => numberIn(threads, words.fields.threads, 64);
