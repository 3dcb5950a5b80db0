/** A process with one thread, which makes ballots, and verifies them with nothing around it. */
import { readFile, writeFile } from "node:fs/promises";
import { createEngine } from "@ostrakon/crypto-lib/engine";
import { createRandom } from "@ostrakon/prng";
import { authenticateBallot, checkElection, credentialOf, prepareBallot, verifyBallot } from "@ostrakon/protocol";
import type { Answer, Ballot, Election, Message, Status } from "@ostrakon/protocol";
import { digestOf } from "@ostrakon/protocol/encoding";

export interface Vote {
  readonly code: string;
  readonly answer: Answer;
}

/** A file has a ballot on each line, which is the body of its request. */
export type Order = { readonly status: Pick<Status, "manifest" | "keys">; readonly file: string } & (
  { readonly make: readonly Vote[] } | { readonly verify: number }
);

export interface Done {
  readonly ballots: number;
  readonly ms: number;
  readonly cpuMs: number;
}

process.on("disconnect", () => process.exit());
const context = createEngine({ threads: 0 }).then((engine) => ({ engine, random: createRandom() }));
let known: Election | undefined;

async function make(election: Election, { code, answer }: Vote): Promise<string> {
  const key = credentialOf(election.manifest.id, code);
  const prepared = await prepareBallot(await context, election, { key, group: "all" });
  return JSON.stringify(await prepared.seal({ q: answer }, null));
}

/** All that a posted ballot needs: parsing, the voter's signature and the proofs. */
async function verify(election: Election, posted: string): Promise<void> {
  const message = JSON.parse(posted) as Message<Ballot>;
  await authenticateBallot(election, message, digestOf(message.body));
  await verifyBallot((await context).engine, election, { group: "all" }, message.body);
}

async function carryOut(order: Order): Promise<Done> {
  const election = (known ??= await checkElection((await context).engine, order.status));
  const lines = "verify" in order ? (await readFile(order.file, "utf8")).split("\n", order.verify) : [];
  const [began, used] = [performance.now(), process.cpuUsage()];
  if ("make" in order) {
    for (const vote of order.make) lines.push(await make(election, vote));
    await writeFile(order.file, lines.join("\n"));
  } else for (const line of lines) await verify(election, line);
  const { user, system } = process.cpuUsage(used);
  return { ballots: lines.length, ms: performance.now() - began, cpuMs: (user + system) / 1000 };
}

process.on("message", (order: Order) => void carryOut(order).then((done) => process.send?.(done)));
