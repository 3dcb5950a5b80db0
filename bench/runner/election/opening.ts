/** The benchmarks' election: one contest, and one guardian, who runs the real command. */
import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { range, type Context } from "@ostrakon/crypto-lib";
import { Office, readElectionFile, type Draft } from "@ostrakon/office";
import type { Status } from "@ostrakon/protocol";
import { httpTransport } from "@ostrakon/transport/http";
import { operatorToken, runMeasured, type Finished } from "./measured.js";

export const OPTIONS = ["a", "b", "c", "d", "e"];

export interface Plan {
  readonly boxUrl: string;
  /** Gets the office's folder and the guardian's files. */
  readonly folder: string;
  readonly voters: number;
  /** The default group if there is none. */
  readonly group?: string;
}

export interface OpenElection {
  readonly id: string;
  readonly status: Status;
  /** The voters' codes. */
  readonly codes: readonly string[];
  /** Closes the election at the box's present address. Gives the guardian's visit, in which it audits and decrypts. */
  count(boxUrl: string): Promise<Finished>;
}

function draftOf(group: string | undefined): Draft {
  const file = {
    title: "Benchmark",
    timezone: "UTC",
    opens: "2020-01-01 09:00",
    closes: "2020-01-02 09:00",
    group,
    guardians: { count: 1, quorum: 1 },
    contests: [{ id: "q", title: "Which one?", options: OPTIONS.map((id) => ({ id, name: id })) }],
  };
  const read = readElectionFile(Buffer.from(JSON.stringify(file)));
  if (!("draft" in read)) throw new Error(`The benchmark's election is not valid: ${JSON.stringify(read.problems)}`);
  const [opens, closes] = [-1, 30 * 24].map((hours) => new Date(Date.now() + hours * 3_600_000).toISOString());
  return { ...read.draft, opens, closes };
}

export async function fetchStatus(boxUrl: string, id: string): Promise<Status> {
  const status = await httpTransport(fetch).box(boxUrl).status(id);
  if (!status) throw new Error("The box has lost the election.");
  return status;
}

export async function openElection({ engine, random }: Context, plan: Plan): Promise<OpenElection> {
  const password = { OSTRAKON_PASSWORD: randomUUID() };
  const runGuardian = (...args: string[]): Promise<Finished> =>
    runMeasured(["guardian", ...args, "--key", join(plan.folder, "guardian.json")], password);

  /** A box that has been started again has another port. */
  async function withOffice<T>(boxUrl: string, use: (office: Office) => Promise<T>): Promise<T> {
    const http = httpTransport(fetch);
    const transport = { ...http, box: () => http.box(boxUrl) };
    const office = new Office({ folder: join(plan.folder, "office"), transport, getEngine: () => engine });
    return use(office).finally(() => office.release());
  }

  const { id, codes } = await withOffice(plan.boxUrl, async (office) => {
    const box = { url: plan.boxUrl, token: operatorToken };
    const { id, links } = await office.create(draftOf(plan.group), { random, box, trial: true });
    const { output } = await runGuardian("join", links.guardian, "--name", "Guardian");
    await office.appointGuardians([/holds no secret:\n(.*)/.exec(output)?.[1] ?? ""]);
    await runGuardian("attend");
    const fields = { group: "all", weight: 1, email: "", name: "", language: "", extra: {} };
    await office.importVoters({ voters: range(plan.voters).map((i) => ({ ...fields, id: `v${i}`, line: i + 1 })) });
    await office.open();
    return { id, codes: (await office.revealCodes()).voters.map(({ sheet }) => sheet.votingCode ?? "") };
  });

  async function count(boxUrl: string): Promise<Finished> {
    await withOffice(boxUrl, (office) => office.close({ early: true }));
    const { closedBoard = "" } = await fetchStatus(boxUrl, id);
    return runGuardian("attend", "--box", boxUrl, "--board", closedBoard, "--wait");
  }

  return { id, codes, status: await fetchStatus(plan.boxUrl, id), count };
}
