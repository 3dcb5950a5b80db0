/** Sends boards in such a way that a client notices a cut-off download, and a slow reader holds up nobody else. */
import type { Response } from "express";
import { connectionSignal } from "@ostrakon/server-kit";
import { Outage } from "@ostrakon/server-kit/database";
import type { HostedElection } from "./hosted-election.js";

/** How many downloads may hold a page of a board in memory at once. */
const MAX_TURNS = 16;
const TURN_MS = 1000;
/** A reader that keeps its download waiting for this long loses its turn. */
const PATIENCE_MS = 100;
/** Between its turns a download holds no more than this, beside the socket's own buffer. */
const PIECE_BYTES = 2 ** 14;

const boardChanged = (): Outage => new Outage("unavailable", "The database has lost or changed entries of a board.");

/** Where each entry's line begins in the record, in bytes. */
class Offsets {
  readonly #election: HostedElection;
  readonly #offsets = [0];
  #measuring: Promise<unknown> = Promise.resolve();

  constructor(election: HostedElection) {
    this.#election = election;
  }

  /** Gives the offsets of the first `count` entries or more. Each entry is measured only once. */
  async measure(count: number): Promise<readonly number[]> {
    const offsets = this.#offsets;
    const measuring = this.#measuring.then(async () => {
      if (offsets.length > count) return;
      for await (const line of this.#election.lines(offsets.length - 1)) {
        if (offsets.push(offsets[offsets.length - 1] + Buffer.byteLength(line) + 1) > count) return;
      }
      throw boardChanged();
    });
    this.#measuring = measuring.catch(() => undefined);
    await measuring;
    return offsets;
  }
}

/** How far one download has got in the entries from `position` up to, but not including, `end`. */
class Cursor {
  readonly #election: HostedElection;
  readonly #offsets: readonly number[];
  readonly #end: number;
  #position: number;
  #offset: number;

  constructor(election: HostedElection, offsets: readonly number[], position: number, end: number) {
    this.#election = election;
    this.#offsets = offsets;
    this.#end = end;
    this.#position = position;
    this.#offset = offsets[position];
  }

  get bytesLeft(): number {
    return this.#offsets[this.#end] - this.#offset;
  }

  /** Each call resumes after the last piece that the call before it gave. */
  async *pieces(): AsyncIterable<Buffer> {
    for await (const line of this.#election.lines(this.#position)) {
      const [start, stop] = this.#offsets.slice(this.#position, this.#position + 2);
      const bytes = Buffer.from(`${line}\n`);
      if (bytes.length !== stop - start) throw boardChanged();
      while (this.#offset < stop) {
        const piece = bytes.subarray(this.#offset - start, this.#offset - start + PIECE_BYTES);
        this.#offset += piece.length;
        // A view of a long line would keep all of it in memory.
        yield piece.length < bytes.length ? Buffer.from(piece) : piece;
      }
      if (++this.#position === this.#end) return;
    }
    throw boardChanged();
  }
}

/** False if the client has left, or has not read on within `limitMs`. */
async function waitUntilDrained(response: Response, connection: AbortSignal, limitMs?: number): Promise<boolean> {
  if (connection.aborted) return false;
  if (!response.writableNeedDrain) return true;
  return new Promise((resolve) => {
    const timer = limitMs && setTimeout(settle, limitMs);
    function settle(): void {
      clearTimeout(timer);
      response.off("drain", settle).off("close", settle);
      resolve(!connection.aborted && !response.writableNeedDrain);
    }
    response.on("drain", settle).on("close", settle);
  });
}

/** All downloads of a box's boards. They take turns at the store. One whose reader is behind needs no turn. */
export class BoardDownloads {
  readonly #offsets = new WeakMap<HostedElection, Offsets>();
  readonly #waiting: (() => void)[] = [];
  #freeTurns = MAX_TURNS;

  /** Sends the entries from `from` to the board's present end. */
  async send(election: HostedElection, from: number, response: Response): Promise<void> {
    const connection = connectionSignal(response);
    const { length } = election.board;
    const offsets = this.#offsets.get(election) ?? new Offsets(election);
    this.#offsets.set(election, offsets);
    const cursor = new Cursor(election, await offsets.measure(length), Math.min(from, length), length);
    const headers = {
      // Without the length, nginx and Caddy pass a cut-off answer on as a whole one.
      "Content-Length": cursor.bytesLeft,
      // A proxy that compressed the answer would drop its length.
      "Content-Encoding": "identity",
      "Ostrakon-Entries": length,
      // nginx would copy the board to disk for each slow reader.
      "X-Accel-Buffering": "no",
    };
    // The headers wait for the first bytes, so that a failure before those is answered with its cause.
    const withHeaders = (): Response =>
      response.headersSent ? response : response.attachment("board.jsonl").type("application/jsonl").set(headers);

    while (cursor.bytesLeft > 0 && (await waitUntilDrained(response, connection))) {
      await this.#inTurn(async () => {
        if (connection.aborted) return;
        let deadline: number | undefined;
        for await (const piece of cursor.pieces()) {
          withHeaders().write(piece);
          deadline ??= performance.now() + TURN_MS;
          if (!(await waitUntilDrained(response, connection, PATIENCE_MS)) || performance.now() > deadline) return;
        }
      });
    }
    if (!connection.aborted) withHeaders().end();
  }

  async #inTurn(task: () => Promise<void>): Promise<void> {
    if (this.#freeTurns > 0) this.#freeTurns--;
    else await new Promise<void>((begin) => this.#waiting.push(begin));
    try {
      await task();
    } finally {
      const next = this.#waiting.shift();
      if (next) next();
      else this.#freeTurns++;
    }
  }
}
