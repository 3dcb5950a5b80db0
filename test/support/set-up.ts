import fc from "fast-check";

fc.configureGlobal({ seed: Number(process.env.OSTRAKON_TEST_SEED ?? 508), numRuns: 40 });
