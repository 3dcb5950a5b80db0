/** Recognises records of the versions of ElectionGuard that this verifier does not read. */
import { groups } from "@ostrakon/crypto-lib";
import { Place, RecordRefusal } from "./fault.js";
import { parseJson } from "./json.js";
import { FILES, FOLDERS, isLitter, type RecordFiles } from "./layout.js";
import { MAX_FILE_BYTES } from "./limits.js";

/** A file that a version writes differently from 1.4.0, and a test of its fields. */
type Mark = readonly [file: string, test: (fields: Readonly<Record<string, unknown>>) => boolean];

const exists = (file: string): Mark => [file, () => true];

/** Each version's marks. A manifest's `spec_version` is no help: 1.91 writes "1.0" there, and 1.4.0 may write "v0.95". */
const marksByVersion = (guardianFile: string): Readonly<Record<string, readonly Mark[]>> => ({
  "version 2": [
    exists("election_config.json"),
    exists("election_initialized.json"),
    exists("electionConfig.json"),
    exists("electionInitialized.json"),
  ],
  "version 1.91": [
    [FILES.tally, (tally) => "tally_id" in tally],
    [guardianFile, (guardian) => "coefficient_commitments" in guardian],
    [FILES.constants, ({ large_prime: p }) => p === groups.electionguard4096.p.toString(16).toUpperCase()],
  ],
  "version 0.95 or earlier": [
    [FILES.constants, ({ large_prime: p }) => typeof p === "number"],
    [FILES.context, ({ elgamal_public_key: key }) => typeof key === "object" || typeof key === "number"],
    [FILES.coefficients, ({ coefficients }) => Array.isArray(coefficients)],
    exists("description.json"),
  ],
});

async function hasMark(files: RecordFiles, [file, test]: Mark): Promise<boolean> {
  const bytes = await files.read(file, MAX_FILE_BYTES);
  if (typeof bytes === "string") return false;
  try {
    const json = parseJson(bytes, new Place(file));
    return typeof json === "object" && json !== null && test(json as Record<string, unknown>);
  } catch (error) {
    if (error instanceof RecordRefusal) return false;
    throw error;
  }
}

/** The version in words, and a file that shows it. Two files must show it, since one may be damaged or forged. */
export async function findOtherVersion(files: RecordFiles): Promise<{ version: string; file: string } | undefined> {
  const [guardian = ""] = (await files.list(FOLDERS.guardians)).filter((name) => !isLitter(name)).sort();
  for (const [version, marks] of Object.entries(marksByVersion(`${FOLDERS.guardians}/${guardian}`))) {
    const marked: string[] = [];
    for (const mark of marks) if (await hasMark(files, mark)) marked.push(mark[0]);
    if (marked.length >= 2) return { version, file: marked[0] };
  }
  return undefined;
}
