import { InvalidArgumentError, type Command } from "commander";
import type { MonitorFlags } from "../commands/monitor.js";

const UNIT_MS: Readonly<Record<string, number>> = { s: 1000, m: 60_000, h: 3_600_000 };

export function parseInterval(text: string): number {
  const [, count = "", unit = ""] = /^(\d+)([smh])$/.exec(text) ?? [];
  const ms = Number(count) * UNIT_MS[unit];
  if (ms >= UNIT_MS.s && ms <= 24 * UNIT_MS.h) return ms;
  throw new InvalidArgumentError("Expected a time from 1s to 24h, such as 30s, 10m or 2h.");
}

export function declareMonitor(program: Command): void {
  program
    .command("monitor")
    .description("fetch an election's pages as a browser does, and compare them with this machine's own")
    .argument("<url>", "any of the election's links, in quotes")
    .option("--every <interval>", "keep going, with pauses of about this length, such as 10m", parseInterval)
    .option("--json", "print each round as one line of JSON")
    .action(async (url: string, flags: MonitorFlags) => (await import("../commands/monitor.js")).monitor(url, flags));
}
