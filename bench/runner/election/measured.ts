/** `ostrakon` commands in processes of their own, which tell what they have used. */
import { fork } from "node:child_process";
import { randomUUID } from "node:crypto";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { timed } from "../../src/suites/suite.js";
import { OSTRAKON } from "../rig.js";

/** What a process has used since its start. */
export interface Usage {
  readonly peakMiB: number;
  /** Processor time on all threads. */
  readonly cpuMs: number;
  /** Processor time on the main thread. Only Linux tells it, and elsewhere it is null. */
  readonly mainMs: number | null;
}

/**
 * Writes a `Usage` on SIGUSR2 and at the end. On Linux `maxRSS` starts at the size of the parent process. Fields 14 and
 * 15 of `stat` count hundredths of a second.
 */
const REPORT_USAGE = `
  import { existsSync, readFileSync, writeSync } from "node:fs";
  import { isMainThread } from "node:worker_threads";
  const read = (path) => (existsSync(path) ? readFileSync(path, "utf8") : undefined);
  function report() {
    const peakKiB = /VmHWM:\\s*(\\d+)/.exec(read("/proc/self/status"))?.[1] ?? process.resourceUsage().maxRSS;
    const ticks = read("/proc/thread-self/stat")?.split(") ").at(-1).split(" ").slice(11, 13).map(Number);
    const { user, system } = process.cpuUsage();
    const mainMs = ticks ? 10 * (ticks[0] + ticks[1]) : null;
    writeSync(3, JSON.stringify({ peakMiB: peakKiB / 1024, cpuMs: (user + system) / 1000, mainMs }) + "\\n");
  }
  if (isMainThread) process.on("exit", report).on("SIGUSR2", report);`;

export interface Measured {
  readonly output: Readable;
  readonly askUsage: () => Promise<Usage>;
  /** Rejects if the command ends with another status. */
  readonly awaitEnd: (status?: number) => Promise<Usage>;
  readonly stop: () => void;
}

export function startMeasured(args: string[], variables: NodeJS.ProcessEnv = {}): Measured {
  // Settings meant for a real box, such as its database, must not reach this one.
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("OSTRAKON_"));
  const child = fork(OSTRAKON, args, {
    env: { ...Object.fromEntries(inherited), ...variables },
    execArgv: ["--import", `data:text/javascript,${encodeURIComponent(REPORT_USAGE)}`],
    stdio: ["ignore", "pipe", "pipe", "pipe", "ipc"],
  });
  const [output, log, report] = child.stdio.slice(1) as Readable[];
  let lastWords = "";
  log.on("data", (piece: Buffer) => (lastWords = (lastWords + piece.toString()).slice(-2000)));
  const exited = new Promise((resolve) => child.once("exit", resolve));
  const reports = createInterface(report)[Symbol.asyncIterator]();
  const failure = (): Error => new Error(`ostrakon ${args[0]} failed. ${lastWords}`);
  async function readUsage(): Promise<Usage> {
    const line = await reports.next();
    if (line.done) throw failure();
    return JSON.parse(line.value) as Usage;
  }
  return {
    output,
    stop: () => child.kill(),
    askUsage: () => (child.kill("SIGUSR2"), readUsage()),
    async awaitEnd(status = 0) {
      await exited;
      if (child.exitCode !== status) throw failure();
      return readUsage();
    },
  };
}

export interface Finished extends Usage {
  readonly output: string;
  /** From start to end, by the clock. */
  readonly ms: number;
}

export async function runMeasured(args: string[], variables: NodeJS.ProcessEnv = {}): Promise<Finished> {
  const command = startMeasured(args, variables);
  const { result, ms } = await timed(() => Promise.all([text(command.output), command.awaitEnd()]));
  return { ...result[1], output: result[0], ms };
}

export const operatorToken = randomUUID();

export interface RunningBox {
  readonly url: string;
  readonly askUsage: () => Promise<Usage>;
}

export async function withBox<T>(
  data: string,
  use: (box: RunningBox) => Promise<T>,
): Promise<{ result: T; peakMiB: number }> {
  const box = startMeasured(["box", "--data", data, "--port", "0"], { OSTRAKON_OPERATOR_TOKEN: operatorToken });
  for await (const url of createInterface(box.output)) {
    const result = await use({ url, askUsage: box.askUsage }).finally(box.stop);
    return { result, peakMiB: (await box.awaitEnd()).peakMiB };
  }
  await box.awaitEnd();
  throw new Error("The box did not start.");
}
