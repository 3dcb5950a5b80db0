/** Compares the election that a box describes with the link, and the list of pages on its board with the build. */
import type { Problem } from "@ostrakon/locales/observer";
import { isReceiptFor, isSigned, messageHash, pageFilesShape, pagesDigest, receiptOf } from "@ostrakon/protocol";
import { Refusal } from "@ostrakon/protocol";
import type { Entry, PageFile, PageLink, Setup } from "@ostrakon/protocol";
import { digestOf, parse } from "@ostrakon/protocol/encoding";
import { UnavailableError, type BoxPort } from "@ostrakon/transport";
import { linkedSetupOf } from "../linked-election.js";
import type { Build } from "./build.js";
import type { Difference } from "./difference.js";

const MAX_NAMED_FILES = 3;

export interface BoardComparison {
  readonly setup?: Setup;
  /** The digest of the latest list of pages that the box shows. */
  readonly digest?: string;
  readonly difference?: Difference;
  readonly outage?: UnavailableError;
}

function isSignedList(setup: Setup, entry: Entry): boolean {
  const { office, box } = setup.manifest.keys;
  return (
    entry.kind === "pages" &&
    isSigned(office, messageHash(setup, entry.kind, digestOf(entry.body)), entry.signature) &&
    isReceiptFor(box, receiptOf(entry), entry)
  );
}

function compareLists(build: Build, list: readonly PageFile[], found: string): Difference | undefined {
  const expected = build.digest;
  if (found === expected) return undefined;
  const absent = (files: readonly PageFile[], others: readonly PageFile[]): PageFile[] =>
    files.filter((file) => !others.some(({ name, sha256 }) => name === file.name && sha256 === file.sha256));
  const names = [...new Set([...absent(list, build.list), ...absent(build.list, list)].map(({ name }) => name))];
  const examples = `${names.slice(0, MAX_NAMED_FILES).join(", ")}${names.length > MAX_NAMED_FILES ? ", …" : ""}`;
  const params = { expected, found, count: names.length, examples };
  return { kind: "board", problem: { code: "other-list", params }, expected, found };
}

/** Never rejects for what the box says or fails to say: that is a difference or an outage. */
export async function compareBoard(box: BoxPort, link: PageLink, build: Build): Promise<BoardComparison> {
  const { boxUrl, electionId } = link;
  let setup: Setup | undefined;
  const differs = (problem: Problem, expected?: string): BoardComparison => ({
    setup,
    difference: { kind: setup ? "board" : "election", problem, expected },
  });
  try {
    const status = await box.status(electionId);
    if (!status) throw new UnavailableError(`The ballot box at ${boxUrl} has no election ${electionId}.`);
    setup = linkedSetupOf(status, link);
    if (!setup) return differs({ code: "other-election", params: {} });

    const change = (await box.changes(electionId)).findLast((each) => each.kind === "pages");
    // Links with a fingerprint are made at the opening, so with one the box cannot claim that it is too early for a list.
    if (!change && status.phase === "setup" && link.fingerprint === undefined) return { setup };
    if (!change) return differs({ code: "no-list", params: {} }, build.digest);

    const { position, digest } = change;
    const entry = await box.entry(electionId, position);
    if (!entry || !isSignedList(setup, entry)) return differs({ code: "unsigned-list", params: { position } });
    const list = parse(pageFilesShape, (entry.body as { files?: unknown } | null)?.files, "The board's list of pages");
    if (pagesDigest(list) !== digest) return differs({ code: "other-digest-shown", params: {} });
    return { setup, digest, difference: compareLists(build, list, digest) };
  } catch (error) {
    if (error instanceof UnavailableError) return { setup, outage: error };
    if (!(error instanceof Refusal)) throw error;
    return differs({ code: "malformed-answer", params: { detail: error.message } });
  }
}
