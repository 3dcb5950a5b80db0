/** The benchmarks' election: one guardian, and one contest. */
import { range, type Context } from "@ostrakon/crypto-lib";
import { readElectionFile } from "@ostrakon/office";
import { SimulatedElection } from "@ostrakon/simulation";
import { httpTransport } from "@ostrakon/transport/http";
import { operatorToken } from "./measured.js";

export const OPTIONS = ["a", "b", "c", "d", "e"];

export interface Plan {
  readonly boxUrl: string;
  /** Gets the office's folder. */
  readonly folder: string;
  readonly voters: number;
  /** The default group if there is none. */
  readonly group?: string;
}

export function openElection(context: Context, { boxUrl, folder, voters, group }: Plan): Promise<SimulatedElection> {
  const file = {
    title: "Benchmark",
    timezone: "UTC",
    opens: "2020-01-01 09:00",
    closes: "2100-01-01 09:00",
    group,
    guardians: { count: 1, quorum: 1 },
    contests: [{ id: "q", title: "Which one?", options: OPTIONS.map((id) => ({ id, name: id })) }],
  };
  const read = readElectionFile(Buffer.from(JSON.stringify(file)));
  if (!("draft" in read)) throw new Error(`The benchmark's election is not valid: ${JSON.stringify(read.problems)}`);
  const setup = { context, folder, transport: httpTransport(fetch), box: { url: boxUrl, token: operatorToken } };
  const roll = range(voters).map(() => ({ group: "all", weight: 1 }));
  return SimulatedElection.open(setup, read.draft, roll);
}
