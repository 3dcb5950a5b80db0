import type { Group, Job } from "../groups/group.js";
import { Point } from "../groups/point.js";
import { bitLength } from "../integers.js";
import { jacobiVartime } from "../jacobi.js";
import { NotAMemberError } from "./engine.js";

/** Powers to compute, and a judge of their results that throws `NotAMemberError`. */
export interface MembershipTest {
  readonly jobs: readonly Job<bigint>[];
  readonly bits: number;
  judge(powers: readonly bigint[]): void;
}

const NOTHING_TO_COMPUTE: MembershipTest = { jobs: [], bits: 1, judge: () => undefined };

function demandAll<E>(values: readonly E[], isMember: (value: E, index: number) => boolean): void {
  const stranger = values.findIndex((value, index) => !isMember(value, index));
  if (stranger >= 0) throw new NotAMemberError(stranger);
}

/** The cheapest sound test of x^q = 1 for a group. What needs no powers is decided at once. */
export function membershipTest<E>(group: Group<E>, elements: readonly E[]): MembershipTest {
  if (group.kind === "curve") demandAll(elements, (point) => Point.isOn(group.name, point));
  if (group.kind === "curve" || elements.length === 0) return NOTHING_TO_COMPUTE;
  const { p, q } = group;
  const values = elements as readonly bigint[];
  // Zero satisfies the last equation below, and those of the range proof.
  demandAll(values, (x) => x > 0n && x < p);
  if (group.cofactor === "none") {
    demandAll(values, (x) => jacobiVartime(x, p) === 1);
    return NOTHING_TO_COMPUTE;
  }

  // For q just below a power of two, x^(2^k) = x^(2^k - q) says the same with hardly any multiplications.
  const top = 1n << BigInt(bitLength(q));
  const [left, right] = top - q < 1n << 32n ? [top, top - q] : [q, 0n];
  return {
    jobs: values.flatMap((base) => [left, right].map((exponent) => ({ base, exponent }))),
    bits: bitLength(left),
    judge(powers) {
      demandAll(values, (_, index) => powers[2 * index] === powers[2 * index + 1]);
    },
  };
}
