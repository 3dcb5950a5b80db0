/** Fills a board's state with voters who have all voted, without any cryptography, and tells what that took. */
import { ElectionState, turnoutOf, type Setup } from "@ostrakon/protocol";
import { demandCorrect } from "../../src/suites/suite.js";

export interface RollFigures {
  /** What stays in memory for a voter with a ballot. */
  readonly bytes: number;
  /** The whole process. */
  readonly peakMiB: number;
  /** The time for one voter or ballot, in microseconds. It includes making up the keys. */
  readonly micros: Readonly<Record<string, number>>;
}

const size = Number(process.argv[2]);
const time = new Date().toISOString();
/** Keys that differ only in a few bytes, as somebody would choose them who aims at a weak index. */
const keyOf = (kind: number, i: number): string => `${kind}${i.toString(16).padStart(63, "0")}`;

async function measureMemory(): Promise<number> {
  gc?.();
  // The collector frees typed arrays on another thread.
  await new Promise((resolve) => setTimeout(resolve, 100));
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

function microsOf(work: () => void): number {
  const began = performance.now();
  work();
  return (1000 * (performance.now() - began)) / size;
}

const microsOfEach = (work: (i: number) => void): number =>
  microsOf(() => {
    for (let i = 1; i <= size; i++) work(i);
  });

const before = await measureMemory();
const state = new ElectionState({ manifest: { voterGroups: [{ id: "all" }] } } as unknown as Setup);
const micros = {
  "adding a voter": microsOfEach((i) => {
    state.addVoter({ credential: keyOf(1, i), group: "all", weight: 1 });
  }),
  "looking a voter up and casting": microsOfEach((i) => {
    const [credential, salt, tracker] = [keyOf(1, i), keyOf(2, 0), keyOf(3, i)];
    demandCorrect(state.voterWith(credential)?.number === i && !state.hasIdentifier(credential, salt));
    state.castBallot(i, { tracker, salt, time, needsConfirmation: false }, { position: i, hash: keyOf(4, i) });
  }),
  "looking a tracker up": microsOfEach((i) => {
    demandCorrect(state.traceOf(keyOf(3, i))?.ballot.position === i);
  }),
  "listing the turnout": microsOf(() => {
    demandCorrect(turnoutOf(state).voted.length === size);
  }),
};
const bytes = ((await measureMemory()) - before) / state.turnout;
const figures: RollFigures = { bytes, micros, peakMiB: process.resourceUsage().maxRSS / 1024 };
console.log(JSON.stringify(figures));
