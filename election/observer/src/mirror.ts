/** Following an election's board into a folder, for anyone who wants a lost ballot box to lose no ballot. */
import { bytesToHex } from "@noble/hashes/utils.js";
import { demand, fingerprintIn, parseEntry, parseManifest, setUp } from "@ostrakon/protocol";
import type { Manifest, PageLink, Status } from "@ostrakon/protocol";
import { countMissingVoters, readLastEntry, readLineAt, UnavailableError, updateBoardCopy } from "@ostrakon/transport";
import type { BoardCopy, BoxPort, KeptBoard } from "@ostrakon/transport";
import { ObserverError } from "./observer-error.js";
import { boardSourceOf, listEarlierCopies, withRecordFolder } from "./record-folder.js";

export interface MirrorRound {
  readonly kept: KeptBoard;
  /** The lengths of the copy and of the box's board. */
  readonly entries: number;
  readonly boxEntries: number;
  /** The copy ends in the result, so the board takes nothing more. */
  readonly isCounted: boolean;
  /** How many voters' ballots the box has gone on without. That takes long to count, so not every round does. */
  readonly missingVoters?: number;
}

function manifestFor(link: PageLink, status: Status): Manifest {
  const setup = setUp(parseManifest(status.manifest));
  const isLinked =
    setup.manifest.id === link.electionId &&
    [undefined, bytesToHex(setup.HB)].includes(link.manifestHash) &&
    [undefined, fingerprintIn(setup, status)].includes(link.fingerprint);
  demand(isLinked, "mismatch", "The ballot box serves another election than the one in the link.");
  return setup.manifest;
}

/** The manifest that the copy was begun with. The box's word is not asked again, since a restored one may lack the keys. */
async function manifestIn(copy: BoardCopy, folder: string, { electionId }: PageLink): Promise<Manifest | undefined> {
  const line = await readLineAt(copy.lines, 0);
  if (line === undefined) return undefined;
  if (!line.includes(`"election":"${electionId}"`))
    throw new ObserverError(`${folder} holds something other than this election's board. Name another folder.`);
  return parseManifest(parseEntry(line).body);
}

/** Brings the copy in `folder` up to the box's board. Rejects with a `Refusal` if that board is not as the box signed it. */
export const mirrorRound = (
  box: BoxPort,
  link: PageLink,
  folder: string,
  { recount, onProgress }: { recount: boolean; onProgress?: (done: number, total: number) => void },
): Promise<MirrorRound> =>
  withRecordFolder(folder, async (copy) => {
    const known = await manifestIn(copy, folder, link);
    const status = await box.status(link.electionId);
    const manifest = known ?? (status && manifestFor(link, status));
    if (!manifest) throw new UnavailableError(`The ballot box at ${link.boxUrl} has no such election.`);
    const boxEntries = status?.entries ?? 0;
    const kept = await updateBoardCopy(copy, manifest, box.board(manifest.id), boxEntries, (done) =>
      onProgress?.(done, boxEntries),
    );
    const last = await readLastEntry(copy, manifest);
    const isCounted = last?.kind === "result";
    const earlier =
      (recount || kept === "set-aside" || isCounted) && (await listEarlierCopies(folder)).map(boardSourceOf);
    return {
      kept,
      entries: 1 + (last?.position ?? -1),
      boxEntries,
      isCounted,
      missingVoters: earlier ? await countMissingVoters(copy.lines, earlier, manifest) : undefined,
    };
  });
