/** Bodies that come in pieces, since a proxy refuses them whole (docs/proxies.md, "Large requests"). */
import { randomUUID } from "node:crypto";
import type { Request, Response } from "express";
import { readBytes, tooLarge, type Charge } from "./json-body.js";
import { HttpError } from "./problem.js";

/** How long an upload waits for its next piece. */
const UPLOAD_MS = 120_000;
/** Waiting pieces need no connection and no signature, so they have room of their own and take none from requests. */
const ROOM_BYTES = 32 * 2 ** 20;
/** A piece takes at least this much of the room, which bounds their number too. */
const MIN_PIECE_COST = 2 ** 16;

interface Upload {
  readonly client: string;
  readonly pieces: readonly Buffer[];
  readonly cost: number;
  readonly expiry: NodeJS.Timeout;
}

interface Sender {
  readonly client: string;
  /** The most bytes that the whole body may have. */
  readonly limit: number;
  readonly charge: Charge;
}

const sizeOf = (pieces: readonly Buffer[], least = 0): number =>
  pieces.reduce((sum, { length }) => sum + Math.max(least, length), 0);

export class Uploads {
  /** The unfinished uploads by id. The one that has waited longest comes first. */
  readonly #waiting = new Map<string, Upload>();

  /** Gives the request's body once it is whole. For an earlier piece it answers the request, and gives undefined. */
  async receive(request: Request, response: Response, { client, limit, charge }: Sender): Promise<Buffer | undefined> {
    const { piece, upload } = request.query;
    if (piece === undefined) return readBytes(request, limit, charge);
    if (piece !== "first" && piece !== "next" && piece !== "last")
      throw new HttpError(400, "malformed", "A piece is the first, the next or the last.");
    const id = piece !== "first" && typeof upload === "string" ? upload : randomUUID();
    const earlier = piece === "first" ? [] : this.#take(id)?.pieces;
    if (!earlier) {
      const detail =
        "The earlier pieces of this request have expired, or went to another server. The proxy in front must allow larger requests.";
      throw new HttpError(503, "pieces-missing", detail, { retryAfterSeconds: 1 });
    }
    charge(sizeOf(earlier));
    const pieces = [...earlier, await readBytes(request, limit, charge)];
    if (sizeOf(pieces) > limit) throw tooLarge(limit);
    if (piece === "last") return Buffer.concat(pieces);
    const expiry = setTimeout(() => this.#take(id), UPLOAD_MS).unref();
    this.#waiting.set(id, { client, pieces, cost: sizeOf(pieces, MIN_PIECE_COST), expiry });
    this.#makeRoom();
    response.status(202).set("Ostrakon-Upload", id).end();
    return undefined;
  }

  #take(id: string): Upload | undefined {
    const upload = this.#waiting.get(id);
    clearTimeout(upload?.expiry);
    this.#waiting.delete(id);
    return upload;
  }

  /** Drops the oldest uploads of whichever client holds the most. */
  #makeRoom(): void {
    for (;;) {
      const shares = new Map<string, { cost: number; oldest: string }>();
      let total = 0;
      for (const [id, { client, cost }] of this.#waiting) {
        const share = shares.get(client) ?? { cost: 0, oldest: id };
        shares.set(client, { ...share, cost: share.cost + cost });
        total += cost;
      }
      if (total <= ROOM_BYTES) return;
      this.#take([...shares.values()].reduce((most, share) => (share.cost > most.cost ? share : most)).oldest);
    }
  }
}
