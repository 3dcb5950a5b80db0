import type { Group, Job } from "../groups/group.js";
import { bitLength } from "../integers.js";
import type { Batch } from "../pool/slices.js";
import type { ExpOptions } from "./engine.js";

const SECRECIES = ["exponent", "base", "both", "none"];

/** Checks a call's options and exponents. Errors name a job's position, never its values. */
export function checkCall<E>(
  group: Group<E>,
  products: readonly (readonly Job<E>[])[],
  options: ExpOptions<E>,
): Omit<Batch, "domain" | "jobs"> {
  const orderBits = bitLength(group.q);
  const { secret = "exponent", bits = orderBits } = options;
  if (!SECRECIES.includes(secret)) throw new RangeError(`"secret" must be one of ${SECRECIES.join(", ")}.`);
  if (!Number.isInteger(bits) || bits < 1) throw new RangeError(`"bits" must be a whole number above zero.`);
  const [limit, bound] = bits < orderBits ? [1n << BigInt(bits), `2^${bits}`] : [group.q, "q"];
  let index = 0;
  for (const jobs of products) {
    for (const { exponent } of jobs) {
      if (typeof exponent !== "bigint") throw new TypeError(`The exponent of job ${index} must be a bigint.`);
      if (exponent < 0n || exponent >= limit) {
        throw new RangeError(`The exponent of job ${index} must be at least 0 and below ${bound}.`);
      }
      index++;
    }
  }
  return {
    bits: Math.min(bits, orderBits),
    secretBases: secret === "base" || secret === "both",
    secretExponents: secret === "exponent" || secret === "both",
  };
}

/** Checks a call in a modular group, and puts it in the pool's form. */
export function toBatch<E>(group: Group<E>, jobs: readonly Job<E>[], options: ExpOptions<E>): Batch {
  const { name, p } = group;
  return {
    ...checkCall(group, [jobs], options),
    domain: p,
    jobs: jobs.map(({ base, exponent }) => {
      if (typeof base !== "bigint") throw new TypeError(`An element of ${name} must be a bigint.`);
      if (base <= 0n || base >= p) throw new RangeError(`An element of ${name} must lie between 1 and p - 1.`);
      return { base, exponent };
    }),
  };
}
