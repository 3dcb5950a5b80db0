/** The kernels against native GMP. */
import { groups, type KernelName } from "@ostrakon/crypto-lib";
import { loadGmpAddon } from "@ostrakon/crypto-lib/gmp";
import { ballotTrial } from "../src/suites/ballot.js";
import { cases } from "../src/suites/exponentiation.js";
import type { Settings, Trial } from "../src/suites/suite.js";
import { nativeTrial } from "./native.js";
import { openInPage, type Venue } from "./rig.js";
import { apart, bestOf } from "./rounds.js";
import { BALLOT_OPTIONS, ballot, powers } from "./settings.js";
import { versus, type Finding, type Target } from "./table.js";

const FULL_LENGTH = [groups.ffdhe2048, groups.ffdhe3072, groups.ffdhe4096];
/** GMP has no table, so its time for a power does not depend on the batch, and the first jobs stand for all. */
const GMP_SAMPLE = 100;

const oneBase = { group: groups.ffdhe3072, count: GMP_SAMPLE, fixedBase: true };
const shortPowers = { group: groups.electionguard4096, count: BALLOT_OPTIONS, fixedBase: false };
const ONE_BASE = "1,000 on one base, 3072 bits, with building the table";
const LANE_TARGETS: Readonly<Record<string, Target | undefined>> = {
  "avx2-fma": { atMost: 0.5, aim: 0.42 },
  "avx512-ifma": { atMost: 0.5, aim: 0.2 },
};

/** The targets are set for Chromium, so `binding` is false elsewhere. */
export async function* inBrowser(venue: Venue, binding: boolean): AsyncIterable<Finding> {
  const at = (kernel: string, target: Target): Pick<Finding, "where" | "target"> => ({
    where: `${venue.name}, ${kernel}`,
    target: binding ? target : undefined,
  });
  for (const group of FULL_LENGTH) {
    const bits = 8 * group.elementBytes;
    const [gmp, fma, simd] = await bestOf([
      nativeTrial({ group, count: 100, fixedBase: false }),
      ...["wasm-fma", "wasm-simd"].map((kernel) => openInPage(venue, "exponentiation", powers(kernel, bits, 100))),
    ]);
    const what = `100 exponentiations, distinct bases, ${bits} bits`;
    const target = bits === 2048 ? { atMost: 0.95, aim: 0.8 } : { atMost: 0.9, aim: 0.7 };
    yield { what, ...at("wasm-fma", target), ...versus(fma.ms.total / 100, gmp.ms.total / 100) };
    yield { what, ...at("wasm-simd", { atMost: 1.9, aim: 1.5 }), ...versus(simd.ms.total / 100, gmp.ms.total / 100) };
  }

  const tabled = openInPage(venue, "exponentiation", powers("wasm-fma", 3072, 1000, { bases: "fixed" }));
  const [gmp, fixed] = await bestOf([apart(nativeTrial(oneBase)), tabled]);
  yield {
    what: ONE_BASE,
    ...at("wasm-fma", { atMost: 0.2, aim: 0.15 }),
    ...versus(fixed.ms.total / 1000, gmp.ms.total / GMP_SAMPLE),
  };

  const [short, { ms }] = await bestOf([nativeTrial(shortPowers), openInPage(venue, "ballot", ballot("wasm-fma"))]);
  const making = ms.prepare + ms["after Cast"];
  const what = "One option of a 250-option ballot with its proof, against a 4096/256-bit power";
  yield {
    what,
    ...at("wasm-fma", { atMost: 1.4, aim: 1 }),
    ...versus(making / BALLOT_OPTIONS, short.ms.total / BALLOT_OPTIONS),
  };
  yield {
    what: "The share of seal in that ballot",
    ...at("wasm-fma", { atMost: 0.1 }),
    ...versus(ms["after Cast"], making),
  };
}

const inThisProcess = (settings: Settings): Promise<Trial> => cases(settings)[0].open();

