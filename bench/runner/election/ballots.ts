/** Ballots that are made beforehand on all cores, and kept on disk. */
import { fork } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { chunks, range } from "@ostrakon/crypto-lib";
import type { Answer } from "@ostrakon/protocol";
import type { Done, Order } from "./ballot-process.js";
import { OPTIONS, type OpenElection } from "./opening.js";

/** Rejects if the process ends before it answers. */
type Ask = (order: Order) => Promise<Done>;

export interface Ballots {
  /** In the voters' order. */
  readonly files: readonly string[];
  /** Has every thread verify the first `count` ballots of a file, all at the same time. */
  verifyBare(file: string, count: number): Promise<Done[]>;
}

interface BallotPlan {
  readonly folder: string;
  readonly threads: number;
  readonly minFiles: number;
  /** By default, voter i chooses option i modulo 5. */
  readonly answers?: readonly Answer[];
}

const MAX_BALLOTS_IN_FILE = 500;

function startBallotProcess(): { ask: Ask; stop(): void } {
  const child = fork(new URL("ballot-process.ts", import.meta.url));
  const ended = once(child, "exit").then(() => undefined);
  return {
    stop: () => child.kill(),
    async ask(order) {
      child.send(order);
      const answer = await Promise.race([once(child, "message"), ended]);
      if (!answer) throw new Error("A process that makes and verifies ballots has stopped.");
      return answer[0] as Done;
    },
  };
}

/** Makes a ballot for each voter, in at least `minFiles` files in `folder`, and runs `use` on them. */
export async function withBallots<T>(
  { status: { manifest, keys }, codes }: OpenElection,
  { folder, threads, minFiles, answers }: BallotPlan,
  use: (ballots: Ballots) => Promise<T>,
): Promise<T> {
  const status = { manifest, keys };
  const votes = codes.map((code, i) => ({ code, answer: answers?.[i] ?? [OPTIONS[i % OPTIONS.length]] }));
  const parts = chunks(votes, Math.min(MAX_BALLOTS_IN_FILE, Math.ceil(votes.length / minFiles)));
  const files = parts.map((_, i) => join(folder, `ballots-${i}.jsonl`));
  const processes = range(threads).map(startBallotProcess);
  try {
    const queue = parts.entries();
    await Promise.all(
      processes.map(async ({ ask }) => {
        for (const [i, make] of queue) await ask({ status, file: files[i], make });
      }),
    );
    const verifyBare: Ballots["verifyBare"] = (file, verify) =>
      Promise.all(processes.map(({ ask }) => ask({ status, file, verify })));
    return await use({ files, verifyBare });
  } finally {
    for (const each of processes) each.stop();
  }
}

/** The bodies of the requests in these files. */
export async function* readBallots(files: readonly string[]): AsyncGenerator<string, void> {
  for (const file of files) yield* (await readFile(file, "utf8")).split("\n");
}
