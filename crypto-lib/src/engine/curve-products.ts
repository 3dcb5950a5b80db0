/** Cuts products on a curve into tasks, and makes points of the results. */
import { importGeneratedCurves } from "../groups/generated-curves.js";
import type { CurveName, Group, Job } from "../groups/group.js";
import { Point, pointFromLimbs } from "../groups/point.js";
import { limbsAt } from "../kernels/curves/limbs.js";
import type { CurveResults, CurveTask } from "../kernels/task.js";
import { chunks } from "../lists.js";
import type { Piece, Pool } from "../pool/pool.js";
import { checkCall } from "./batch.js";
import type { ExpOptions } from "./engine.js";
import { membershipTest } from "./membership.js";

type Terms = readonly Job<Point>[];

/** A product, or a part of a long one. */
interface Part {
  readonly position: number;
  readonly terms: Terms;
  readonly whole: boolean;
  readonly cost: number;
}

type CurvePiece = Piece & { readonly task: CurveTask; readonly own: Part[] };

/** Costs are in powers from a table, which is what a base with this many uses will have. */
const USES_FOR_TABLE = 32;
const COST_WITHOUT_TABLE = 6;
/** Keeps a ballot's equations in one task, where they share their doublings and one inversion. */
const MIN_BUDGET = 300;
const MAX_PRODUCTS = 1024;
const MAX_WHOLE_TERMS = 64;
/** Buckets get cheaper for each term as a part grows. The method for secrets does not. */
const MAX_PART_TERMS = { secret: 512, public: 4096 };

/** For each list of jobs, the product of its powers. */
export async function curveProducts<E>(
  pool: Pool,
  group: Group<E> & { readonly name: CurveName },
  products: readonly (readonly Job<E>[])[],
  options: ExpOptions<E>,
): Promise<E[]> {
  const curve = group.name;
  membershipTest(group, options.untrusted ?? []);
  const { bits, secretBases, secretExponents } = checkCall(group, products, options);
  const secret = secretBases || secretExponents;
  // Slices are cut later, and the caller may have changed its jobs by then.
  const lists = (products as readonly Terms[]).map((terms) => terms.map(({ base, exponent }) => ({ base, exponent })));
  const counts = new Map<Point, number>();
  let jobs = 0;
  for (const terms of lists) {
    for (const { base } of terms) {
      Point.demandOn(curve, base);
      if (!secretBases) counts.set(base, (counts.get(base) ?? 0) + 1);
    }
    jobs += terms.length;
  }
  const usesOf = (base: Point): number => (secretBases ? 1 : Math.ceil((counts.get(base) ?? 1) / pool.width));

  const parts: Part[] = [];
  lists.forEach((terms, position) => {
    if (terms.length > MAX_WHOLE_TERMS) {
      const count = Math.max(pool.width, Math.ceil(terms.length / MAX_PART_TERMS[secret ? "secret" : "public"]));
      for (const some of chunks(terms, Math.ceil(terms.length / count))) {
        parts.push({ position, terms: some, whole: false, cost: some.length * (secret ? 2 : 1) });
      }
    } else if (terms.length > 0) {
      const cost = terms.reduce((sum, { base }) => sum + (usesOf(base) < USES_FOR_TABLE ? COST_WITHOUT_TABLE : 1), 0);
      parts.push({ position, terms, whole: true, cost });
    }
  });

  let head = 0;
  const slicer = {
    remainingCost: parts.reduce((sum, { cost }) => sum + cost, 0),
    next(budget: number): CurvePiece | undefined {
      if (head === parts.length) return undefined;
      const own = [parts[head++]];
      const { whole } = own[0];
      let { cost } = own[0];
      const wantsMore = (): boolean => cost < Math.max(budget, MIN_BUDGET) && own.length < MAX_PRODUCTS;
      for (; whole && parts.at(head)?.whole && wantsMore(); cost += parts[head++].cost) own.push(parts[head]);
      slicer.remainingCost -= cost;
      const task = { curve, bits, secret, secretBases, encode: whole, ...flatten(curve, own, secretBases, usesOf) };
      return { task, cost, jobs: task.baseOf.length, own };
    },
  };

  const results = lists.map(() => group.identity);
  const size = Point.demandOn(curve, group.g).length;
  const digits = 2 * group.elementBytes;
  function accept({ own, task }: CurvePiece, { limbs, hex }: CurveResults): void {
    if (secret) task.scalars.fill(0n);
    own.forEach(({ position, whole }, i) => {
      const encoding = whole ? hex.slice(i * digits, (i + 1) * digits) : undefined;
      const point = pointFromLimbs(curve, limbsAt(limbs, i * size, size), encoding) as E;
      results[position] = whole ? point : group.mul(results[position], point);
    });
  }
  await Promise.all([pool.run({ domain: curve, jobs, slicer, accept }, options), importGeneratedCurves()]);
  return results;
}

/** The parts as typed arrays, which cross to a worker quickly. */
function flatten(
  curve: CurveName,
  parts: readonly Part[],
  secretBases: boolean,
  usesOf: (base: Point) => number,
): Pick<CurveTask, "bases" | "uses" | "baseOf" | "scalars" | "lengths"> {
  const lengths = parts.map(({ terms }) => terms.length);
  const baseOf = new Uint32Array(lengths.reduce((a, b) => a + b));
  const scalars = new BigUint64Array(4 * baseOf.length);
  const numbers = new Map<Point, number>();
  const points: Point[] = [];
  let term = 0;
  for (const { terms } of parts) {
    for (const { base, exponent } of terms) {
      baseOf[term] = (secretBases ? undefined : numbers.get(base)) ?? points.push(base) - 1;
      if (!secretBases) numbers.set(base, baseOf[term]);
      for (let word = 0, rest = exponent; word < 4; word++, rest >>= 64n) scalars[4 * term + word] = rest;
      term++;
    }
  }
  const size = Point.demandOn(curve, points[0]).length;
  const bases = new Float64Array(size * points.length);
  points.forEach((point, i) => {
    bases.set(Point.demandOn(curve, point), i * size);
  });
  return { bases, uses: new Uint32Array(points.map(usesOf)), baseOf, scalars, lengths: new Uint32Array(lengths) };
}
