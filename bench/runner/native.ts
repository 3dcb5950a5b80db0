import { loadGmpAddon } from "@ostrakon/crypto-lib/gmp";
import { demandCorrect, timed, type Trial } from "../src/suites/suite.js";
import { digestOf, workloadOf, type Shape } from "../src/suites/workload.js";

/** A bare loop over `mpz_powm`, or over the routine beneath `mpz_powm_sec`, on this thread. */
export function nativeTrial(shape: Shape, secure = false): Trial {
  const gmp = loadGmpAddon();
  return {
    async sample(seed, warmUp) {
      const workload = workloadOf(warmUp ? { ...shape, count: 2 } : shape, seed);
      const { group, jobs, bits } = workload;
      const { result, ms } = await timed(() =>
        jobs.map(({ base, exponent }) =>
          secure ? gmp.powmSec(base, exponent, group.p, bits) : gmp.powm(base, exponent, group.p),
        ),
      );
      demandCorrect(workload.isCorrect(result));
      return { ms: { "": ms }, digest: digestOf(result) };
    },
  };
}
