/** How long voters wait for their receipts while another client floods a real `ostrakon box`. */
import { fork } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chunks } from "@ostrakon/crypto-lib";
import { createEngine } from "@ostrakon/crypto-lib/engine";
import { createRandom } from "@ostrakon/prng";
import { parseManifest, type Message } from "@ostrakon/protocol";
import { timed } from "../../src/suites/suite.js";
import { versus, type Finding } from "../table.js";
import { readBallots, withBallots } from "./ballots.js";
import { Connection } from "./connection.js";
import type { FloodOrder, FloodReport } from "./flooder.js";
import { withBox } from "./measured.js";
import { openElection } from "./opening.js";

const { OSTRAKON_BENCH_FLOOD_BALLOTS: BALLOTS = "500" } = process.env;
/** The box starts its worker threads only after the first ballots. */
const WARM_UP_BALLOTS = 300;
const CONNECTIONS = 16;

/** The time that each ballot waits for its receipt, when they are cast one after the other. */
async function waits(url: string, ballots: readonly string[]): Promise<number[]> {
  const connection = new Connection(url);
  const times: number[] = [];
  try {
    for (const ballot of ballots) times.push((await timed(() => connection.post(ballot))).ms);
  } finally {
    connection.close();
  }
  return times;
}

/** Runs `work` from the flood's first refusal on. The flooder has a process of its own, and stops with this one. */
async function underFlood<T>(order: FloodOrder, work: () => Promise<T>): Promise<{ result: T; report: FloodReport }> {
  const flooder = fork(new URL("flooder.ts", import.meta.url));
  const failed = once(flooder, "exit").then(() => Promise.reject(new Error("The flooder has stopped.")));
  const ask = async (message: FloodOrder | "report"): Promise<FloodReport> => {
    flooder.send(message);
    return (await Promise.race([once(flooder, "message"), failed]))[0] as FloodReport;
  };
  try {
    await ask(order);
    return { result: await work(), report: await ask("report") };
  } finally {
    flooder.kill();
  }
}

const mean = (times: readonly number[]): number => times.reduce((sum, time) => sum + time, 0) / times.length;

export async function* flood(): AsyncIterable<Finding> {
  if (!/^[1-9]\d*$/.test(BALLOTS)) throw new Error("OSTRAKON_BENCH_FLOOD_BALLOTS takes a number, as in 500.");
  const perTurn = Number(BALLOTS);
  const data = await mkdtemp(join(tmpdir(), "ostrakon-bench-"));
  const context = { engine: await createEngine(), random: createRandom() };
  try {
    const { result } = await withBox(join(data, "box"), async ({ url: boxUrl }): Promise<Finding[]> => {
      const election = await openElection(context, { boxUrl, folder: data, voters: WARM_UP_BALLOTS + 3 * perTurn });
      const threads = Math.max(1, context.engine.threads);
      const ballots: string[] = [];
      await withBallots(election, { folder: data, threads, minFiles: threads }, async ({ files }) => {
        for await (const ballot of readBallots(files)) ballots.push(ballot);
      });
      const url = `${boxUrl}/api/elections/${election.id}/board`;
      const ballot = JSON.parse(ballots[0]) as Message;
      // A signature that is well formed, and another ballot's, costs the box a whole check.
      const { signature } = JSON.parse(ballots[1]) as Message;
      const body = JSON.stringify({ ...ballot, signature });

      await waits(url, ballots.splice(0, WARM_UP_BALLOTS));
      const [before, during, after] = chunks(ballots, perTurn);
      const quiet = await waits(url, before);
      const order = { url, body, localAddress: "127.0.0.2", connections: CONNECTIONS };
      const { result: flooded, report } = await underFlood(order, () => waits(url, during));
      quiet.push(...(await waits(url, after)));

      const where = `${parseManifest(election.status.manifest).group}, ${CONNECTIONS} connections, SQLite`;
      const answers = Object.entries(report).map(([status, count]) => `${count} of status ${status}`);
      return [
        {
          what: "A voter's mean wait during a flood, against none",
          where,
          ...versus(mean(flooded), mean(quiet)),
          target: { atMost: 3 },
        },
        {
          what: "The longest wait during the flood, against the longest without",
          where,
          ...versus(Math.max(...flooded), Math.max(...quiet)),
        },
        { what: "The flooder's 429s", where, value: report[429] ?? 0, detail: answers.join(", ") },
      ];
    });
    yield* result;
  } finally {
    await context.engine.close();
    await rm(data, { recursive: true, force: true });
  }
}
