/** A worker of `ThreadedCheckers`. It has an engine of its own, which computes on this same thread. */
import { parentPort, workerData } from "node:worker_threads";
import { LruCache, type KernelName } from "@ostrakon/crypto-lib";
import { createEngine } from "@ostrakon/crypto-lib/engine";
import { setUp, withKeys, type Election, type Setup } from "../election.js";
import { Refusal } from "../refusal.js";
import { UntrustedElements } from "../values.js";
import { localCheckers } from "./local.js";
import { KNOWN_ELECTIONS, type Answer, type Batch, type Call, type Outcome } from "./wire.js";

const checkers = localCheckers(await createEngine({ kernel: workerData as KernelName, threads: 0 }));
const elections = new LruCache<number, Setup>(KNOWN_ELECTIONS);

function electionOf({ election, introduction }: Call): Setup | undefined {
  if (!introduction) return elections.get(election);
  const setup = setUp(introduction.manifest);
  const keys = introduction.keys?.map(new UntrustedElements(setup.group, "The election's key").element);
  return elections.set(election, keys ? withKeys(setup, keys) : setup);
}

async function answer({ id, calls }: Batch): Promise<Answer> {
  // The next batch may come while this one waits for its powers, and must find the elections in the sender's order.
  const owners = calls.map(electionOf);
  const outcomes: Outcome[] = [];
  for (const [i, { check, input }] of calls.entries()) {
    try {
      outcomes.push({ value: await checkers[check](owners[i] as Election, input as never) });
    } catch (error) {
      const { message, stack } = error as Error;
      outcomes.push({ error: message, stack, reason: error instanceof Refusal ? error.reason : undefined });
    }
  }
  return { id, outcomes };
}

parentPort?.on("message", (batch: Batch) => void answer(batch).then((reply) => parentPort?.postMessage(reply)));
