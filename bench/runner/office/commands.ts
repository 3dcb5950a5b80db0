/** An officer's commands from the voter list to the finished folder, each in a process of its own. */
import { cp, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Readable } from "node:stream";
import type { Context } from "@ostrakon/crypto-lib";
import { readElectionFile } from "@ostrakon/office";
import { SimulatedElection } from "@ostrakon/simulation";
import { httpTransport } from "@ostrakon/transport/http";
import { demandCorrect, timed } from "../../src/suites/suite.js";
import { operatorToken, startMeasured } from "../election/measured.js";
import { withMailServer } from "./mail-server.js";

export interface Measurement {
  readonly name: string;
  /** Whether its time may grow with the roll. */
  readonly isLinear: boolean;
  readonly ms: number;
  readonly peakMiB: number;
}

export interface Place {
  readonly boxUrl: string;
  /** Holds the box's data in `box`, and gets all other files. */
  readonly folder: string;
  /** Gets copies of the box's data and of the office, as they are before the close. */
  readonly kept?: string;
}

const ELECTION = JSON.stringify({
  title: "Benchmark",
  timezone: "UTC",
  opens: "2020-01-01 09:00",
  closes: new Date(Date.now() + 90 * 86_400_000).toISOString().slice(0, 10) + " 09:00",
  guardians: { count: 1, quorum: 1 },
  contests: [{ id: "q", title: "Which one?", options: ["a", "b"].map((id) => ({ id, name: id })) }],
});

/** So many voters join with a second list, and get printed sheets. */
export const LATE_VOTERS = 1000;
/** The quick commands run this often, and the fastest run counts. */
const REPEATS = 3;
const [MAILS, BALLOTS] = [100, 10];
const PASSWORD = "a password for the benchmark";

const idOf = (voter: number): string => `M${(voter * 7919) % 10_000_019}`;

function* listLines(voters: number): Iterable<string> {
  yield "id,name,email,language,town\n";
  for (let first = 1; first <= voters; first += 1000) {
    const ids = Array.from({ length: Math.min(1000, voters - first + 1) }, (_, i) => idOf(first + i));
    yield ids.map((id) => `${id},Zoë Przykładowa-${id},member.${id}@example.org,en,Exampleton\n`).join("");
  }
}

/** Reads all of an output, and keeps its beginning and its end. */
async function readEnds(output: Readable): Promise<string> {
  let [head, tail] = ["", ""];
  for await (const piece of output.setEncoding("utf8") as AsyncIterable<string>) {
    if (head.length < 10_000) head += piece;
    else tail = (tail + piece).slice(-10_000);
  }
  return head + tail;
}

