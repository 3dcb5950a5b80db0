import { isMap, isNode, isScalar, LineCounter, parseDocument, type Document } from "yaml";
import { inspectManifest, type Flaw } from "@ostrakon/protocol";
import { manifestOf, type Draft } from "./draft.js";
import { isSettings, MANIFEST_NAMES, toDraft } from "./election-settings.js";
import { decodeText } from "./text.js";

export const MAX_ELECTION_FILE_BYTES = 2 * 2 ** 20;

export interface FileProblem {
  readonly line: number;
  readonly message: string;
}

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

function problemOf(document: Document, lines: LineCounter, flaw: Flaw): FileProblem {
  const path = flaw.path.map((key) => Object.keys(MANIFEST_NAMES).find((name) => MANIFEST_NAMES[name] === key) ?? key);
  const place = path.map((key) => (typeof key === "number" ? `#${key + 1}` : String(key))).join(" > ");
  const message = flaw.message
    .replace(/^Invalid input: expected \w+, received undefined$/, "This is missing")
    .replace(/^Invalid input: expected (number|int),.*/, "Expected a whole number");
  return {
    line: Math.max(1, lines.linePos(offsetOf(document, path)).line),
    message: place ? `${place}: ${message}` : message,
  };
}

/** The election that a YAML file describes, or everything that is wrong with it, by line. */
export function readElectionFile(bytes: Uint8Array): { draft: Draft } | { problems: FileProblem[] } {
  const whole = (message: string): { problems: FileProblem[] } => ({ problems: [{ line: 1, message }] });
  if (bytes.length > MAX_ELECTION_FILE_BYTES) return whole("An election file may have at most 2 MiB");
  // Pasting from a mail or a web page turns the indentation, and the space after a key, into no-break spaces.
  const text = decodeText(bytes).replace(/^[ \u00a0-]*([\w-]+:\u00a0)?/gm, (start) => start.replaceAll("\u00a0", " "));
  const lines = new LineCounter();
  // The failsafe schema reads every value as text, so `no` and `007` stay what they are.
  const document = parseDocument(text, { schema: "failsafe", merge: true, lineCounter: lines, prettyErrors: false });
  if (document.errors.length > 0) {
    return { problems: document.errors.map(({ pos, message }) => ({ line: lines.linePos(pos[0]).line, message })) };
  }
  let settings: unknown;
  try {
    // The round trip also refuses an alias that contains itself.
    settings = JSON.parse(JSON.stringify(document.toJS() ?? null));
  } catch {
    return whole("An alias is undefined, contains itself or expands too far");
  }
  if (!isSettings(settings)) return whole("An election file is a list of settings, like title: Board election");

  const { draft, flaws } = toDraft(settings);
  const checked = inspectManifest(manifestOf(draft as unknown as Draft, PLACEHOLDERS));
  // A flaw in the default voter group only repeats one in the contests.
  const reported = new Set([...flaws.map(({ path }) => path[0]), "voter-groups" in settings ? "" : "voterGroups"]);
  const all = [...flaws, ...("flaws" in checked ? checked.flaws.filter(({ path }) => !reported.has(path[0])) : [])];
  if ("value" in checked && all.length === 0) return { draft: checked.value };
  return { problems: all.map((flaw) => problemOf(document, lines, flaw)).sort((a, b) => a.line - b.line) };
}
