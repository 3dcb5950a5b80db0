/** Bodies that come in pieces, since a proxy refuses them whole (docs/proxies.md, "Large requests"). */
import { randomUUID } from "node:crypto";
import type { Request, Response } from "express";
import { tooLarge } from "./json-body.js";
import { Problem } from "./problem.js";

/** As long as a body in one request may take. */
const UPLOAD_MS = 120_000;

interface Upload {
  readonly id: string;
  readonly pieces: Buffer[];
  /** Resolves once the pieces are no longer held. */
  readonly ended: Promise<void>;
  readonly end: () => void;
}

export interface BodyReader {
  /** The most bytes that the whole body may have. */
  readonly limit: number;
  /** Reads the bytes of this request. */
  read(): Promise<Buffer>;
  onWhole(body: Buffer): Promise<void>;
}

export class Uploads {
  readonly #open = new Map<unknown, Upload>();

  /** Reads a body, or a piece of one. Resolves when its bytes are no longer held, so they count against its sender until then. */
  async receive(request: Request, response: Response, reader: BodyReader): Promise<void> {
    const { piece, upload: id } = request.query;
    if (piece === undefined) return reader.onWhole(await reader.read());
    if (piece !== "first" && piece !== "next" && piece !== "last")
      throw new Problem(400, "malformed", "A piece is the first, the next or the last.");
    const upload = piece === "first" ? this.#begin() : this.#open.get(id);
    if (!upload) {
      const detail =
        "The earlier pieces of this request have expired, or went to another server. The proxy in front must allow larger requests.";
      throw new Problem(503, "pieces-missing", detail, { retryAfterSeconds: 1 });
    }
    try {
      upload.pieces.push(await reader.read());
      if (upload.pieces.reduce((sum, { length }) => sum + length, 0) > reader.limit) throw tooLarge(reader.limit);
      if (piece === "last") {
        await reader.onWhole(Buffer.concat(upload.pieces.splice(0)));
      } else {
        response.status(202).set("Ostrakon-Upload", upload.id).end();
        await upload.ended;
      }
    } finally {
      upload.end();
    }
  }

  #begin(): Upload {
    const id = randomUUID();
    let onEnded: () => void;
    const ended = new Promise<void>((resolve) => (onEnded = resolve));
    const end = (): void => {
      clearTimeout(expiry);
      this.#open.delete(id);
      onEnded();
    };
    const expiry = setTimeout(end, UPLOAD_MS).unref();
    const upload = { id, pieces: [], ended, end };
    this.#open.set(id, upload);
    return upload;
  }
}
