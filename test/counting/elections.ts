/** Small random elections, which are full of ties, and a short way to write others down. */
import fc from "fast-check";

export const upTo = (length) => Array.from({ length }, (_, index) => index);

/** `ballotsOf({ "A B=C": 3 })`: three ballots with A first, and then B and C equal. */
export const ballotsOf = (weights) =>
  Object.entries(weights).map(([text, weight]) => ({
    weight,
    ranks: text.split(" ").map((rank) => rank.split("=").map((letter) => letter.charCodeAt(0) - 65)),
  }));

export const lettersOf = (options) => String.fromCharCode(...options.map((option) => 65 + option));

export const permutations = (items) =>
  items.length < 2
    ? [items]
    : items.flatMap((first) => permutations(items.filter((item) => item !== first)).map((rest) => [first, ...rest]));

export const shuffled = (items) => fc.shuffledSubarray(items, { minLength: items.length });

function ranking(options, hasEqualRanks) {
  const isJoined = hasEqualRanks ? fc.nat(3).map((draw) => draw === 0) : fc.constant(false);
  return fc
    .tuple(fc.shuffledSubarray(upTo(options)), fc.array(isJoined, { minLength: options, maxLength: options }))
    .map(([order, joins]) => {
      const ranks = [];
      for (const option of order)
        if (joins[option] && ranks.length > 0) ranks.at(-1).push(option);
        else ranks.push([option]);
      return ranks;
    });
}

/** `isPlain` leaves out withdrawn options and `reopen`. */
export function elections(method, { most = 6, weight = 4, hasEqualRanks = false, isPlain = false } = {}) {
  return fc.noBias(
    fc.integer({ min: 2, max: most }).chain((options) => {
      const option = fc.nat(options - 1);
      const ballot = fc.record({ ranks: ranking(options, hasEqualRanks), weight: fc.integer({ min: 1, max: weight }) });
      return fc.record({
        field: fc.record({
          options: fc.constant(options),
          seats: fc.integer({ min: 1, max: method === "irv" ? 1 : Math.min(4, options) }),
          withdrawn: isPlain ? fc.constant([]) : fc.array(option, { maxLength: 1 }),
          reopen: isPlain ? fc.constant(undefined) : fc.option(option, { nil: undefined, freq: 2 }),
        }),
        ballots: fc.array(ballot, { minLength: 1, maxLength: 2 * most, size: "max" }),
        lot: shuffled(upTo(options)),
      });
    }),
  );
}

/** The same `count` draws on every run. `OSTRAKON_RUNS` multiplies them. */
export const sample = (arbitrary, count) =>
  fc.sample(arbitrary, { seed: 1869, numRuns: count * Number(process.env.OSTRAKON_RUNS ?? 1) });

export const seatsOf = (elected, option) => elected.filter((winner) => winner === option).length;

/** Who wins in all of these outcomes, and who in only some. */
export function overAll(options, outcomes) {
  const range = (option) => outcomes.map((elected) => seatsOf(elected, option));
  return {
    elected: upTo(options).flatMap((option) => Array(Math.min(...range(option))).fill(option)),
    tied: upTo(options).filter((option) => new Set(range(option)).size > 1),
  };
}

export const sorted = (options) => options.toSorted((a, b) => a - b);
export const seatingOf = ({ elected, tied }) => ({ elected: sorted(elected), tied });
