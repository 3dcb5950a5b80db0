import { isMap, isNode, isScalar, type Document } from "yaml";
import { describe } from "@ostrakon/intl";
import { en } from "@ostrakon/locales/manifest";
import { inspectManifest, type Flaw } from "@ostrakon/protocol";
import { authorityReader, type AuthorityReader } from "../certificates/authority-files.js";
import type { FileProblem } from "../file-problem.js";
import { manifestOf, type Draft } from "./draft.js";
import { MANIFEST_NAMES, toDraft } from "./settings.js";
import { nearest } from "./nearest.js";
import { isSettings } from "./setting-values.js";
import { decodeFile, describeGuess, EncodingError, type DecodedText } from "../text-encodings.js";
import { readTypedYaml, type TypedYaml } from "./typed-yaml.js";

export const MAX_ELECTION_FILE_BYTES = 2 * 2 ** 20;

const PLACEHOLDERS = { id: "0".repeat(32), trial: false, keys: { office: "0".repeat(64), box: "0".repeat(64) } };

/** Where the deepest part of `path` that exists is written. */
function offsetOf(document: Document, path: readonly PropertyKey[]): number {
  if (path.length === 0) return 0;
  const parent = document.getIn(path.slice(0, -1), true);
  const node = isMap(parent)
    ? parent.items.find(({ key }) => isScalar(key) && key.value === path.at(-1))?.key
    : document.getIn(path, true);
  return (isNode(node) ? node.range?.[0] : undefined) ?? offsetOf(document, path.slice(0, -1));
}

function problemOf({ document, lines }: TypedYaml, flaw: Flaw): FileProblem {
  const path = flaw.path.map((key) => Object.keys(MANIFEST_NAMES).find((name) => MANIFEST_NAMES[name] === key) ?? key);
  const place = path.map((key) => (typeof key === "number" ? `#${key + 1}` : String(key))).join(" > ");
  const written = document.getIn(path);
  const meant = flaw.code === "not-one-of" && typeof written === "string" && nearest(written, flaw.params.names);
  const words = flaw.code === "not-one-of" ? `Expected one of ${flaw.params.names.join(", ")}` : describe(en, flaw);
  const message = meant ? `${words}. Did you mean ${meant}?` : words;
  return {
    line: Math.max(1, lines.linePos(offsetOf(document, path)).line),
    message: place ? `${place}: ${message}` : message,
  };
}

/** The manifest has a list of credentials where the file has one setting. */
function asInFile(flaw: Flaw): Flaw {
  const { path } = flaw;
  if (path[0] !== "credentials") return flaw;
  const setting = path.slice(2, 3).map((key) => (key === "authorities" ? "authority" : key));
  return { ...flaw, path: ["certificates", ...setting] };
}

/** Throws once aliases have made more of a file than a file may have. */
function withinLimit(): (key: string, value: unknown) => unknown {
  let size = 0;
  return (key, value) => {
    size += key.length + (typeof value === "string" ? value.length : 0);
    if (size > MAX_ELECTION_FILE_BYTES) throw new RangeError("The aliases expand too far.");
    return value;
  };
}

/** `warnings` are about the file itself. `warningsOf` has those about its election. */
type Reading = { draft: Draft; warnings: string[] } | { problems: FileProblem[] };

const NO_FILES: AuthorityReader = () => ({ problem: "Other files cannot be read from here" });

/** The election that a YAML file describes, or everything that is wrong with it, by line. */
export function readElectionFile(bytes: Uint8Array, readAuthority = NO_FILES): Reading {
  const whole = (message: string): { problems: FileProblem[] } => ({ problems: [{ line: 1, message }] });
  if (bytes.length > MAX_ELECTION_FILE_BYTES) return whole("An election file may have at most 2 MiB");
  let decoded: DecodedText;
  try {
    decoded = decodeFile(bytes);
  } catch (error) {
    if (!(error instanceof EncodingError)) throw error;
    return whole(`${error.message} Save it as UTF-8`);
  }
  const yaml = readTypedYaml(decoded.text);
  if ("problems" in yaml) return yaml;
  let settings: unknown;
  try {
    // The round trip also refuses an alias that contains itself.
    settings = JSON.parse(JSON.stringify(yaml.document.toJS() ?? null, withinLimit()));
  } catch {
    return whole("An alias is undefined, contains itself or expands too far. Put a text that begins with * in quotes");
  }
  if (!isSettings(settings)) return whole("An election file is a list of settings, like title: Board election");

  const { draft, flaws } = toDraft(settings, readAuthority);
  const checked = inspectManifest(manifestOf(draft as unknown as Draft, PLACEHOLDERS));
  // A flaw in the default voter group only repeats one in the contests.
  const reported = new Set([...flaws.map(({ path }) => path.join()), settings["voter-groups"] ? "." : "voterGroups"]);
  const isNew = ({ path }: Flaw): boolean => !path.some((_, i) => reported.has(path.slice(0, i + 1).join()));
  const all = [...flaws, ...("flaws" in checked ? checked.flaws.map(asInFile).filter(isNew) : [])];
  if ("value" in checked && all.length === 0) {
    const guess = describeGuess(decoded);
    return { draft: checked.value, warnings: guess ? [`${guess} If that is wrong, save the file as UTF-8.`] : [] };
  }
  return { problems: all.map((flaw) => problemOf(yaml, flaw)).sort((a, b) => a.line - b.line) };
}

/** The same for a file in `folder`, which may name an authority's files. Only then is node-forge loaded. */
export async function readElectionIn(folder: string, bytes: Uint8Array): Promise<Reading> {
  const named: string[] = [];
  const reading = readElectionFile(bytes, (name) => {
    named.push(name);
    return NO_FILES(name);
  });
  return named.length > 0 ? readElectionFile(bytes, await authorityReader(folder)) : reading;
}
