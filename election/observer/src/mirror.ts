/** Keeps a copy of an election's board in a folder, so that no ballot is lost if the ballot box is. */
import {
  demand,
  isSameElection,
  parseEntry,
  parseManifest,
  type Manifest,
  type PageLink,
  type Status,
} from "@ostrakon/protocol";
import { countMissingVoters, parseSignedEntry, readLastEntry, readLineAt } from "@ostrakon/transport";
import { UnavailableError, updateBoardCopy } from "@ostrakon/transport";
import type { BoardCopy, BoxPort, KeptBoard } from "@ostrakon/transport";
import { linkedSetupOf } from "./linked-election.js";
import { ObserverError } from "./observer-error.js";
import { boardSourceOf, listEarlierCopies, withRecordFolder } from "./record-folder.js";

export interface MirrorRound {
  readonly kept: KeptBoard;
  /** The lengths of the copy and of the box's board. */
  readonly entries: number;
  readonly boxEntries: number;
  /** The copy ends in the result or a cancellation, so the board takes nothing more. */
  readonly isOver: boolean;
  /** How many voters have a ballot in the copies that the box lacks. Counting is slow, so not every round does it. */
  readonly missingVoters?: number;
}

function demandLinkedManifest(status: Status, link: PageLink): Manifest {
  const setup = linkedSetupOf(status, link);
  demand(setup, "mismatch", "The ballot box serves another election than the one in the link.");
  return setup.manifest;
}

/** The manifest at the start of the copy. The box's is not compared again, since a restored box may lack the keys. */
async function readManifest(copy: BoardCopy, folder: string, { electionId }: PageLink): Promise<Manifest | undefined> {
  const line = await readLineAt(copy.lines, 0);
  if (line === undefined) return undefined;
  if (!line.includes(`"election":"${electionId}"`))
    throw new ObserverError({ code: "folder-of-other-election", params: { folder } });
  return parseManifest(parseEntry(line).body);
}

/** A draft may have changed the scheme since the board's first entry. */
function latestDraftOf(first: Manifest, status: Status | undefined): Manifest {
  const latest = status && parseManifest(status.manifest);
  return latest && isSameElection(first, latest) ? latest : first;
}

/** Whether the box has the copy's close in another entry. In format 2 that is the same closed board, with the same ballots. */
async function hasSameClose(copy: BoardCopy, manifest: Manifest, box: BoxPort): Promise<boolean> {
  if (manifest.format === 1 || (await readLastEntry(copy, manifest))?.kind === "result") return false;
  for await (const line of copy.lines(0)) {
    const own = line.includes('"kind":"close"') ? parseSignedEntry(line, manifest) : undefined;
    if (own?.kind !== "close") continue;
    const theirs = parseSignedEntry((await readLineAt(box.board(manifest.id), own.position)) ?? "", manifest);
    return theirs?.signature === own.signature && theirs.previous === own.previous;
  }
  return false;
}

/** Brings the copy in `folder` up to the box's board. Rejects with a `Refusal` if that board is not as the box signed it. */
export const updateMirror = (
  box: BoxPort,
  link: PageLink,
  folder: string,
  { recount, onProgress }: { recount: boolean; onProgress?: (done: number, total: number) => void },
): Promise<MirrorRound> =>
  withRecordFolder(folder, async (copy) => {
    const known = await readManifest(copy, folder, link);
    const status = await box.status(link.electionId);
    const manifest = known ? latestDraftOf(known, status) : status && demandLinkedManifest(status, link);
    if (!manifest) throw new UnavailableError(`The ballot box at ${link.boxUrl} has no such election.`);
    const boxEntries = status?.entries ?? 0;
    const update = (): Promise<KeptBoard> =>
      updateBoardCopy(copy, manifest, box.board(manifest.id), boxEntries, (done) => onProgress?.(done, boxEntries));
    let kept = await update();
    if (kept === "contradicted" && (await hasSameClose(copy, manifest, box))) {
      await copy.setAside();
      await update();
      kept = "set-aside";
    }
    const last = await readLastEntry(copy, manifest);
    const isOver = last?.kind === "result" || last?.kind === "cancel";
    const earlier = (recount || kept === "set-aside" || isOver) && (await listEarlierCopies(folder)).map(boardSourceOf);
    return {
      kept,
      entries: 1 + (last?.position ?? -1),
      boxEntries,
      isOver,
      missingVoters: earlier ? await countMissingVoters(copy.lines, earlier, manifest) : undefined,
    };
  });
