/** How long voters wait for their receipts while another client floods a real `ostrakon box`. */
import { fork } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { Agent } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chunks } from "@ostrakon/crypto-lib";
import { createEngine } from "@ostrakon/crypto-lib/engine";
import { createRandom } from "@ostrakon/prng";
import type { Message } from "@ostrakon/protocol";
import { timed } from "../../src/suites/suite.js";
import { versus, type Finding } from "../table.js";
import { makeBallots, post } from "./casting.js";
import type { FloodOrder, FloodReport } from "./flooder.js";
import { withBox } from "./measured.js";
import { openElection } from "./opening.js";

const { OSTRAKON_BENCH_FLOOD_BALLOTS: BALLOTS = "100" } = process.env;
const WARM_UP_BALLOTS = 10;
const CONNECTIONS = 16;

/** The time that each ballot waits for its receipt, when they are cast one after the other. */
async function waits(url: string, agent: Agent, ballots: readonly Buffer[]): Promise<number[]> {
  const times: number[] = [];
  for (const ballot of ballots) times.push((await timed(() => post(url, agent, ballot))).ms);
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
  if (!/^[1-9]\d*$/.test(BALLOTS)) throw new Error("OSTRAKON_BENCH_FLOOD_BALLOTS takes a number, as in 100.");
  const perTurn = Number(BALLOTS);
  const data = await mkdtemp(join(tmpdir(), "ostrakon-bench-"));
  const context = { engine: await createEngine(), random: createRandom() };
  const agent = new Agent({ keepAlive: true, localAddress: "127.0.0.1" });
  try {
    const { result } = await withBox(data, async (boxUrl): Promise<Finding[]> => {
      const plan = { boxUrl, folder: data, voters: WARM_UP_BALLOTS + 3 * perTurn };
      const { election, voters, office } = await openElection(context, plan);
      await office.release();
      const ballots = await makeBallots(context, election, voters);
      const url = `${boxUrl}/api/elections/${election.manifest.id}/board`;
      const ballot = JSON.parse(ballots[0].toString()) as Message;
      // A signature that is well formed, and another ballot's, costs the box a whole check.
      const { signature } = JSON.parse(ballots[1].toString()) as Message;
      const body = JSON.stringify({ ...ballot, signature });

      await waits(url, agent, ballots.splice(0, WARM_UP_BALLOTS));
      const [before, during, after] = chunks(ballots, perTurn);
      const quiet = await waits(url, agent, before);
      const order = { url, body, localAddress: "127.0.0.2", connections: CONNECTIONS };
      const { result: flooded, report } = await underFlood(order, () => waits(url, agent, during));
      quiet.push(...(await waits(url, agent, after)));

      const where = `${election.manifest.group}, ${CONNECTIONS} connections, SQLite`;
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
    agent.destroy();
    await context.engine.close();
    await rm(data, { recursive: true, force: true });
  }
}
