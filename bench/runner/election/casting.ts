/** Casts all the ballots, by turns with their bare verification. */
import { chunks, range } from "@ostrakon/crypto-lib";
import { timed } from "../../src/suites/suite.js";
import { readBallots, type Ballots } from "./ballots.js";
import { Connection } from "./connection.js";
import type { RunningBox } from "./measured.js";

/** The box and the bare loop take turns this often, so that changes in the machine's speed affect both. */
export const TURNS = 10;
const BARE_BALLOTS_FOR_A_THREAD = 200;
/** Enough to keep the workers busy while ballots wait for their group's commit, and within what one client may have. */
const CONNECTIONS = 100;

/** All times are for one ballot. */
export interface Casting {
  readonly box: { readonly ms: number; readonly cpuMs: number; readonly mainMs: number | null };
  readonly bare: { readonly ms: number; readonly cpuMs: number };
  /** The processor time of this process, which posts the ballots. */
  readonly loadCpuMs: number;
}

export async function postAll(url: string, files: readonly string[]): Promise<number> {
  const ballots = readBallots(files);
  const connections = range(CONNECTIONS).map(() => new Connection(url));
  let count = 0;
  const post = async (connection: Connection): Promise<void> => {
    for await (const ballot of ballots) {
      await connection.post(ballot);
      count++;
    }
  };
  await Promise.all(connections.map(post)).finally(() => {
    for (const connection of connections) connection.close();
  });
  return count;
}

const sumOf = <T>(items: readonly T[], valueOf: (item: T) => number): number =>
  items.reduce((sum, item) => sum + valueOf(item), 0);

export async function castAll(box: RunningBox, id: string, ballots: Ballots): Promise<Casting> {
  const url = `${box.url}/api/elections/${id}/board`;
  await ballots.verifyBare(ballots.files[0], BARE_BALLOTS_FOR_A_THREAD);
  const [before, ownBefore] = [await box.askUsage(), process.cpuUsage()];
  const turns = [];
  for (const files of chunks(ballots.files, Math.ceil(ballots.files.length / TURNS))) {
    const { result: count, ms } = await timed(() => postAll(url, files));
    turns.push({ count, ms, threads: await ballots.verifyBare(files[0], BARE_BALLOTS_FOR_A_THREAD) });
  }
  const [after, own] = [await box.askUsage(), process.cpuUsage(ownBefore)];
  const count = sumOf(turns, (turn) => turn.count);
  const samples = turns.flatMap(({ threads }) => threads);
  const sampled = sumOf(samples, (sample) => sample.ballots);
  return {
    box: {
      ms: sumOf(turns, ({ ms }) => ms) / count,
      cpuMs: (after.cpuMs - before.cpuMs) / count,
      mainMs: after.mainMs === null || before.mainMs === null ? null : (after.mainMs - before.mainMs) / count,
    },
    bare: {
      ms: sumOf(samples, ({ ms }) => ms) / sampled / turns[0].threads.length,
      cpuMs: sumOf(samples, ({ cpuMs }) => cpuMs) / sampled,
    },
    loadCpuMs: (own.user + own.system) / 1000 / count,
  };
}
