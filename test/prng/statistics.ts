/** Quick tests of randomness. Each gives a score that is close to standard normal for random bytes. */

const bitAt = (bytes, i) => (bytes[i >> 3] >> (i & 7)) & 1;

/** How far from half of `trials` the number is for which `happens`. */
function fairness(trials, happens) {
  let count = 0;
  for (let i = 0; i < trials; i++) count += happens(i);
  return (2 * count - trials) / Math.sqrt(trials);
}

/** Pearson's chi-square for equally likely cells, made normal by Wilson and Hilferty's cube root. */
function evenness(cells, trials, cellOf) {
  const counts = new Uint32Array(cells);
  for (let i = 0; i < trials; i++) counts[cellOf(i)]++;
  const expected = trials / cells;
  const chiSquare = counts.reduce((sum, count) => sum + (count - expected) ** 2 / expected, 0);
  const variance = 2 / (9 * (cells - 1));
  return (Math.cbrt(chiSquare / (cells - 1)) - 1 + variance) / Math.sqrt(variance);
}

function correlation(bytes, lag) {
  const [mean, variance, pairs] = [127.5, (256 ** 2 - 1) / 12, bytes.length - lag];
  let sum = 0;
  for (let i = 0; i < pairs; i++) sum += (bytes[i] - mean) * (bytes[i + lag] - mean);
  return sum / variance / Math.sqrt(pairs);
}

/** Three 16-bit values in a row as a point in a cube of 32³ cells, where a linear generator's planes show. */
function triples(bytes) {
  const top = (i) => bytes[2 * i + 1] >> 3;
  const cellOf = (i) => (top(3 * i) << 10) | (top(3 * i + 1) << 5) | top(3 * i + 2);
  return evenness(2 ** 15, Math.floor(bytes.length / 6), cellOf);
}

/** A sound generator lies this many standard deviations out less than once in a million times. */
const LIMIT = 5;

/** The names of the checks that `bytes` fail. `stride` is the distance to the same byte of the next instance. */
export function failedChecks(bytes, stride) {
  const bits = 8 * bytes.length;
  const scores = {
    monobit: fairness(bits, (i) => bitAt(bytes, i)),
    runs: fairness(bits - 1, (i) => bitAt(bytes, i) ^ bitAt(bytes, i + 1)),
    bytes: evenness(256, bytes.length, (i) => bytes[i]),
    serial: correlation(bytes, 1),
    across: correlation(bytes, stride),
    triples: triples(bytes),
  };
  return Object.keys(scores).filter((name) => !(Math.abs(scores[name]) < LIMIT));
}
