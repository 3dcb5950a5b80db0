import { existsSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { range } from "@ostrakon/crypto-lib";
import { sheetPages, type Draft } from "@ostrakon/office";
import { contestsOf, credentialKindNameOf, fingerprintOf, traitsOf, votingLink } from "@ostrakon/protocol";
import { canonicalJson } from "@ostrakon/protocol/encoding";
import { castRandomBallots, drawChoices, drawRoll, drawSubset, SimulatedElection } from "@ostrakon/simulation";
import type { CastBallot, SimulationSetup } from "@ostrakon/simulation";
import { TaskBar } from "../terminal/progress.js";
import { CODES_INSTEAD, showTasksOn } from "../trial/display.js";
import { expectedResultOf } from "../trial/expected-result.js";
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
const MERGED_AS_SUGGESTED =
  "The names that were written in were merged as the office suggests. In a real election, the result waits for you to do that.";
const EQUAL_WEIGHTS =
  "Every simulated voter has the weight 1. Whether your own weights can be counted is what ostrakon voters check LIST --election FILE says.";

/** Resolves to whether the published result is what follows from the voters' choices. */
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
  const simulated = await SimulatedElection.open(
    { ...setup, ...showTasksOn(bar) },
    { ...draft, onCue: undefined },
    roll,
  );
  const { manifest, voters, office } = simulated;
  const sheets = voters.slice(0, SAMPLE_SHEETS).flatMap(({ sheet }) => sheet ?? []);
  if (sheets.length > 0) {
    const link = votingLink("https://vote.example.org", manifest.id, fingerprintOf(simulated.election));
    await writeWhole(join(out, "sample-sheets.html"), sheetPages(manifest, link, sheets));
  }
  announce(`Casting ${ballots} ballots.`);
  const cast: CastBallot[] = [];
  const chosen = await castRandomBallots(context, simulated, ballots, (done, total, ballot) => {
    cast.push(ballot);
    bar.update("Voting", done, total);
  });
  // With return codes, one more voter stops before confirming, and must not be counted.
  const { group, sheet } = voters[ballots];
  if (sheet) await simulated.send(voters[ballots], drawChoices(random, contestsOf(manifest, group)));
  const present = drawSubset(random, range(count), quorum).map((i) => i + 1);
  announce(`Closing. Guardians ${present.join(", ")} check the board and decrypt.`);
  await simulated.count(present);
  const status = await simulated.box.status(manifest.id);
  const { counts = {}, withheld = {}, accepted = {}, details = {}, groups = [], lot } = status ?? {};
  const expected = expectedResultOf(simulated, cast, { counts: chosen, groups, lot });
  await writeFile(join(out, "expected.json"), `${JSON.stringify(expected.counts, undefined, 2)}\n`);
  await office.exportRecord((lines) => writeRecord(join(out, "record"), lines));
  await office.release();
  bar.end();
  console.log(`${resultText(manifest, { counts, withheld, accepted, details, lot, groups })}\n`);
  if (simulated.merges.length > 0) console.log(MERGED_AS_SUGGESTED);
  if (Object.values(withheld).includes("too-few-ballots"))
    console.log(
      `To see every contest counted, rehearse with --ballots ${draft.minimumBallots * draft.voterGroups.length} or more.`,
    );
  if (draft.maxWeight > 1 && roll.every(({ weight }) => weight === 1)) console.log(EQUAL_WEIGHTS);
  return canonicalJson({ counts, withheld, accepted, details }) === canonicalJson(expected);
}

export async function rehearse(file: string, flags: RehearseFlags): Promise<void> {
  const { draft } = await loadElectionFile(file);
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
