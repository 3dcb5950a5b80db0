/** What two elections of different sizes show. */
import { figure, versus, type Finding } from "../table.js";
import type { Run } from "./run.js";

type Row = Omit<Finding, "where">;

const MILLION = 1_000_000;
const MEMORY = { atMost: 512 };

const nameOf = ({ size }: Run): string => size.toLocaleString("en");

function shareOf(mainMs: number | null, cpuMs: number): Omit<Row, "what"> {
  if (mainMs === null) return { value: undefined, detail: "Only Linux tells a thread's processor time" };
  return { ...versus(mainMs, cpuMs), value: (100 * mainMs) / cpuMs, target: { atMost: 10 } };
}

/** The difference between the runs, for one ballot. What a process takes to start drops out. */
const slopeOf = (small: Run, large: Run, valueOf: (run: Run) => number): number =>
  (valueOf(large) - valueOf(small)) / (large.size - small.size);

function* rowsOfOne(run: Run): Iterable<Row> {
  const { box, bare, guardian, verifier } = run;
  const at = `at ${nameOf(run)}`;
  const rate = versus(bare.ms, box.ms);
  yield {
    what: `The box's rate against bare verification ${at}`,
    value: rate.value,
    detail: `${figure(1000 / box.ms)} against ${figure(1000 / bare.ms)} ballots a second`,
    target: { atLeast: 0.8 },
  };
  const inCpu = versus(bare.cpuMs, box.cpuMs);
  const detail = `${inCpu.detail ?? ""}; the load generator took ${figure(run.loadCpuMs)} ms more`;
  yield { what: `The same by processor time ${at}`, value: inCpu.value, detail };
  yield { what: `The main thread's share in the box ${at}, in %`, ...shareOf(box.mainMs, box.cpuMs) };
  yield { what: `The box's peak memory ${at}, in MiB`, value: run.boxMiB, target: MEMORY };
  yield { what: `The verifier's peak memory ${at}, in MiB`, value: verifier.peakMiB, target: MEMORY };
  yield { what: `The guardian's peak memory ${at}, in MiB`, value: guardian.peakMiB, target: MEMORY };
  yield { what: `The box's restart ${at}, in seconds`, value: run.restartMs / 1000 };
  yield { what: `The guardian's visit after the close ${at}, in seconds`, value: guardian.ms / 1000 };
  yield { what: `Verifying the record ${at}, in seconds`, value: verifier.ms / 1000 };
  yield { what: `The record ${at}, in MiB`, value: run.recordMiB };
}

function* rowsOfBoth(small: Run, large: Run): Iterable<Row> {
  const growth = `for each ballot at ${nameOf(large)} against ${nameOf(small)}`;
  const linear = { target: { atMost: 1.2 } };
  yield { what: `The box's time ${growth}`, ...linear, ...versus(large.box.ms, small.box.ms) };
  const [smallMs, largeMs] = [small, large].map(({ verifier, size }) => verifier.ms / size);
  yield { what: `The verifier's time ${growth}`, ...linear, ...versus(largeMs, smallMs) };
  const cpuMs = slopeOf(small, large, ({ verifier }) => verifier.cpuMs);
  const mainMs = large.verifier.mainMs && slopeOf(small, large, ({ verifier }) => verifier.mainMs ?? 0);
  const what = "The verifier's processor time for one more voter and ballot, in U";
  yield { what, ...versus(cpuMs, large.unitMs), target: { atMost: 3, aim: 1.5 } };
  yield { what: "The main thread's share of that, in %", ...shareOf(mainMs, cpuMs) };
}

function* rowsOfMillion(small: Run, large: Run, rollBytes: number): Iterable<Row> {
  const detail = `the line through ${nameOf(small)} and ${nameOf(large)}`;
  const rowOf = (what: string, valueOf: (run: Run) => number): Row => ({
    what: `Extrapolated to a million: ${what}`,
    value: valueOf(large) + Math.max(0, slopeOf(small, large, valueOf)) * (MILLION - large.size),
    detail,
  });
  yield rowOf("casting, in minutes", ({ box, size }) => (box.ms * size) / 60_000);
  yield rowOf("the box's restart, in minutes", ({ restartMs }) => restartMs / 60_000);
  yield rowOf("the guardian's visit, in minutes", ({ guardian }) => guardian.ms / 60_000);
  yield rowOf("verifying, in minutes", ({ verifier }) => verifier.ms / 60_000);
  yield rowOf("the record, in GiB", ({ recordMiB }) => recordMiB / 1024);
  // A line through the peaks would also extend what heaps and caches take only once, as they fill.
  const rollMiB = (rollBytes * (MILLION - large.size)) / 2 ** 20;
  const peaks = { box: large.boxMiB, verifier: large.verifier.peakMiB };
  for (const [name, peak] of Object.entries(peaks))
    yield {
      what: `Extrapolated to a million: the ${name}'s peak memory, in MiB`,
      value: peak + rollMiB,
      detail: `the peak at ${nameOf(large)}, and ${figure(rollBytes)} bytes of the roll for each further voter`,
    };
}

export const findingsOf = (small: Run, large: Run, rollBytes: number, where: string): Finding[] =>
  [
    ...rowsOfBoth(small, large),
    ...rowsOfOne(small),
    ...rowsOfOne(large),
    ...rowsOfMillion(small, large, rollBytes),
  ].map((row) => ({ ...row, where }));
