/** Counts the voters whose votes a ballot box has lost, from copies of its earlier boards (docs/recovery.md). */
import { isVoterMessage, traitsOf, type BoardSource, type Manifest } from "@ostrakon/protocol";
import { appendKey, createKeyTable, findKey, readNumber, writeFloat, writeWhole } from "@ostrakon/protocol/columns";
import type { FloatColumn, WholeColumn } from "@ostrakon/protocol/columns";
import { digestOf } from "@ostrakon/protocol/encoding";
import { parseSignedEntry } from "./board-copy.js";

interface VoterMessage {
  /** The digests of its signature and of its credential, which are as long as a key whatever the box has signed. */
  readonly id: string;
  readonly voter: string;
  readonly time: number;
  /** With return codes, a ballot alone is no vote. */
  readonly isVote: boolean;
}

/** Damaged lines are passed over. */
async function* readVoterMessages(source: BoardSource, manifest: Manifest): AsyncIterable<VoterMessage> {
  for await (const line of source(0)) {
    const entry = parseSignedEntry(line, manifest);
    if (!entry || !isVoterMessage(entry.kind)) continue;
    const { kind, body, signature, time } = entry;
    yield {
      id: digestOf(signature),
      voter: digestOf((body as { credential?: unknown } | null)?.credential ?? null),
      time: Date.parse(time),
      isVote: kind === "confirmation" || !traitsOf(manifest).hasReturnCodes,
    };
  }
}

/** How many voters have a ballot or a confirmation on an `earlier` board that `current` lacks, and have not voted since. */
export async function countMissingVoters(
  current: BoardSource,
  earlier: readonly BoardSource[],
  manifest: Manifest,
): Promise<number> {
  if (earlier.length === 0) return 0;
  const voters = createKeyTable();
  const rowOf = (voter: string): number => findKey(voters, voter) ?? appendKey(voters, voter);
  const present = {
    ids: createKeyTable(),
    voter: [] as WholeColumn,
    isVote: [] as WholeColumn,
    time: [] as FloatColumn,
  };
  for await (const { id, voter, time, isVote } of readVoterMessages(current, manifest)) {
    const row = findKey(present.ids, id) ?? appendKey(present.ids, id);
    writeWhole(present.voter, row, rowOf(voter));
    writeWhole(present.isVote, row, Number(isVote));
    writeFloat(present.time, row, time);
  }

  const missing = new Set<number>();
  for (const source of earlier) {
    const wasThere = new Uint8Array(present.ids.size);
    /** For each voter, the time of the latest message that is lost. */
    const lost = new Map<number, number>();
    for await (const { id, voter, time } of readVoterMessages(source, manifest)) {
      const row = findKey(present.ids, id);
      if (row === undefined) lost.set(rowOf(voter), time);
      else wasThere[row] = 1;
    }
    for (let row = 0; row < present.ids.size; row++) {
      const voter = readNumber(present.voter, row);
      const isNewVote = !wasThere[row] && readNumber(present.isVote, row) === 1;
      if (isNewVote && readNumber(present.time, row) >= (lost.get(voter) ?? Infinity)) lost.delete(voter);
    }
    for (const voter of lost.keys()) missing.add(voter);
  }
  return missing.size;
}
