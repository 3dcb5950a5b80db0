import { randomInt } from "node:crypto";
import { setTimeout as pause } from "node:timers/promises";
import { counted, describe } from "@ostrakon/intl";
import { en } from "@ostrakon/locales/observer";
import { monitorRound, type MonitorRound } from "@ostrakon/observer";
import { EXIT } from "../errors.js";
import { ownPages } from "../servers/own-pages.js";
import { printable, printableJson } from "../terminal/printable.js";
import { stopRequested } from "../terminal/stop-request.js";
import { parseLink } from "../typed-link.js";

export interface MonitorFlags {
  /** In milliseconds. */
  readonly every?: number;
  readonly json?: boolean;
}

function roundText({ time, verdict, build, board, files, differences, outage = "" }: MonitorRound): string {
  const recorded = board ? "The board records the same." : "The election is not open, so the board has no list yet.";
  const headline = {
    same: `same: ${counted(files, "file")} as in this build, whose digest is ${build}. ${recorded}`,
    differs: `DIFFERS: ${counted(differences.length, "difference")} in ${counted(files, "file")} and the board's list.`,
    unusable: `unusable: ${outage}`,
  }[verdict];
  const details = differences.map(({ path, problem }) => `${path ? `${path}: ` : ""}${describe(en, problem)}`);
  if (verdict === "differs" && outage) details.push(`Not everything was compared. ${outage}`);
  return [`${time} ${printable(headline)}`, ...details.map((detail) => `  ${printable(detail)}`)].join("\n");
}

function roundJson(round: MonitorRound): string {
  const differences = round.differences.map(({ problem, ...fields }) => ({
    ...fields,
    message: describe(en, problem),
  }));
  return printableJson({ ...round, differences }).replace(/\n */g, "");
}

export async function monitor(url: string, { every, json }: MonitorFlags): Promise<void> {
  const [link, build] = [parseLink(url), ownPages()];
  const stop = new AbortController();
  const { signal } = stop;
  void stopRequested().then(() => {
    stop.abort();
  });
  const isStopped = (): boolean => signal.aborted;
  const verdicts = new Set<MonitorRound["verdict"]>();
  while (!isStopped()) {
    const round = await monitorRound(link, build, signal);
    if (isStopped() && round.verdict === "unusable") break;
    verdicts.add(round.verdict);
    console.log(json ? roundJson(round) : roundText(round));
    if (every === undefined) break;
    // The pause is random, since a box could tell regular visits from those of voters.
    await pause(every / 2 + randomInt(every), undefined, { signal }).catch(() => undefined);
  }
  process.exitCode = verdicts.has("differs") ? EXIT.failed : verdicts.has("same") ? EXIT.fine : EXIT.unusable;
}
