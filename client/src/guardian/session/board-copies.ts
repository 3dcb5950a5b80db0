/** The copies of one election's board that this browser has. */
import { parseEntry, type BoardSource } from "@ostrakon/protocol";
import { readChunks } from "@ostrakon/protocol/encoding";
import { recordSource } from "@ostrakon/protocol/verification";
import { readLineAt, type BoardCopy } from "@ostrakon/transport";
import { deleteBatches, loadBatches, storeBatches, type Batch } from "./board-store.js";

/** A copy as a file to save. */
export interface BoardFile {
  readonly election: string;
  readonly owner: string;
  readonly text: Blob;
  readonly entries: number;
  /** The time of its last entry. */
  readonly time: string;
  /** False if some of it is only in this tab's memory. */
  readonly isStored: boolean;
}

async function* readBatches(batches: readonly Batch[], from: number): AsyncIterable<string> {
  for (const { start, text } of batches.filter(({ end }) => end > from))
    yield* recordSource(() => readChunks(text.stream()))(Math.max(0, from - start));
}

export class BoardCopies {
  readonly #election: string;
  #stored: Batch[] = [];
  /** What the browser would not store. It stays here, so that the guardian can still save the whole board. */
  #unstored: Batch[] = [];
  #mayStore = true;
  #owner: string | undefined;

  constructor(election: string) {
    this.#election = election;
  }

  /** A browser that gives no storage has no copies. */
  async load(): Promise<void> {
    if (!this.#mayStore) return;
    const stored = await loadBatches(this.#election).catch(() => this.#stored);
    // The batches in memory have either been stored by now, or no longer follow on from what another tab has stored.
    if (stored.length !== this.#stored.length) this.#unstored = [];
    this.#stored = stored;
  }

  /** Moves the copies into memory. Nothing is signed unless the notes can be written, so they need the room more. */
  async freeStorage(): Promise<void> {
    await this.load();
    const inMemory = async (batch: Batch): Promise<Batch> => ({
      ...batch,
      text: new Blob([await batch.text.arrayBuffer()]),
    });
    this.#unstored = await Promise.all(this.#batches.map(inMemory));
    [this.#stored, this.#mayStore] = [[], false];
    await deleteBatches(this.#election);
  }

  /** The copies of the guardian who is attending come first, and among those the newest. */
  get files(): BoardFile[] {
    const isOwn = ({ owner }: Batch): number => Number(owner === this.#owner);
    return this.#batches
      .filter(({ start }) => start === 0)
      .map(({ owner, copy }) => this.#batchesOf(owner, copy))
      .map((batches) => ({ batches, last: batches[batches.length - 1] }))
      .sort((a, b) => isOwn(b.last) - isOwn(a.last) || b.last.copy - a.last.copy || b.last.end - a.last.end)
      .map(({ batches, last }) => ({
        election: this.#election,
        owner: last.owner,
        text: new Blob(batches.map(({ text }) => text)),
        entries: last.end,
        time: last.time,
        isStored: this.#stored.includes(last),
      }));
  }

  /** One guardian's copy, for as long as this tab holds the lock on that guardian's notes. */
  async open(owner: string): Promise<BoardCopy> {
    this.#owner = owner;
    await this.load();
    let copy = this.#batches.filter((batch) => batch.owner === owner).at(-1)?.copy ?? 0;
    const lines: BoardSource = (from) => readBatches(this.#batchesOf(owner, copy), from);
    const length = (): number => this.#batchesOf(owner, copy).at(-1)?.end ?? 0;
    return {
      lines,
      lastLine: () => readLineAt(lines, length() - 1),
      append: async (more) => {
        const place = { owner, copy, start: length(), end: length() + more.length };
        const { time } = parseEntry(more[more.length - 1]);
        this.#unstored.push({ ...place, time, text: new Blob(more.map((line) => `${line}\n`)) });
        if (!this.#mayStore) return;
        // A failure shows in `isStored`, and the next append tries again.
        await storeBatches(this.#election, this.#unstored).then(
          () => this.load(),
          () => undefined,
        );
      },
      setAside() {
        copy++;
        return Promise.resolve();
      },
    };
  }

  get #batches(): Batch[] {
    return [...this.#stored, ...this.#unstored];
  }

  #batchesOf(owner: string, copy: number): Batch[] {
    return this.#batches.filter((batch) => batch.owner === owner && batch.copy === copy);
  }
}
