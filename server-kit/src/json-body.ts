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

/** The request's body. Its bytes are charged as they arrive, not as announced. */
export function readBytes(request: IncomingMessage, limit: number, charge: Charge): Promise<Buffer> {
  if ((request.headers["content-encoding"] ?? "identity") !== "identity") {
    throw new HttpError(415, "compressed", "A request's body must not be compressed.");
  }
  if (Number(request.headers["content-length"]) > limit) throw tooLarge(limit);
  return new Promise((resolve, reject) => {
    // One buffer, since a list of tiny pieces would take hundreds of times their size.
    let body = Buffer.alloc(0);
    let [bytes, pieces] = [0, 0];
    const stall = setTimeout(() => {
      refuse(new HttpError(408, "stalled", `The body stopped coming for ${STALL_MS / 1000} seconds.`));
    }, STALL_MS);

    function take(piece: Buffer): void {
      if (bytes + piece.length > limit) throw tooLarge(limit);
      if (++pieces > MAX_PIECES) throw new HttpError(400, "malformed", "The body comes in too many pieces.");
      charge(piece.length);
      if (bytes + piece.length > body.length) body = Buffer.concat([body], Math.min(limit, 2 * (bytes + piece.length)));
      bytes += piece.copy(body, bytes);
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
      body = Buffer.alloc(0);
      reject(problem);
    }

    request.on("data", onData);
    finished(request, (error) => {
      clearTimeout(stall);
      if (error) refuse(new HttpError(400, "malformed", "The body broke off."));
      else resolve(body.subarray(0, bytes));
      body = Buffer.alloc(0);
    });
  });
}

export function parseJson(body: Buffer, limits: BodyLimits): unknown {
  const text = new TextDecoder().decode(body);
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
  return parseJson(await readBytes(request, limits.bytes, charge), limits);
}
