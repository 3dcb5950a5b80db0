import type { Group, Job } from "../groups/group.js";
import { bitLength } from "../integers.js";
import type { Batch } from "../pool/slices.js";
import type { ExpOptions } from "./engine.js";

const SECRECIES = ["exponent", "base", "both", "none"];

/** Checks a call's arguments and puts them in the pool's form. Errors name a job's position, never its values. */
export function toBatch<E>(group: Group<E>, jobs: readonly Job<E>[], options: ExpOptions<E>): Batch {
  const orderBits = bitLength(group.q);
  const { secret = "exponent", bits = orderBits } = options;
  if (!SECRECIES.includes(secret)) throw new RangeError(`"secret" must be one of ${SECRECIES.join(", ")}.`);
  if (!Number.isInteger(bits) || bits < 1) throw new RangeError(`"bits" must be a whole number above zero.`);
  const [limit, bound] = bits < orderBits ? [1n << BigInt(bits), `2^${bits}`] : [group.q, "q"];
  return {
    domain: group.kind === "curve" ? group.name : group.p,
    bits: Math.min(bits, orderBits),
    secretBases: secret === "base" || secret === "both",
    secretExponents: secret === "exponent" || secret === "both",
    jobs: jobs.map(({ base, exponent }, index) => {
      if (typeof exponent !== "bigint") throw new TypeError(`The exponent of job ${index} must be a bigint.`);
      if (exponent < 0n || exponent >= limit) {
        throw new RangeError(`The exponent of job ${index} must be at least 0 and below ${bound}.`);
      }
      return { base: group.pack(base), exponent };
    }),
  };
}
