/** Fixed-base multiplication on the curves, against the library that UCL's paper compares itself with. */
import { groups, range, type Group, type Point } from "@ostrakon/crypto-lib";
import { createEngine } from "@ostrakon/crypto-lib/engine";
import { en as words } from "@ostrakon/locales/bench";
import { TABLE_SIZES, tableTrial } from "./curve-tables.js";
import { demandCorrect, listIn, numberIn, seeded, timed, type Case, type Settings, type Trial } from "./suite.js";

const CURVES: Readonly<Partial<Record<string, Group<Point>>>> = {
  ristretto255: groups.ristretto255,
  p256: groups.p256,
  p28224: groups.p28224,
};
/** ecc-jsbn has no table, so its time does not depend on the batch, and the first few stand for all. */
const ECC_JSBN_SAMPLE = 5;
const WARM_UP_JOBS = 100;

/** A `fresh` base is each seed's own, so its table is built within the time. Otherwise the warm-up builds it. */
async function engineTrial(group: Group<Point>, batch: number, fresh: boolean): Promise<Trial> {
  const engine = await createEngine({ threads: 1 });
  return {
    async sample(seed, warmUp) {
      const random = seeded(seed);
      const base = fresh ? group.g.multiplyUnsafe(random.below(group.q)) : group.g;
      const jobs = range(warmUp ? WARM_UP_JOBS : batch).map(() => ({ base, exponent: random.below(group.q) }));
      const { result, ms } = await timed(() => engine.exp(group, jobs));
      // Each result has a weight of its own, so a wrong or misplaced one shows.
      const sum = result.reduce((sofar, point) => sofar.double().add(point), group.identity);
      const scalar = jobs.reduce((sofar, { exponent }) => (2n * sofar + exponent) % group.q, 0n);
      demandCorrect(sum.equals(base.multiplyUnsafe(scalar)));
      return { ms: { "": ms / jobs.length } };
    },
    close: () => engine.close(),
  };
}

async function eccJsbnTrial(): Promise<Trial> {
  const curve = (await import("ecc-jsbn/lib/sec.js")).default.secp256r1();
  const BigInteger = curve.getN().constructor;
  return {
    async sample(seed) {
      const random = seeded(seed);
      const scalars = range(ECC_JSBN_SAMPLE).map(() => random.below(groups.p256.q));
      const { result, ms } = await timed(() =>
        scalars.map((scalar) => {
          const point = curve.getG().multiply(new BigInteger(scalar.toString(16), 16));
          return BigInt(`0x${point.getX().toBigInteger().toString(16)}`);
        }),
      );
      demandCorrect(scalars.every((scalar, i) => groups.p256.g.multiplyUnsafe(scalar).toAffine().x === result[i]));
      return { ms: { "": ms / scalars.length } };
    },
  };
}

export function cases(settings: Settings): Case[] {
  const batch = numberIn(settings.batch, words.curves.batch, 10_000);
  const multiplications = listIn(settings.contenders).map((name) => {
    const group = CURVES[name];
    if (!group && name !== "ecc-jsbn") throw new RangeError(words.problems.noBenchmark({ name }));
    return {
      contender: name,
      work: "One multiplication",
      open: () => (group ? engineTrial(group, batch, settings.base !== "known") : eccJsbnTrial()),
    };
  });
  const tables = TABLE_SIZES.flatMap((size) =>
    listIn(settings.tables).map((way) => ({
      contender: way,
      work: `A p256 table of ${Math.round(size.bytes / 1000)} kB`,
      open: () => Promise.resolve(tableTrial(size, way === "shipped")),
    })),
  );
  return [...multiplications, ...tables].filter(({ work }) => !settings.only || work.includes(settings.only));
}
