/** From p-values to verdicts. The two thresholds are Dieharder's own. */

const WEAK = 0.005;
const FAILED = 1e-6;
/** One sound p-value in 100 is weak, so three in a row are as rare as an outright failure. */
const ROUNDS = 3;

const isWeak = (p) => p < WEAK || p > 1 - WEAK;

/**
 * Judges one test. `run(samples)` runs it on new data, and resolves to `{ pValues, samples }`. A weak p-value is
 * measured again with twice the p-samples, which sharpens a real flaw and does nothing for a fluke.
 */
export async function judge(run, samples) {
  let result = await run(samples);
  let open = [...result.pValues.keys()];
  const statistics = open.length;
  for (let round = 1; ; round++) {
    const { pValues } = result;
    // With few p-samples Dieharder's p-values lean towards 1 for any generator, so a high one is never more than weak.
    const failed = pValues.some((p) => p < FAILED);
    open = open.filter((i) => isWeak(pValues[i]));
    if (failed || open.length === 0 || round === ROUNDS) {
      return { passed: !failed && open.length === 0, statistics, reruns: round - 1 };
    }
    // A lone p-sample is reported as it is. Two would be combined, and even two values of 1 combine to a passing 0.22.
    result = await run(result.samples === 1 ? 1 : 2 * result.samples);
  }
}

/** What is wrong with a whole run, as sentences. Each of `columns` is `{ name, good, failures }`. */
export const problemsIn = (columns) =>
  columns.flatMap(({ name, good, failures }) => {
    if (good) return failures.length > 0 ? [`${name} failed: ${failures.join(", ")}.`] : [];
    return failures.length === 0 ? [`${name} is known to be bad and failed nothing, so this run shows nothing.`] : [];
  });
