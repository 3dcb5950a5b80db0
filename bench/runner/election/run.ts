/** One whole election, through a real `ostrakon box`, `ostrakon guardian` and `ostrakon verify`. */
import { once } from "node:events";
import { createWriteStream } from "node:fs";
import { mkdir, stat } from "node:fs/promises";
import { get, type IncomingMessage } from "node:http";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import type { Context } from "@ostrakon/crypto-lib";
import { parseManifest } from "@ostrakon/protocol";
import type { ValidRecord } from "@ostrakon/protocol/verification";
import { BOARD_FILE } from "@ostrakon/transport";
import { demandCorrect } from "../../src/suites/suite.js";
import { withBallots } from "./ballots.js";
import { castAll, TURNS, type Casting } from "./casting.js";
import { runMeasured, withBox, type Finished } from "./measured.js";
import { openElection, OPTIONS } from "./opening.js";
import { withUnit } from "./unit.js";

export interface RunPlan {
  /** The number of voters, who all vote. */
  readonly size: number;
  readonly group?: string;
  readonly folder: string;
  /** The folder that gets the record. */
  readonly record: string;
}

export interface Run extends Casting {
  readonly size: number;
  readonly group: string;
  /** The higher of the peaks before and after the restart. */
  readonly boxMiB: number;
  /** From the start of the box with all the ballots, until it answers for the election. */
  readonly restartMs: number;
  readonly guardian: Finished;
  readonly verifier: Finished;
  /** U, while the verifier ran. */
  readonly unitMs: number;
  readonly recordMiB: number;
}

/** `fetch` gives up after five minutes, and a box may take longer to load a board. */
async function request(url: string): Promise<IncomingMessage> {
  const [response] = (await once(get(url, { agent: false }), "response")) as [IncomingMessage];
  if (response.statusCode !== 200) throw new Error(`The box answered with status ${String(response.statusCode)}.`);
  return response;
}

export async function saveRecord(boxUrl: string, id: string, file: string): Promise<void> {
  await pipeline(await request(`${boxUrl}/api/elections/${id}/board`), createWriteStream(file));
}

export async function runElection(context: Context, { size, group, folder, record }: RunPlan): Promise<Run> {
  const began = performance.now();
  const announce = (step: string): void => {
    console.error(`${size} ballots, after ${Math.round((performance.now() - began) / 1000)} s: ${step}.`);
  };
  const [data, file] = [join(folder, "box"), join(record, BOARD_FILE)];
  for (const each of [folder, record]) await mkdir(each, { recursive: true });

  const voting = await withBox(data, async (box) => {
    announce("opening the election");
    const election = await openElection(context, { boxUrl: box.url, folder, voters: size, group });
    announce("making the ballots");
    const plan = { folder, threads: Math.max(1, context.engine.threads), minFiles: TURNS };
    const casting = await withBallots(election, plan, (ballots) => {
      announce("casting");
      return castAll(box, election.id, ballots);
    });
    return { election, casting };
  });
  const { election, casting } = voting.result;

  announce("starting the box again");
  const restarted = performance.now();
  const counting = await withBox(data, async ({ url }) => {
    (await request(`${url}/api/elections/${election.id}`)).resume();
    const restartMs = performance.now() - restarted;
    announce("closing and counting");
    const guardian = await election.attend(1, "--box", url, "--board", await election.close(url), "--wait");
    await saveRecord(url, election.id, file);
    return { restartMs, guardian };
  });

  announce("verifying");
  const { result: verifier, unitMs } = await withUnit(() => runMeasured(["verify", record, "--json"]));
  const { counts } = JSON.parse(verifier.output) as ValidRecord;
  demandCorrect(OPTIONS.every((id, i) => counts.q[id] === Math.ceil((size - i) / OPTIONS.length)));
  announce("done");
  const manifest = parseManifest(election.status.manifest);
  const [boxMiB, recordMiB] = [Math.max(voting.peakMiB, counting.peakMiB), (await stat(file)).size / 2 ** 20];
  return { size, group: manifest.group, ...casting, ...counting.result, boxMiB, verifier, unitMs, recordMiB };
}
