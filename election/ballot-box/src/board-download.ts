/** Sends boards in such a way that a client notices a cut-off download, and a slow reader holds up nobody else. */
import type { Response } from "express";
import { connectionSignal } from "@ostrakon/server-kit";
import { Outage } from "@ostrakon/server-kit/database";
import type { StoredBoard } from "./stored-board.js";

/** How many downloads may hold a page of a board in memory at once. */
const MAX_TURNS = 16;
const TURN_MS = 1000;
/** A reader that keeps its download waiting for this long loses its turn. */
const PATIENCE_MS = 100;
/** Between its turns a download holds no more than this, beside the socket's own buffer. */
const PIECE_BYTES = 2 ** 14;

const boardChanged = (): Outage => new Outage("unavailable", "The database has lost or changed entries of a board.");

/** How far one download has got in the entries from `position` up to, but not including, `end`. */
class Cursor {
  readonly #stored: StoredBoard;
  readonly #offsets: readonly number[];
  readonly #end: number;
  #position: number;
  #offset: number;

  constructor(stored: StoredBoard, position: number, end: number) {
    this.#stored = stored;
    this.#offsets = stored.offsets;
    this.#end = end;
    this.#position = position;
    this.#offset = stored.offsets[position];
  }

  get bytesLeft(): number {
    return this.#offsets[this.#end] - this.#offset;
  }

  /** Each call resumes after the last piece that the call before it gave. */
  async *pieces(): AsyncIterable<Buffer> {
    for await (const line of this.#stored.lines(this.#position)) {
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
  readonly #waiting: (() => void)[] = [];
  #freeTurns = MAX_TURNS;

  /** Sends the entries from `from` to the board's present end. */
  async send(stored: StoredBoard, from: number, response: Response): Promise<void> {
    const connection = connectionSignal(response);
    const { length } = stored.board;
    const cursor = new Cursor(stored, Math.min(from, length), length);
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
