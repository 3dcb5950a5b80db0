import { createRandom, type Random } from "@ostrakon/prng";
import type { Engine } from "../engine/engine.js";
import { bitLength } from "../integers.js";
import { range } from "../lists.js";
import type { Cofactor, ModularGroup } from "./group.js";
import { unvalidatedGroup, type GroupParameters } from "./modular.js";

/** A composite passes a round with probability 1/4 at most, even if it was built to. */
const MILLER_RABIN_ROUNDS = 64;
const MIN_MODULUS_BITS = 2048;
const MAX_MODULUS_BITS = 8192;
const MIN_ORDER_BITS = 224;

/** Powers modulo any odd `n`, for exponents below it. */
function powersModulo(engine: Engine, n: bigint, bases: bigint[], exponent: bigint): Promise<bigint[]> {
  const ring = unvalidatedGroup("the candidate group", { p: n, q: n, g: 1n }, "other");
  const jobs = bases.map((base) => ({ base, exponent }));
  return engine.exp(ring, jobs, { secret: "none", outsource: "never" });
}

/** Miller-Rabin, for n above 3. */
async function isPrime(engine: Engine, random: Random, n: bigint): Promise<boolean> {
  if (n % 2n === 0n) return false;
  const twos = bitLength((n - 1n) & (1n - n)) - 1;
  const passes = (power: bigint): boolean => {
    if (power === 1n) return true;
    for (let i = 0, x = power; i < twos; i++, x = (x * x) % n) if (x === n - 1n) return true;
    return false;
  };
  // Two rounds first: they settle nearly every composite.
  for (const rounds of [2, MILLER_RABIN_ROUNDS - 2]) {
    const bases = range(rounds).map(() => 2n + random.below(n - 3n));
    if (!(await powersModulo(engine, n, bases, (n - 1n) >> BigInt(twos))).every(passes)) return false;
  }
  return true;
}

/**
 * A modular group from parameters of your own. Rejects with a `RangeError` that names the fault unless p and q are
 * primes of safe lengths and g has order q.
 */
export async function customGroup(
  engine: Engine,
  parameters: GroupParameters,
  random: Random = createRandom(),
): Promise<ModularGroup> {
  const { p, q, g } = parameters;
  const demand = (holds: boolean, rule: string): void => {
    if (!holds) throw new RangeError(`The group is unusable: ${rule}.`);
  };
  demand(
    [p, q, g].every((value) => typeof value === "bigint" && value > 1n),
    "p, q and g must be bigints above 1",
  );
  const bits = bitLength(p);
  demand(
    bits >= MIN_MODULUS_BITS && bits <= MAX_MODULUS_BITS,
    `p must have ${MIN_MODULUS_BITS} to ${MAX_MODULUS_BITS} bits`,
  );
  demand(bitLength(q) >= MIN_ORDER_BITS, `q must have at least ${MIN_ORDER_BITS} bits`);
  demand((p - 1n) % (2n * q) === 0n, "2q must divide p - 1");
  demand(g < p && (await powersModulo(engine, p, [g], q))[0] === 1n, "g must have order q");
  demand(await isPrime(engine, random, q), "q must be prime");
  demand(await isPrime(engine, random, p), "p must be prime");

  const rest = (p - 1n) / (2n * q);
  let cofactor: Cofactor = rest === 1n ? "none" : "other";
  if (rest > 2n ** 64n && rest !== q && (await isPrime(engine, random, rest))) cofactor = "large-prime";
  return unvalidatedGroup(`custom${bits}`, { p, q, g }, cofactor);
}
