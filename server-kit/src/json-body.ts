import type { IncomingMessage } from "node:http";
import { finished } from "node:stream";
import { findExceededLimit, type JsonLimits } from "@ostrakon/crypto-lib/json-limits";
import { HttpError } from "./problem.js";

/** Adds to what a request costs, or throws a 429 or 503 if that does not fit. */
export type Charge = (cost: number) => void;

export interface BodyLimits extends JsonLimits {
  readonly bytes: number;
}

export const tooLarge = (limit: number): HttpError =>
  new HttpError(413, "body-too-large", `A request's body may have at most ${limit} bytes.`, { limit });

/** No real client sends a body in more pieces, and each costs time. */
const MAX_PIECES = 100_000;
const STALL_MS = 15_000;
const EMPTY: Buffer = Buffer.alloc(0);

/** The request's body. Its bytes are charged as they arrive, not as announced. */
export function readBytes(request: IncomingMessage, limit: number, charge: Charge): Promise<Buffer> {
  if ((request.headers["content-encoding"] ?? "identity") !== "identity") {
    throw new HttpError(415, "compressed", "A request's body must not be compressed.");
  }
  const announced = Number(request.headers["content-length"]);
  if (announced > limit) throw tooLarge(limit);
  // A small body comes with its headers, and then needs no timer and no listeners.
  if (announced > 0 && request.readableLength === announced) {
    charge(announced);
    return Promise.resolve(request.read() as Buffer);
  }
  return new Promise((resolve, reject) => {
    // One buffer, since a list of tiny pieces would take hundreds of times their size.
    let body = EMPTY;
    let [bytes, pieces] = [0, 0];
    const stall = setTimeout(() => {
      refuse(new HttpError(408, "stalled", `The body stopped coming for ${STALL_MS / 1000} seconds.`));
    }, STALL_MS);

    function take(piece: Buffer): void {
      if (bytes + piece.length > limit) throw tooLarge(limit);
      if (++pieces > MAX_PIECES) throw new HttpError(400, "malformed", "The body comes in too many pieces.");
      charge(piece.length);
      const total = bytes + piece.length;
      // Most bodies come in one piece, which then needs no copy.
      if (bytes === 0) body = piece;
      else {
        if (total > body.length) body = Buffer.concat([body], Math.min(limit, 2 * total));
        piece.copy(body, bytes);
      }
      bytes = total;
      stall.refresh();
    }
    function onData(piece: Buffer): void {
      try {
        take(piece);
      } catch (error) {
        refuse(error as HttpError);
      }
    }
    function refuse(problem: HttpError): void {
      clearTimeout(stall);
      request.off("data", onData).pause();
      body = EMPTY;
      reject(problem);
    }

    request.on("data", onData);
    finished(request, (error) => {
      clearTimeout(stall);
      if (error) refuse(new HttpError(400, "malformed", "The body broke off."));
      else resolve(body.subarray(0, bytes));
      body = EMPTY;
    });
  });
}

const utf8 = new TextDecoder();

export const decodeBody = (body: Buffer): string => utf8.decode(body);

export function parseJson(text: string, limits: JsonLimits): unknown {
  const exceeded = findExceededLimit(text, limits);
  if (exceeded) {
    const limit = limits[exceeded];
    throw exceeded === "depth"
      ? new HttpError(400, "too-deep", `The JSON may be nested at most ${limit} deep.`, { limit })
      : new HttpError(413, "too-many-values", `The JSON may hold at most ${limit} values.`, { limit });
  }
  try {
    return JSON.parse(text);
  } catch {
    throw new HttpError(400, "malformed", "The body is not JSON.");
  }
}

/** The request's body as JSON, whatever its declared type. */
export async function readJson(request: IncomingMessage, limits: BodyLimits, charge: Charge): Promise<unknown> {
  return parseJson(decodeBody(await readBytes(request, limits.bytes, charge)), limits);
}
