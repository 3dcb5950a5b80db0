import { randomUUID } from "node:crypto";
import { existsSync, rmSync } from "node:fs";
import { mkdir, mkdtemp, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openSqlite, startBox } from "@ostrakon/ballot-box";
import { range } from "@ostrakon/crypto-lib";
import { createEngine } from "@ostrakon/crypto-lib/engine";
import { sheetPages, type Draft } from "@ostrakon/office";
import { createRandom } from "@ostrakon/prng";
import { BoxClient, canonicalJson, contestsOf, countsFrom, type Counts } from "@ostrakon/protocol";
import { createLogger } from "@ostrakon/server-kit";
import { Children } from "../children.js";
import { EXIT, UsageError } from "../errors.js";
import { loadElectionFile, writeRecord, writeWhole } from "../files.js";
import { showProgress } from "../progress.js";
import { pick, simulatedChoices, simulatedRoll } from "../simulation.js";
import { StagedElection, type Stage } from "../staged-election.js";

export interface RehearseFlags {
  readonly ballots: number;
  readonly out: string;
}

const SAMPLE_SHEETS = 3;

/** Casts a ballot for each of the first `ballots` voters, a few at a time, and counts what they chose. */
async function castAll({ context }: Stage, staged: StagedElection, ballots: number): Promise<Counts> {
  const { manifest } = staged.election;
  const expected = countsFrom(manifest.contests, () => 0);
  const progress = showProgress("Voting");
  const queue = staged.voters.slice(0, ballots).values();
  let done = 0;
  await Promise.all(
    range(Math.min(2 * context.engine.threads + 1, 8)).map(async () => {
      for (const voter of queue) {
        const choices = simulatedChoices(context.random, contestsOf(manifest, voter.group));
        await staged.vote(voter, choices);
        for (const [contest, options] of Object.entries(choices)) {
          for (const option of options) expected[contest][option] += voter.weight;
        }
        progress.update(++done, ballots);
      }
    }),
  );
  progress.end();
  return expected;
}

async function perform(stage: Stage, draft: Draft, { ballots, out }: RehearseFlags): Promise<boolean> {
  const { random } = stage.context;
  const { count, quorum } = draft.guardians;
  console.error(`Holding the key ceremony of ${count} guardians.`);
  // Some voters stay at home.
  const staged = await StagedElection.open(stage, draft, simulatedRoll(random, draft, ballots + 1 + (ballots >> 3)));
  const sheets = staged.voters.slice(0, SAMPLE_SHEETS).flatMap(({ issued }) => issued?.sheet ?? []);
  if (sheets.length > 0) {
    await writeWhole(
      join(out, "sample-sheets.html"),
      sheetPages(staged.election.manifest, "the booth's address", sheets),
    );
  }
  console.error(`Casting ${ballots} ballots.`);
  const expected = await castAll(stage, staged, ballots);
  // With return codes, one more voter stops before confirming, and must not be counted.
  const { group, issued } = staged.voters[ballots];
  if (issued)
    await staged.send(staged.voters[ballots], simulatedChoices(random, contestsOf(staged.election.manifest, group)));
  const present = pick(random, range(count), quorum).map((i) => i + 1);
  console.error(`Closing. Guardians ${present.join(", ")} check the board and decrypt.`);
  const counts = await staged.count(present);
  await writeFile(join(out, "expected.json"), `${JSON.stringify(expected, undefined, 2)}\n`);
  await writeRecord(stage.box.board(staged.election.manifest.id), join(out, "record"));
  return canonicalJson(counts) === canonicalJson(expected);
}

export async function rehearse(file: string, flags: RehearseFlags): Promise<void> {
  const draft = await loadElectionFile(file);
  const record = join(flags.out, "record");
  if (existsSync(record) && !existsSync(join(flags.out, "expected.json"))) {
    throw new UsageError(`${record} exists and is not from a rehearsal. Choose another folder with --out.`);
  }
  await mkdir(flags.out, { recursive: true });
  const scratch = await mkdtemp(join(tmpdir(), "ostrakon-rehearsal-"));
  process.once("exit", () => {
    rmSync(scratch, { recursive: true, force: true });
  });
  process.once("SIGINT", () => process.exit(130));

  const operatorToken = randomUUID();
  const store = await openSqlite(join(scratch, "box.sqlite"));
  const box = await startBox({
    host: "127.0.0.1",
    port: 0,
    log: createLogger("ballot-box", "warn"),
    store,
    operatorToken,
  });
  const engine = await createEngine();
  const children = new Children();
  try {
    const codeService =
      draft.scheme === "return-codes" ? await children.startCodeService(join(scratch, "codes")) : undefined;
    const context = { engine, random: createRandom() };
    const stage = { context, box: new BoxClient(box.url, fetch), operatorToken, codeService, progress: showProgress };
    const agrees = await perform(stage, draft, flags);
    console.log(`The result ${agrees ? "matches" : "does NOT match"} what the simulated voters chose.`);
    console.log(`Next, check the record: ostrakon verify ${record}`);
    process.exitCode = agrees ? EXIT.fine : EXIT.failed;
  } finally {
    await Promise.all([engine.close(), box.stop(), children.stop()]);
  }
}
