import { en as words } from "@ostrakon/locales/bench";
import type { Sample, Settings, SuiteName } from "../suites/suite.js";
import { startSession, type Session } from "./session.js";

export interface Row {
  readonly contender: string;
  readonly work: number | string;
  /** Which part of the work, where a case measures several. */
  readonly part: string;
  /** In milliseconds, rising. Empty if the case failed. */
  readonly samples: readonly number[];
  /** Why it failed, or what else it had to say. */
  readonly note: string;
}

export interface Listener {
  progress(done: number, total: number, doing: string): void;
  rows(rows: readonly Row[]): void;
}

/** A slow case stops repeating after this. */
const CASE_BUDGET_MS = 8000;
const WARM_UP_MS = 150;

export const median = (sorted: readonly number[]): number =>
  (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;

async function sampleCase(
  { bench }: Session,
  index: number,
  runs: number,
  onRun: (run: number) => void,
): Promise<Sample[]> {
  await bench.open(index);
  const warmUntil = performance.now() + WARM_UP_MS;
  for (let round = 0; round === 0 || performance.now() < warmUntil; round++)
    await bench.sample(`warm-up ${round}`, true);
  const samples: Sample[] = [];
  const deadline = performance.now() + CASE_BUDGET_MS;
  while (samples.length < runs && performance.now() < deadline) {
    onRun(samples.length);
    samples.push(await bench.sample(`run ${samples.length}`, false));
  }
  return samples;
}

async function measureAll(session: Session, suite: SuiteName, settings: Settings, listener: Listener): Promise<void> {
  const cases = await session.bench.plan(suite, settings);
  if (cases.length === 0) throw new Error(words.problems.nothingTicked);
  const runs = Number(settings.runs);
  for (const [index, { contender, work }] of cases.entries()) {
    const onRun = (run: number): void => {
      listener.progress(index + run / runs, cases.length, `${contender}: ${work}`);
    };
    onRun(0);
    const rows = await sampleCase(session, index, runs, onRun).then(
      (samples) =>
        Object.keys(samples[0].ms).map((part) => ({
          part,
          samples: samples.map(({ ms }) => ms[part]).sort((a, b) => a - b),
          // With `auto`, the runs of one case need not all use the servers.
          note: [...new Set(samples.map(({ note = "" }) => note))].join("; "),
        })),
      (error: unknown) => [{ part: "", samples: [], note: (error as Error).message }],
    );
    listener.rows(rows.map((row) => ({ contender, work, ...row })));
  }
}

/** Runs every case of a suite. Resolves early, with the rows so far, when `signal` aborts. */
export async function measure(
  suite: SuiteName,
  settings: Settings,
  listener: Listener,
  signal: AbortSignal,
): Promise<void> {
  const session = startSession();
  const cancelled = new Promise((resolve) => {
    signal.addEventListener("abort", resolve);
  });
  try {
    await Promise.race([measureAll(session, suite, settings, listener), session.ended, cancelled]);
  } finally {
    session.stop();
  }
}
