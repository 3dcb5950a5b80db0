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
import { countMissingVoters, readLastEntry, readLineAt, UnavailableError, updateBoardCopy } from "@ostrakon/transport";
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
    const kept = await updateBoardCopy(copy, manifest, box.board(manifest.id), boxEntries, (done) =>
      onProgress?.(done, boxEntries),
    );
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
