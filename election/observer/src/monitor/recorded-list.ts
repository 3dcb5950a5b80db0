/** What the box says of the election and of its recorded pages, held against the link and the build. */
import { bytesToHex } from "@noble/hashes/utils.js";
import { counted } from "@ostrakon/intl";
import { demand, digestOf, fingerprintIn, isReceiptFor, isSigned, messageHash } from "@ostrakon/protocol";
import { pageFilesShape, pagesDigest, parse, parseManifest, receiptOf, setUp } from "@ostrakon/protocol";
import type { PageFile, PageLink, Setup, Status } from "@ostrakon/protocol";
import type { BoxPort } from "@ostrakon/transport";
import type { Build } from "./build.js";
import type { Difference } from "./difference.js";

const NAMED_FILES = 3;

/** The election that the link names, or a refusal. */
export function setupIn(status: Status, { electionId, fingerprint, manifestHash }: PageLink): Setup {
  const setup = setUp(parseManifest(status.manifest));
  const isLinked =
    setup.manifest.id === electionId &&
    (fingerprint === undefined || fingerprint === fingerprintIn(setup, status)) &&
    (manifestHash === undefined || manifestHash === bytesToHex(setup.HB));
  demand(isLinked, "mismatch", "The ballot box serves another election or key than the link names.");
  return setup;
}

/** The latest list that the box admits to. One that the office did not sign is refused. */
export async function recordedList(box: BoxPort, setup: Setup): Promise<PageFile[] | undefined> {
  const { id, keys } = setup.manifest;
  const change = (await box.changes(id)).findLast((each) => each.kind === "pages");
  if (!change) return undefined;
  const entry = await box.entry(id, change.position);
  const forged = `Entry ${change.position} is not a list of pages that the office and the box have signed.`;
  demand(entry?.kind === "pages", "mismatch", forged);
  const signed =
    isSigned(keys.office, messageHash(setup, entry.kind, digestOf(entry.body)), entry.signature) &&
    isReceiptFor(keys.box, receiptOf(entry), entry);
  demand(signed, "bad-signature", forged);
  const list = parse(pageFilesShape, (entry.body as { files?: unknown } | null)?.files, "The board's list of pages");
  demand(
    pagesDigest(list) === change.digest,
    "mismatch",
    "The public page is shown another digest than the board has.",
  );
  return list;
}

export function listDifference(build: Build, list: readonly PageFile[] | undefined): Difference | undefined {
  const expected = build.digest;
  if (!list) return { kind: "board", message: "The board records no list of the pages.", expected };
  const found = pagesDigest(list);
  if (found === expected) return undefined;
  const absent = (files: readonly PageFile[], others: readonly PageFile[]): PageFile[] =>
    files.filter((file) => !others.some(({ name, sha256 }) => name === file.name && sha256 === file.sha256));
  const names = [...new Set([...absent(list, build.list), ...absent(build.list, list)].map(({ name }) => name))];
  const some = `${names.slice(0, NAMED_FILES).join(", ")}${names.length > NAMED_FILES ? ", …" : ""}`;
  const message = `The board records the digest ${found}, and this build's is ${expected}. They differ in ${counted(names.length, "file")}: ${some}`;
  return { kind: "board", message, expected, found };
}