/** The native kernel on distinct bases. */
export async function* lanes(): AsyncIterable<Finding> {
  const variant = loadGmpAddon().variants.at(0);
  for (const group of FULL_LENGTH) {
    const bits = 8 * group.elementBytes;
    const what = `100 exponentiations, distinct bases, ${bits} bits`;
    if (!variant) {
      yield { what, where: "Node, native", value: undefined, detail: "This processor has no vector lanes" };
      continue;
    }
    const [gmp, native] = await bestOf([
      nativeTrial({ group, count: 100, fixedBase: false }),
      inThisProcess(powers("native", bits, 100)),
    ]);
    yield {
      what,
      where: `Node, native (${variant.name})`,
      target: LANE_TARGETS[variant.name],
      ...versus(native.ms.total / 100, gmp.ms.total / 100),
    };
  }
}

export async function* inNode(): AsyncIterable<Finding> {
  const inAddon: KernelName[] = loadGmpAddon().variants.length > 0 ? ["native", "gmp"] : ["gmp"];
  const [gmp, ...fixed] = await bestOf([
    apart(nativeTrial(oneBase)),
    ...inAddon.map((kernel) => inThisProcess(powers(kernel, 3072, 1000, { bases: "fixed" }))),
  ]);
  for (const [i, { ms }] of fixed.entries()) {
    yield {
      what: ONE_BASE,
      where: `Node, ${inAddon[i]}`,
      target: inAddon[i] === "native" ? { atMost: 0.12 } : { atMost: 0.3, aim: 0.23 },
      ...versus(ms.total / 1000, gmp.ms.total / GMP_SAMPLE),
    };
  }

  const kernels: KernelName[] = [...inAddon, "wasm-fma"];
  const trials = kernels.map((kernel) => ballotTrial({ kernel, threads: 1 }, "electionguard4096", BALLOT_OPTIONS));
  const [short, ...ballots] = await bestOf([nativeTrial(shortPowers), ...trials]);
  for (const [i, { ms }] of ballots.entries()) {
    const what = "Verifying one option, against a 4096/256-bit power";
    yield {
      what,
      where: `Node, ${kernels[i]}`,
      target: kernels[i] === "native" ? { atMost: 2, aim: 1.5 } : { atMost: 4.5, aim: 3 },
      ...versus(ms.verify / BALLOT_OPTIONS, short.ms.total / BALLOT_OPTIONS),
    };
  }
}

/** Ratios between two of the page's own measurements. */
export async function* scaling(venue: Venue): AsyncIterable<Finding> {
  async function ratio(
    first: Settings,
    second: Settings,
    scale = 1,
    rounds?: number,
  ): Promise<Pick<Finding, "value" | "detail">> {
    const [a, b] = await bestOf(
      [first, second].map((own) => apart(openInPage(venue, "exponentiation", own))),
      rounds,
    );
    return { ...versus(a.ms.total, b.ms.total), value: (scale * a.ms.total) / b.ms.total };
  }
  const on = (kernel: string): string => `${venue.name}, ${kernel}`;
  const twoWorkers = await ratio(powers("wasm-fma", 3072, 200), powers("wasm-fma", 3072, 200, { threads: "2" }));
  yield { what: "Speed of two workers against one", where: on("wasm-fma"), target: { atLeast: 1.8 }, ...twoWorkers };
  for (const [bits, batch] of [
    [2048, 100],
    [3072, 20],
  ]) {
    const found = await ratio(powers("bigint", bits, batch), powers("plain-bigint", bits, batch));
    yield {
      what: `Against a 5-bit window on BigInt, ${bits} bits`,
      where: on("bigint"),
      target: { atMost: 1 },
      ...found,
    };
  }
  const tables = await ratio(powers("bigint", 2048, 100, { bases: "fixed" }), powers("bigint", 2048, 100), 1, 3);
  yield {
    what: "100 on one base against 100 distinct, 2048 bits",
    where: on("bigint"),
    target: { atMost: 0.5 },
    ...tables,
  };
  for (const bases of ["distinct", "fixed"]) {
    const [large, small] = [10_000, 1000].map((count) => powers("wasm-fma", 2048, count, { exponent: "256", bases }));
    const what = `Time per job at 10,000 jobs against 1,000, ${bases} bases`;
    yield { what, where: on("wasm-fma"), target: { atMost: 1.2 }, ...(await ratio(large, small, 0.1, 5)) };
  }
}
