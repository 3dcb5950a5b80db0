import { existsSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { range } from "@ostrakon/crypto-lib";
import { sheetPages, type Draft } from "@ostrakon/office";
import { contestsOf, credentialKindNameOf, fingerprintOf, traitsOf, votingLink } from "@ostrakon/protocol";
import { canonicalJson } from "@ostrakon/protocol/encoding";
import { castRandomBallots, drawChoices, drawRoll, drawSubset, SimulatedElection } from "@ostrakon/simulation";
import type { SimulationSetup } from "@ostrakon/simulation";
import { TaskBar } from "../terminal/progress.js";
import { CODES_INSTEAD, showTasksOn } from "../trial/display.js";
import { withTrialServers } from "../trial/servers.js";
import { EXIT, UsageError } from "../errors.js";
import { loadElectionFile } from "../files/election-file.js";
import { writeWhole } from "../files/output-file.js";
import { writeRecord } from "../files/record.js";
import { resultText } from "../reports/result.js";
import { asArgument } from "../terminal/shell-argument.js";

export interface RehearseFlags {
  readonly ballots: number;
  readonly out: string;
}

const SAMPLE_SHEETS = 3;

/** Resolves to whether the result is what the voters chose. */
async function holdElection(setup: SimulationSetup, draft: Draft, { ballots, out }: RehearseFlags): Promise<boolean> {
  const { context } = setup;
  const { random } = context;
  const { count, quorum } = draft.guardians;
  const bar = new TaskBar();
  const announce = (step: string): void => {
    bar.end();
    console.error(step);
  };
  announce(`Holding the key ceremony of ${count} guardians.`);
  // Some voters stay at home.
  const roll = drawRoll(random, draft, ballots + 1 + (ballots >> 3));
  const simulated = await SimulatedElection.open({ ...setup, ...showTasksOn(bar) }, draft, roll);
  const { manifest, voters, office } = simulated;
  const sheets = voters.slice(0, SAMPLE_SHEETS).flatMap(({ sheet }) => sheet ?? []);
  if (sheets.length > 0) {
    const link = votingLink("https://vote.example.org", manifest.id, fingerprintOf(simulated.election));
    await writeWhole(join(out, "sample-sheets.html"), sheetPages(manifest, link, sheets));
  }
  announce(`Casting ${ballots} ballots.`);
  const expected = await castRandomBallots(context, simulated, ballots, (done, total) => {
    bar.update("Voting", done, total);
  });
  // With return codes, one more voter stops before confirming, and must not be counted.
  const { group, sheet } = voters[ballots];
  if (sheet) await simulated.send(voters[ballots], drawChoices(random, contestsOf(manifest, group)));
  const present = drawSubset(random, range(count), quorum).map((i) => i + 1);
  announce(`Closing. Guardians ${present.join(", ")} check the board and decrypt.`);
  const counts = await simulated.count(present);
  await writeFile(join(out, "expected.json"), `${JSON.stringify(expected, undefined, 2)}\n`);
  await office.exportRecord((lines) => writeRecord(join(out, "record"), lines));
  const { groups } = await office.overview();
  await office.release();
  bar.end();
  console.log(`${resultText(manifest, { counts, groups })}\n`);
  return canonicalJson(counts) === canonicalJson(expected);
}

export async function rehearse(file: string, flags: RehearseFlags): Promise<void> {
  const draft = await loadElectionFile(file);
  const record = join(flags.out, "record");
  if (existsSync(record) && !existsSync(join(flags.out, "expected.json"))) {
    throw new UsageError(`${record} exists and is not from a rehearsal. Choose another folder with --out.`);
  }
  await mkdir(flags.out, { recursive: true });
  const wanted = { codeService: traitsOf(draft).hasReturnCodes };
  const agrees = await withTrialServers(wanted, (setup) => holdElection(setup, draft, flags));
  console.log(`The result ${agrees ? "matches" : "does NOT match"} what the simulated voters chose.`);
  if (credentialKindNameOf(draft) !== "code") console.log(CODES_INSTEAD);
  console.log(`Next, check the record: ostrakon verify ${asArgument(record)}`);
  process.exitCode = agrees ? EXIT.fine : EXIT.failed;
}
