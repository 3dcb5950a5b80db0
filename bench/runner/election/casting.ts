/** Ballots that are made beforehand, and the two things that are timed on them. */
import { Agent, request } from "node:http";
import { chunks, range, type Context, type Engine } from "@ostrakon/crypto-lib";
import { credentialOf, prepareBallot, verifyBallot } from "@ostrakon/protocol";
import type { Ballot, Election, Message } from "@ostrakon/protocol";
import type { SimulatedVoter } from "@ostrakon/simulation";
import { timed } from "../../src/suites/suite.js";
import { OPTIONS } from "./opening.js";

/** The box and the bare loop take turns this often, so that changes in the machine's speed affect both. */
const TURNS = 10;
const BARE_BALLOTS_PER_TURN = 100;

/** Keeps every thread busy, and stays within what the box allows one client. */
async function sideBySide<T>(engine: Engine, items: readonly T[], work: (item: T) => Promise<unknown>): Promise<void> {
  const queue = items.values();
  await Promise.all(
    range(Math.min(4 * engine.threads, 100)).map(async () => {
      for (const item of queue) await work(item);
    }),
  );
}

/** Voter i chooses option i modulo 5. Each ballot is the body of its request. */
export async function makeBallots(
  context: Context,
  election: Election,
  voters: readonly SimulatedVoter[],
): Promise<Buffer[]> {
  const ballots: Buffer[] = [];
  await sideBySide(context.engine, range(voters.length), async (i) => {
    const key = credentialOf(election.manifest.id, voters[i].code);
    const prepared = await prepareBallot(context, election, { key, group: "all" });
    ballots[i] = Buffer.from(JSON.stringify(await prepared.seal({ q: [OPTIONS[i % OPTIONS.length]] }, null)));
  });
  return ballots;
}

/** `fetch` would take several times as much of the processor away from the box. */
export const post = (url: string, agent: Agent, ballot: Buffer): Promise<void> =>
  new Promise((resolve, reject) => {
    request(url, { method: "POST", agent }, (response) => {
      if (response.resume().statusCode === 200) resolve();
      else reject(new Error(`The box answered a ballot with status ${String(response.statusCode)}.`));
    })
      .on("error", reject)
      .end(ballot);
  });

/** Casts them all. Resolves to the time for each ballot in the box, and in a bare loop over `verifyBallot`. */
export async function castAll(
  engine: Engine,
  election: Election,
  boxUrl: string,
  ballots: readonly Buffer[],
): Promise<{ boxMs: number; bareMs: number }> {
  const url = `${boxUrl}/api/elections/${election.manifest.id}/board`;
  const agent = new Agent({ keepAlive: true });
  const bare = (part: readonly Buffer[]): Promise<{ ms: number }> => {
    const bodies = part.map((ballot) => (JSON.parse(ballot.toString()) as Message<Ballot>).body);
    return timed(() => sideBySide(engine, bodies, (body) => verifyBallot(engine, election, { group: "all" }, body)));
  };
  await bare(ballots.slice(0, BARE_BALLOTS_PER_TURN / 4));
  let [boxMs, bareMs, sampled] = [0, 0, 0];
  for (const part of chunks(ballots, Math.ceil(ballots.length / TURNS))) {
    boxMs += (await timed(() => sideBySide(engine, part, (ballot) => post(url, agent, ballot)))).ms;
    const sample = part.slice(0, BARE_BALLOTS_PER_TURN);
    bareMs += (await bare(sample)).ms;
    sampled += sample.length;
  }
  agent.destroy();
  return { boxMs: boxMs / ballots.length, bareMs: bareMs / sampled };
}
