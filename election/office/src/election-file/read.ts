import { isMap, isNode, isScalar, type Document } from "yaml";
import { inspectManifest, type Manifest2 } from "@ostrakon/protocol";
import type { Flaw, JsonPath } from "@ostrakon/protocol/encoding";
import { loadAuthorityReader, type AuthorityReader } from "../certificates/authority-files.js";
import { failure, problem, type FileProblem, type InputProblem, type ProblemArguments } from "../file-problem.js";
import { decodeFile, EncodingError, findEncodingGuess, type DecodedText } from "../text-encodings.js";
import { manifestOf, PLACEHOLDERS, type Draft } from "./draft.js";
import { parseLenientYaml, type ParsedYaml } from "./lenient-yaml.js";
import { findNearest } from "./nearest.js";
import { isSettings, type SettingProblem } from "./setting-values.js";
import { buildDraft, namesGroup } from "./settings.js";

export const MAX_ELECTION_FILE_BYTES = 2 * 2 ** 20;

/** The file's name for each setting that the manifest spells differently. */
const FILE_NAMES = new Map<PropertyKey, string>([
  ["expServers", "exp-servers"],
  ["maxWeight", "max-weight"],
  ["minimumBallots", "minimum-ballots"],
  ["weightedTotals", "weighted-totals"],
  ["voterGroups", "voter-groups"],
  ["authorities", "authority"],
  ["writeIns", "write-ins"],
]);

/** Where the deepest part of `path` that exists is written. */
function offsetOf(document: Document, path: JsonPath): number {
  if (path.length === 0) return 0;
  const parent = document.getIn(path.slice(0, -1), true);
  const node = isMap(parent)
    ? parent.items.find(({ key }) => isScalar(key) && key.value === path.at(-1))?.key
    : document.getIn(path, true);
  return (isNode(node) ? node.range?.[0] : undefined) ?? offsetOf(document, path.slice(0, -1));
}

/** Adds a problem's line, and for a keyword that is nearly right the one that was meant. */
function locate({ document, lines }: ParsedYaml, found: SettingProblem): FileProblem {
  const line = Math.max(1, lines.linePos(offsetOf(document, found.path)).line);
  const typed = document.getIn(found.path);
  if (found.code !== "not-one-of" || typeof typed !== "string") return { line, ...found };
  const meant = findNearest(typed, found.params.names);
  return { line, ...found, ...(meant && problem("misspelt-keyword", { ...found.params, meant })) };
}

/** The same flaw, with its path in the file in place of its path in the manifest. */
function withFilePath(document: Document, flaw: Flaw): Flaw {
  const hasRanks = document.hasIn([...flaw.path.slice(0, 2), "ranks"]);
  const rename = (key: PropertyKey): PropertyKey =>
    key === "choose" && hasRanks ? "ranks" : (FILE_NAMES.get(key) ?? key);
  // The manifest has a list of credentials where the file has one setting.
  const path = flaw.path[0] === "credentials" ? ["certificates", ...flaw.path.slice(2, 3)] : flaw.path;
  // The file may list the grades in the other order, so the number of one would mislead.
  return { ...flaw, path: (path[2] === "grades" ? path.slice(0, 3) : path).map(rename) };
}

/** A replacer for `JSON.stringify`, which throws once aliases have expanded the file past the limit on its size. */
function limitExpansion(): (key: string, value: unknown) => unknown {
  let size = 0;
  return (key, value) => {
    size += key.length + (typeof value === "string" ? value.length : 0);
    if (size > MAX_ELECTION_FILE_BYTES) throw new RangeError("The aliases expand too far.");
    return value;
  };
}

/**
 * The draft has placeholders for what a box settles, so it can also stand for a manifest. `warnings` are about the file
 * itself, and `findWarnings` gives those about its election.
 */
interface ElectionFile {
  readonly draft: Manifest2;
  /** The file names no group, so the draft's gives way to that of a team which the election has or takes. */
  readonly isGroupDefault: boolean;
  readonly warnings: InputProblem[];
}

type Result = ElectionFile | { problems: FileProblem[] };

const NO_FILES: AuthorityReader = () => failure("no-other-files");
const refuseFile = (...cause: ProblemArguments): Result => ({ problems: [{ line: 1, ...problem(...cause) }] });

/** The election that a YAML file describes, or everything that is wrong with it, by line. `opens: now` is at `now`. */
export function readElectionFile(bytes: Uint8Array, readAuthority = NO_FILES, now = new Date()): Result {
  if (bytes.length > MAX_ELECTION_FILE_BYTES) return refuseFile("election-file-too-large");
  let decoded: DecodedText;
  try {
    decoded = decodeFile(bytes);
  } catch (error) {
    if (!(error instanceof EncodingError)) throw error;
    return refuseFile("election-file-not-text", error.problem.code === "invalid-text" ? error.problem.params : {});
  }
  const yaml = parseLenientYaml(decoded.text);
  if ("problems" in yaml) return yaml;
  let settings: unknown;
  try {
    // The round trip also refuses an alias that contains itself.
    settings = JSON.parse(JSON.stringify(yaml.document.toJS() ?? null, limitExpansion()));
  } catch {
    return refuseFile("bad-alias");
  }
  if (!isSettings(settings)) return refuseFile("not-settings");

  const problems: SettingProblem[] = [];
  const warnings: InputProblem[] = [];
  const draft = buildDraft(settings, readAuthority, now, { path: [], problems, warnings });
  const checked = inspectManifest(manifestOf(draft as unknown as Draft, PLACEHOLDERS));
  if ("value" in checked && problems.length === 0) {
    const guess = findEncodingGuess(decoded);
    if (guess) warnings.unshift(guess);
    return { draft: checked.value, isGroupDefault: !namesGroup(settings), warnings };
  }
  const reported = new Set(problems.map(({ path }) => path.join()));
  // A flaw in the default voter group only repeats one in the contests.
  if (!settings["voter-groups"]) reported.add("voter-groups");
  const isNew = ({ path }: Flaw): boolean => !path.some((_, i) => reported.has(path.slice(0, i + 1).join()));
  const flaws = "flaws" in checked ? checked.flaws.map((flaw) => withFilePath(yaml.document, flaw)).filter(isNew) : [];
  return { problems: [...problems, ...flaws].map((found) => locate(yaml, found)).sort((a, b) => a.line - b.line) };
}

/** Reads an election file that may name authorities' files in `folder`. node-forge is loaded only if it does. */
export async function readElectionIn(folder: string, bytes: Uint8Array): Promise<Result> {
  const named: string[] = [];
  const result = readElectionFile(bytes, (name) => {
    named.push(name);
    return NO_FILES(name);
  });
  return named.length > 0 ? readElectionFile(bytes, await loadAuthorityReader(folder)) : result;
}
