import { curves } from "./curves.js";
import type { CurveName, Group, ModularGroup } from "./group.js";
import { ELECTIONGUARD_3072, ELECTIONGUARD_4096 } from "./electionguard.js";
import { unvalidatedGroup } from "./modular.js";
import type { Point } from "./point.js";

/** floor(2^bits * e), from the series of 1/n!, with 64 guard bits. */
function scaledE(bits: bigint): bigint {
  let sum = 0n;
  for (let term = 1n << (bits + 64n), n = 1n; term > 0n; term /= n++) sum += term;
  return sum >> 64n;
}

/** The safe primes of RFC 7919, appendix A, which defines each by its length and an offset from e. */
function ffdhe(bits: bigint, offset: bigint): ModularGroup {
  const p = 2n ** bits - 2n ** (bits - 64n) + (scaledE(bits - 130n) + offset) * 2n ** 64n - 1n;
  return unvalidatedGroup(`ffdhe${bits}`, { p, q: p >> 1n, g: 2n }, "none");
}

type ModularName = `ffdhe${2048 | 3072 | 4096 | 6144 | 8192}` | `electionguard${3072 | 4096}`;

/**
 * The standard groups: RFC 7919's `ffdhe2048` to `ffdhe8192`, `electionguard3072` and `electionguard4096`, and the
 * curves `ristretto255`, `p256` and `p28224`.
 */
export const groups: Readonly<Record<ModularName, ModularGroup> & Record<CurveName, Group<Point>>> = Object.freeze({
  ffdhe2048: ffdhe(2048n, 560316n),
  ffdhe3072: ffdhe(3072n, 2625351n),
  ffdhe4096: ffdhe(4096n, 5736041n),
  ffdhe6144: ffdhe(6144n, 15705020n),
  ffdhe8192: ffdhe(8192n, 10965728n),
  electionguard4096: unvalidatedGroup("electionguard4096", ELECTIONGUARD_4096, "large-prime"),
  electionguard3072: unvalidatedGroup("electionguard3072", ELECTIONGUARD_3072, "large-prime"),
  ...curves,
});

export type GroupName = keyof typeof groups;
