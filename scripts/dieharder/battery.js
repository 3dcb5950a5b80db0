/** Which of Dieharder's tests run, and with how many p-samples. */

const range = (first, last) => Array.from({ length: last - first + 1 }, (_, i) => first + i);

/**
 * `id` is Dieharder's -d, and `tuples` are the values of -n that its own -a runs. Tests with `samples` are those of
 * Table 2 of the Scytl paper, and make up the short run. There the costly ones get 25 p-samples and `fewTuples`.
 */
const TESTS = [
  { id: 0, name: "Birthdays", samples: 100 },
  { id: 1, name: "OPERM5" },
  { id: 2, name: "32x32 binary rank", samples: 25 },
  { id: 3, name: "6x8 binary rank", samples: 25 },
  { id: 4, name: "Bitstream", samples: 100 },
  { id: 5, name: "OPSO", samples: 25 },
  { id: 6, name: "OQSO", samples: 25 },
  { id: 7, name: "DNA", samples: 25 },
  { id: 8, name: "Count the 1s (stream)", samples: 100 },
  { id: 9, name: "Count the 1s (byte)", samples: 25 },
  { id: 10, name: "Parking lot", samples: 100 },
  { id: 11, name: "Minimum distance (2d circle)", samples: 100 },
  { id: 12, name: "Minimum distance (3d sphere)", samples: 100 },
  { id: 13, name: "Squeeze", samples: 25 },
  // Dieharder marks this one "Do Not Use". Counting it would fail good generators.
  { id: 14, name: "Sums", samples: 100, counted: false },
  { id: 15, name: "Runs", samples: 100 },
  { id: 16, name: "Craps", samples: 25 },
  { id: 17, name: "Marsaglia and Tsang GCD" },
  { id: 100, name: "STS monobit", samples: 100 },
  { id: 101, name: "STS runs", samples: 100 },
  { id: 102, name: "STS serial", samples: 100 },
  { id: 200, name: "RGB bit distribution", samples: 25, tuples: range(1, 12), fewTuples: [1, 2, 4, 8] },
  { id: 201, name: "RGB minimum distance", samples: 100, tuples: range(2, 5) },
  { id: 202, name: "RGB permutations", samples: 25, tuples: range(2, 5) },
  { id: 203, name: "RGB lagged sum", samples: 25, tuples: range(0, 32), fewTuples: [0, 1, 3] },
  { id: 204, name: "RGB Kolmogorov-Smirnov", samples: 1000 },
  { id: 205, name: "DAB byte distribution" },
  { id: 206, name: "DAB DCT" },
  { id: 207, name: "DAB fill tree" },
  { id: 208, name: "DAB fill tree 2" },
  { id: 209, name: "DAB monobit 2" },
];

/** The tests to run. Where `samples` or a tuple is undefined, Dieharder's default applies. */
export const battery = (full) =>
  TESTS.filter(({ samples }) => full || samples).map(({ id, name, samples, tuples, fewTuples, counted = true }) => ({
    id,
    name,
    counted,
    samples: full ? undefined : samples,
    tuples: (full ? tuples : (fewTuples ?? tuples)) ?? [undefined],
  }));
