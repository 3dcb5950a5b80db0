import type { Domain } from "../kernels/task.js";
import { domainBits } from "./slices.js";

/** How much of the past each new measurement keeps. */
const DECAY = 0.6;

/** How fast one thread has lately been, for each size of modulus and each curve. */
export class Speedometer {
  readonly #totals = new Map<number | string, { cost: number; ms: number }>();

  record(domain: Domain, cost: number, ms: number): void {
    // With an even modulus the time follows the exponents, so short ones could pass for a fast machine.
    if (isEven(domain)) return;
    const past = this.#totals.get(keyOf(domain)) ?? { cost: 0, ms: 0 };
    // A browser's coarse clock can report no time at all.
    this.#totals.set(keyOf(domain), { cost: DECAY * past.cost + cost, ms: DECAY * past.ms + Math.max(ms, 0.1) });
  }

  /** Multiplications per millisecond; 0 before the first measurement. */
  speed(domain: Domain): number {
    const totals = isEven(domain) ? undefined : this.#totals.get(keyOf(domain));
    return totals ? totals.cost / totals.ms : 0;
  }
}

const isEven = (domain: Domain): boolean => typeof domain === "bigint" && (domain & 1n) === 0n;

const keyOf = (domain: Domain): number | string =>
  typeof domain === "bigint" ? Math.ceil(domainBits(domain) / 256) : domain;
