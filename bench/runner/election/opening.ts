/** The benchmarks' election: one contest, and guardians who run the real command. */
import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { between, range, type Context } from "@ostrakon/crypto-lib";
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
  /** The settings of the contest `q`, as in an election file. By default a voter chooses one of `OPTIONS`. */
  readonly contest?: object;
  /** By default there is one. */
  readonly guardians?: Draft["guardians"];
}

export interface OpenElection {
  readonly id: string;
  readonly status: Status;
  /** The voters' codes. */
  readonly codes: readonly string[];
  /** Closes the election at the box's present address, and gives the closed board's hash. */
  close(boxUrl: string): Promise<string>;
  /** One visit of the guardian with this number, from 1. */
  attend(guardian: number, ...flags: string[]): Promise<Finished>;
}

function draftOf({ group, contest, guardians = { count: 1, quorum: 1 } }: Plan): Draft {
  const file = {
    title: "Benchmark",
    timezone: "UTC",
    opens: "2020-01-01 09:00",
    closes: "2020-01-02 09:00",
    group,
    guardians,
    contests: [{ id: "q", title: "Which one?", options: OPTIONS.map((id) => ({ id, name: id })), ...contest }],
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
  const runGuardian = (guardian: number, ...args: string[]): Promise<Finished> =>
    runMeasured(["guardian", ...args, "--key", join(plan.folder, `guardian-${guardian}.json`)], password);
  const attend: OpenElection["attend"] = (guardian, ...flags) => runGuardian(guardian, "attend", ...flags);

  /** A box that has been started again has another port. */
  async function withOffice<T>(boxUrl: string, use: (office: Office) => Promise<T>): Promise<T> {
    const http = httpTransport(fetch);
    const transport = { ...http, box: () => http.box(boxUrl) };
    const office = new Office({ folder: join(plan.folder, "office"), transport, getEngine: () => engine });
    return use(office).finally(() => office.release());
  }

  const { id, codes } = await withOffice(plan.boxUrl, async (office) => {
    const box = { url: plan.boxUrl, token: operatorToken };
    const draft = draftOf(plan);
    const { id, links } = await office.create(draft, { random, box, trial: true });
    const guardians = between(1, draft.guardians.count);
    const joined = await Promise.all(
      guardians.map((i) => runGuardian(i, "join", links.guardian, "--name", `Guardian ${i}`)),
    );
    await office.appointGuardians(joined.map(({ output }) => /holds no secret:\n(.*)/.exec(output)?.[1] ?? ""));
    await Promise.all(guardians.map((i) => attend(i, "--wait")));
    const fields = { group: "all", weight: 1, email: "", name: "", language: "", extra: {} };
    await office.importVoters({ voters: range(plan.voters).map((i) => ({ ...fields, id: `v${i}`, line: i + 1 })) });
    await office.open();
    return { id, codes: (await office.revealCodes()).voters.map(({ sheet }) => sheet.votingCode ?? "") };
  });

  async function close(boxUrl: string): Promise<string> {
    await withOffice(boxUrl, (office) => office.close({ early: true }));
    return (await fetchStatus(boxUrl, id)).closedBoard ?? "";
  }

  return { id, codes, status: await fetchStatus(plan.boxUrl, id), close, attend };
}