/** In the end the roll has had `size` voters. Each command's output must have the words that are given with it. */
export async function runCommands(context: Context, place: Place, size: number): Promise<Measurement[]> {
  const { boxUrl, folder, kept } = place;
  const path = (name: string): string => join(folder, name);
  const read = readElectionFile(Buffer.from(ELECTION));
  if (!("draft" in read)) throw new Error(`The benchmark's election is not valid: ${JSON.stringify(read.problems)}`);
  const setup = { context, folder, transport: httpTransport(fetch), box: { url: boxUrl, token: operatorToken } };
  const simulated = await SimulatedElection.create(setup, read.draft, { trial: false });
  await simulated.office.release();

  const measurements = new Map<string, Measurement>();
  async function measure(
    { name, isLinear }: Pick<Measurement, "name" | "isLinear">,
    args: string[],
    { words, office = simulated.folder, status = 0 }: { words: string; office?: string; status?: number },
  ): Promise<void> {
    const variables = { OSTRAKON_OFFICE: office, OSTRAKON_OPERATOR_TOKEN: operatorToken, OSTRAKON_PASSWORD: PASSWORD };
    const { result, ms } = await timed(() => {
      const command = startMeasured(args, variables);
      return Promise.all([readEnds(command.output), command.awaitEnd(status)]);
    });
    const [output, { peakMiB }] = result;
    if (!output.includes(words)) throw new Error(`${name} did not print "${words}", but: ${output}`);
    console.error(`${name}, at ${size}: ${Math.round(ms)} ms, ${Math.round(peakMiB)} MiB`);
    const before = measurements.get(name) ?? { ms, peakMiB };
    measurements.set(name, { name, isLinear, ms: Math.min(ms, before.ms), peakMiB: Math.max(peakMiB, before.peakMiB) });
  }
  const long = (name: string, rest: string[], words: string, more = {}): Promise<void> =>
    measure({ name, isLinear: true }, [...name.split(",")[0].split(" "), ...rest], { words, ...more });
  async function quick(name: string, rest: (run: number) => string[], words: string): Promise<void> {
    for (let run = 1; run <= REPEATS; run++)
      await measure({ name, isLinear: false }, [...name.split(" "), ...rest(run)], { words });
  }
  const voters = (count: number): string => `${count.toLocaleString("en")} voters`;

  const [early, listed] = [size - LATE_VOTERS - REPEATS, size - REPEATS];
  await writeFile(path("election.yaml"), ELECTION);
  await writeFile(path("early.csv"), listLines(early));
  await writeFile(path("late.csv"), listLines(listed));
  await long("voters check --json", [path("early.csv")], `"rows": ${early}`);
  await long("voters import", [path("early.csv")], `Added ${voters(early)}`);
  await long("election open", [], `The roll has ${voters(early)}`);

  const sender = ["--from", "vote@example.org", "--smtp"];
  const invited = await withMailServer(MAILS, (url) =>
    long(`codes mail, until ${MAILS} have gone`, [...sender, url], `sent ${MAILS} of ${early}`, { status: 1 }),
  );
  const ids = Array.from({ length: BALLOTS }, (_, i) => idOf(i + 1));
  for (const { sheet, ...voter } of (await simulated.office.revealCodes({ voters: ids })).voters)
    await simulated.send({ ...voter, code: sheet.votingCode ?? "" }, { q: ["a"] });
  await simulated.office.release();
  const reminded = await withMailServer(MAILS, (url) => long("codes remind", [...sender, url], "Reminder 1"));
  demandCorrect(invited === MAILS && reminded === MAILS - BALLOTS);
  await long("codes export", [path("codes.csv")], voters(early - MAILS));
  await long(`voters import, of ${LATE_VOTERS} more`, [path("late.csv")], `Added ${voters(LATE_VOTERS)}`);
  await long("codes print, for those", [path("sheets")], `${LATE_VOTERS.toLocaleString("en")} sheets`);

  await quick("voters add", (run) => [`late-${run}@example.org`], "is on the roll");
  await quick("voters replace --yes", (run) => [`member.${idOf(MAILS + run)}@example.org`], "has a new code");
  await quick("voters remove --yes", (run) => [idOf(2 * MAILS + run)], "is off the roll");
  await quick("election notice", (run) => [`Notice ${run}`], "now show the notice");
  await quick("election status", () => [], `${BALLOTS} of ${listed.toLocaleString("en")}`);
  await long("codes status", [], `Taken by the mail server: ${MAILS}`);
  await long("codes status --json", [], '"standing": "mailed"');
  await long("codes status --csv", [], "late-1@example.org");
  await long("codes status --not-voted", [], `Not voted: ${(listed - BALLOTS).toLocaleString("en")} of`);
  await long("election backup", [path("office.backup")], "backed up");
  await long("election restore", [path("office.backup")], "now holds the backup", { office: path("restored") });
  if (kept) {
    await cp(path("box"), join(kept, "box"), { recursive: true });
    await cp(simulated.folder, join(kept, "office"), { recursive: true });
  }

  await long("election close --early --yes", [], "The election is closed");
  demandCorrect((await simulated.attend())?.q.a === BALLOTS);
  await long("election export", [path("record")], "ostrakon verify");
  await long("election finish --yes", [], `a list of ${voters(listed)}`);
  const like = [simulated.folder, path("election.yaml")];
  await long("election create --like", like, voters(listed), { office: path("run-off") });
  return [...measurements.values()];
}
