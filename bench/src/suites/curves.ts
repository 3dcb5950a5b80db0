/**
 * Secret scalars on the curves: the kernel against libsodium.js, against its own fallback, and against the library that
 * UCL's paper compares itself with. libsodium takes and gives only encoded points, so our time includes that work too.
 */
import { bytesToHex, hexToBytes } from "@noble/hashes/utils.js";
import { groups, toBytes, type KernelChoice } from "@ostrakon/crypto-lib";
import { createEngine } from "@ostrakon/crypto-lib/engine";
import { en as words } from "@ostrakon/locales/bench";
import { TABLE_SIZES, tableTrial } from "./curve-tables.js";
import { drawWorkload, type Bases, type CurveName } from "./curve-workload.js";
import { demandCorrect, listIn, numberIn, timed, type Case, type Settings, type Trial } from "./suite.js";

/** ecc-jsbn has no table, so its time does not depend on the batch, and the first few stand for all. */
const ECC_JSBN_SAMPLE = 5;
const WARM_UP_JOBS = 100;

type Contender = (bases: Bases, batch: number) => Promise<Trial>;

const onEngine =
  (curve: CurveName, kernel: KernelChoice): Contender =>
  async (bases, batch) => {
    const group = groups[curve];
    // The peers compute on the caller's thread too.
    const engine = await createEngine({ kernel, threads: 0 });
    return {
      async sample(seed, warmUp) {
        const workload = drawWorkload(curve, bases, warmUp ? WARM_UP_JOBS : batch, seed);
        const { scalars, points } = workload;
        const { result, ms } = await timed(async () => {
          const decoded = bases === "known" ? [group.g] : points.flatMap((hex) => group.decodeUnchecked(hex) ?? []);
          const jobs = scalars.map((exponent, i) => ({ base: decoded[i % decoded.length], exponent }));
          return (await engine.exp(group, jobs)).map((point) => group.encode(point));
        });
        demandCorrect(workload.isRight(result));
        return { ms: { "": ms / scalars.length }, note: curve === "p28224" ? "bigint" : engine.kernel };
      },
      close: () => engine.close(),
    };
  };

const libsodium: Contender = async (bases, batch) => {
  const { default: sodium } = await import("libsodium-wrappers-sumo");
  await sodium.ready;
  return {
    async sample(seed, warmUp) {
      const workload = drawWorkload("ristretto255", bases, warmUp ? WARM_UP_JOBS : batch, seed);
      const scalars = workload.scalars.map((scalar) => toBytes(scalar, 32).reverse());
      const points = workload.points.map((hex) => hexToBytes(hex));
      const { result, ms } = await timed(() =>
        scalars.map((scalar, i) =>
          bases === "known"
            ? sodium.crypto_scalarmult_ristretto255_base(scalar)
            : sodium.crypto_scalarmult_ristretto255(scalar, points[i % points.length]),
        ),
      );
      demandCorrect(workload.isRight(result.map((bytes) => bytesToHex(bytes))));
      return { ms: { "": ms / scalars.length }, note: `libsodium ${sodium.SODIUM_VERSION_STRING}` };
    },
  };
};

const eccJsbn: Contender = async (bases) => {
  const { p256 } = await import("@noble/curves/nist.js");
  const parameters = (await import("ecc-jsbn/lib/sec.js")).default.secp256r1();
  const BigInteger = parameters.getN().constructor;
  return {
    async sample(seed) {
      const workload = drawWorkload("p256", bases, ECC_JSBN_SAMPLE, seed);
      const curve = parameters.getCurve();
      // It reads only points that have both coordinates.
      const points = workload.points.map((hex) => p256.Point.fromHex(hex).toHex(false));
      const { result, ms } = await timed(() =>
        workload.scalars.map((scalar, i) => {
          const base = bases === "known" ? parameters.getG() : curve.decodePointHex(points[i % points.length]);
          return curve.encodePointHex(base.multiply(new BigInteger(scalar.toString(16), 16)));
        }),
      );
      demandCorrect(workload.isRight(result));
      return { ms: { "": ms / result.length } };
    },
  };
};

const CONTENDERS: Readonly<Partial<Record<string, Contender>>> = {
  ristretto255: onEngine("ristretto255", "auto"),
  libsodium,
  "ristretto255-noble": onEngine("ristretto255", "bigint"),
  p256: onEngine("p256", "auto"),
  "p256-noble": onEngine("p256", "bigint"),
  p28224: onEngine("p28224", "auto"),
  "ecc-jsbn": eccJsbn,
};

const isBases = (name: string): name is Bases => Object.hasOwn(words.curves.kindsOfBase, name);

export function cases(settings: Settings): Case[] {
  const batch = numberIn(settings.batch, words.curves.batch, 10_000);
  const multiplications = listIn(settings.base).flatMap((bases) =>
    listIn(settings.contenders).map((name) => {
      const contender = CONTENDERS[name];
      if (!contender) throw new RangeError(words.problems.noBenchmark({ name }));
      if (!isBases(bases)) throw new RangeError(words.problems.noBenchmark({ name: bases }));
      return { contender: name, work: words.curves.kindsOfBase[bases], open: () => contender(bases, batch) };
    }),
  );
  const tables = TABLE_SIZES.flatMap((size) =>
    listIn(settings.tables).map((way) => ({
      contender: way,
      work: `A p256 table of ${Math.round(size.bytes / 1000)} kB`,
      open: () => Promise.resolve(tableTrial(size, way === "shipped")),
    })),
  );
  return [...multiplications, ...tables].filter(({ work }) => !settings.only || work.includes(settings.only));
}
