const ON_NODE_20 = [
  // Closing a database collects garbage, after which V8 would otherwise compile much of the code again.
  "--no-flush-bytecode",
  // Tests pass through much code once, and no core is spare. With less optimising and collecting they take a tenth less.
  "--interrupt-budget=250000",
  "--max-inlined-bytecode-size-cumulative=200",
  "--single-threaded-gc",
  "--min-semi-space-size=32",
  "--max-semi-space-size=32",
  "--heap-growing-percent=200",
];

/** For the test runners' workers. Later releases of Node have other compilers, and refuse some of these flags. */
export const V8_FLAGS = process.versions.node.startsWith("20.") ? ON_NODE_20 : [];
