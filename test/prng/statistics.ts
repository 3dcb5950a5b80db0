/** Quick tests of randomness. Each gives a score that is close to standard normal for random bytes. */

const ONES = Uint8Array.from({ length: 256 }, (_, byte) => byte.toString(2).replaceAll("0", "").length);

/** How far from half the number of ones is, among the bits of `length` bytes. */
function fairness(length, byteAt) {
  let ones = 0;
  for (let i = 0; i < length; i++) ones += ONES[byteAt(i)];
  return (2 * ones - 8 * length) / Math.sqrt(8 * length);
}

/** A one for each bit of a byte that differs from the next bit, from the lowest up. */
const flipsAt = (bytes, i) => (bytes[i] ^ ((bytes[i] >> 1) | (bytes[i + 1] << 7))) & 0xff;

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
  const scores = {
    monobit: fairness(bytes.length, (i) => bytes[i]),
    runs: fairness(bytes.length - 1, (i) => flipsAt(bytes, i)),
    bytes: evenness(256, bytes.length, (i) => bytes[i]),
    serial: correlation(bytes, 1),
    across: correlation(bytes, stride),
    triples: triples(bytes),
  };
  return Object.keys(scores).filter((name) => !(Math.abs(scores[name]) < LIMIT));
}
