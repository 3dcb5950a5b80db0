/** `ostrakon` commands in processes of their own, which tell their peak memory as they end. */
import { fork } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { OSTRAKON } from "../rig.js";

/** On Linux `maxRSS` starts at the size of the parent process, which here holds all the ballots. */
const REPORT_PEAK = `
  import { existsSync, readFileSync, writeSync } from "node:fs";
  import { isMainThread } from "node:worker_threads";
  const status = "/proc/self/status";
  const peak = () => existsSync(status) ? /VmHWM:\\s*(\\d+)/.exec(readFileSync(status, "utf8"))[1] : process.resourceUsage().maxRSS;
  if (isMainThread) process.on("exit", () => writeSync(3, String(peak())));`;

export interface Measured {
  readonly output: Readable;
  /** Rejects if the command fails. */
  peakMiB(): Promise<number>;
  readonly stop: () => void;
}

export function runMeasured(args: string[], variables: NodeJS.ProcessEnv = {}): Measured {
  // Settings meant for a real box, such as its database, must not reach this one.
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("OSTRAKON_"));
  const child = fork(OSTRAKON, args, {
    env: { ...Object.fromEntries(inherited), ...variables },
    execArgv: ["--import", `data:text/javascript,${encodeURIComponent(REPORT_PEAK)}`],
    stdio: ["ignore", "pipe", "pipe", "pipe", "ipc"],
  });
  const [output, log, report] = child.stdio.slice(1) as Readable[];
  let lastWords = "";
  log.on("data", (piece: Buffer) => (lastWords = piece.toString()));
  const ended = Promise.all([text(report), once(child, "exit")]);
  return {
    output,
    stop: () => child.kill(),
    async peakMiB() {
      const [peakKiB] = await ended;
      if (child.exitCode !== 0) throw new Error(`ostrakon ${args[0]} failed. ${lastWords}`);
      return Number(peakKiB) / 1024;
    },
  };
}

export const operatorToken = randomUUID();

export async function withBox<T>(
  data: string,
  use: (url: string) => Promise<T>,
): Promise<{ result: T; peakMiB: number }> {
  const box = runMeasured(["box", "--data", data, "--port", "0"], { OSTRAKON_OPERATOR_TOKEN: operatorToken });
  for await (const url of createInterface(box.output)) {
    return { result: await use(url).finally(box.stop), peakMiB: await box.peakMiB() };
  }
  await box.peakMiB();
  throw new Error("The box did not start.");
}
