/** For the test runners' workers. */
export const V8_FLAGS = [
  // On Node 20, closing a database collects garbage, after which V8 would otherwise compile much of the code again.
  "--no-flush-bytecode",
  // Tests pass through much code once, and no core is spare. With less optimising and collecting they take a tenth less.
  "--interrupt-budget=250000",
  "--max-inlined-bytecode-size-cumulative=200",
  "--single-threaded-gc",
  "--min-semi-space-size=32",
  "--max-semi-space-size=32",
  "--heap-growing-percent=200",
];
