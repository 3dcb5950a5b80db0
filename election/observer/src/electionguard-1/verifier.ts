import { toHex, type Engine } from "@ostrakon/crypto-lib";
import { checkAttendance } from "./attendance.js";
import { examineBallot } from "./ballot.js";
import { checkElection } from "./election.js";
import { Equations } from "./equations.js";
import { Place, RecordRefusal } from "./fault.js";
import { group } from "./group.js";
import { hash } from "./hash.js";
import { FILES, FOLDERS, type RecordFiles } from "./layout.js";
import { Ledger } from "./ledger.js";
import type { Manifest, Option } from "./manifest.js";
import { findOtherVersion } from "./other-versions.js";
import { Reader } from "./reader.js";
import { ballotShape, coefficientsShape, deviceShape, encryptedTallyShape, tallyShape } from "./shapes.js";
import type { BallotJson, TallyJson } from "./shapes.js";
import { checkEncryptedTally, examineTally, SpoiledBallots } from "./tallies.js";
import { FORMAT, type ValidRecord, type Verdict } from "./verdict.js";
import { Warnings } from "./warnings.js";

/** Counts the files that take time: ballots, the tally and decrypted ballots. */
export type OnProgress = (done: number, total: number) => void;

async function readDeviceHashes(reader: Reader): Promise<Set<bigint>> {
  const hashes = new Set<bigint>();
  for (const file of await reader.list(FOLDERS.devices)) {
    const { device_id, session_id, launch_code, location } = await reader.load(file, deviceShape);
    hashes.add(hash(device_id, session_id, launch_code, location));
  }
  return hashes;
}

function resultOf(
  manifest: Manifest,
  votes: ReadonlyMap<Option, number>,
): Pick<ValidRecord, "counts" | "title" | "contests"> {
  const contests = manifest.contests.map(({ id, name, options }) => ({
    id,
    name,
    options: options.map((option) => ({ id: option.id, name: option.name, votes: votes.get(option) ?? 0 })),
  }));
  // Unlike an assignment, fromEntries keeps the id `__proto__` as a key.
  const counts = Object.fromEntries(
    contests.map(({ id, options }) => [id, Object.fromEntries(options.map((option) => [option.id, option.votes]))]),
  );
  return { counts, title: manifest.title, contests };
}

async function checkRecord(engine: Engine, files: RecordFiles, warnings: Warnings, onProgress?: OnProgress) {
  const reader = new Reader(engine, files, warnings);
  // These are read first, so that a damaged one is refused at once and not after all the ballots.
  const election = await checkElection(reader);
  const { coefficients } = await reader.load(FILES.coefficients, coefficientsShape);
  const encryptedTally = await reader.load(FILES.encryptedTally, encryptedTallyShape);
  const tally = await reader.load(FILES.tally, tallyShape);
  const devices = await readDeviceHashes(reader);
  const ballotFiles = await reader.list(FOLDERS.ballots);
  const spoiledFiles = await reader.list(FOLDERS.spoiled);
  let done = 0;
  const advance = (): void => {
    onProgress?.(++done, ballotFiles.length + 1 + spoiledFiles.length);
  };

  const ledger = new Ledger(warnings);
  const takeBallot = (ballot: BallotJson, file: string, batch: Equations): void => {
    const place = new Place(file);
    const { contests, marks } = examineBallot(election, ballot, place, batch);
    ledger.add(ballot, contests, marks, place);
  };
  await reader.stream(ballotFiles, ballotShape, takeBallot, advance);
  ledger.checkChain(devices);
  checkEncryptedTally(election.manifest, ledger, encryptedTally);

  const attendance = await checkAttendance(engine, election, coefficients);
  const tallyBatch = new Equations();
  const votes = examineTally({ election, attendance, batch: tallyBatch }, ledger, tally);
  await tallyBatch.check(engine);
  advance();

  const spoiled = new SpoiledBallots(ledger);
  const takeSpoiled = (decrypted: TallyJson, file: string, batch: Equations): void => {
    spoiled.examine({ election, attendance, batch }, decrypted, file);
  };
  await reader.stream(spoiledFiles, tallyShape, takeSpoiled, advance);
  spoiled.demandAllDecrypted();

  return {
    ...resultOf(election.manifest, votes),
    ballots: ledger.ballots,
    guardians: { count: election.guardians.length, quorum: election.quorum, present: attendance.present.length },
    extendedBaseHash: toHex(election.extendedHash, group.scalarBytes).toUpperCase(),
  };
}

async function refuseOtherVersion(
  files: RecordFiles,
): Promise<Pick<RecordRefusal, "file" | "step" | "reason" | "message"> | undefined> {
  const other = await findOtherVersion(files);
  if (!other) return undefined;
  const message = `Its files are those of ElectionGuard ${other.version}. Ostrakon reads only the format that the Python package electionguard 1.4.0 writes.`;
  return { file: other.file, step: 1, reason: "unknown-format", message };
}

/** Checks a whole ElectionGuard 1.x election from its record alone. Rejects only if `files` or the engine does. */
export async function verifyRecord(engine: Engine, files: RecordFiles, onProgress?: OnProgress): Promise<Verdict> {
  const warnings = new Warnings();
  try {
    const result = await checkRecord(engine, files, warnings, onProgress);
    return { valid: true, format: FORMAT, ...result, warnings: warnings.all() };
  } catch (error) {
    if (!(error instanceof RecordRefusal)) throw error;
    const { file, step, reason, message } = (error.step === 1 && (await refuseOtherVersion(files))) || error;
    return { valid: false, format: FORMAT, file, step, reason, message, warnings: warnings.all() };
  }
}
