import type { IncomingMessage } from "node:http";
import { finished } from "node:stream";
import { Problem } from "./problem.js";

/** Adds to what a request costs, or throws a 429 or 503 if that does not fit. */
export type Charge = (cost: number) => void;

export interface BodyLimits {
  readonly bytes: number;
  readonly depth: number;
  /** How many values the body may hold in all. */
  readonly values: number;
}

const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('"\\,[]{}');

export const tooLarge = (limit: number): Problem =>
  new Problem(413, "body-too-large", `A request's body may have at most ${limit} bytes.`, { limit });

/** No real client sends a body in more pieces, and each costs time. */
const MAX_PIECES = 100_000;
const STALL_MS = 15_000;

/** The request's body. Its bytes are charged as they arrive, not as announced. */
export function readBytes(request: IncomingMessage, limit: number, charge: Charge): Promise<Buffer> {
  if ((request.headers["content-encoding"] ?? "identity") !== "identity") {
    throw new Problem(415, "compressed", "A request's body must not be compressed.");
  }
  if (Number(request.headers["content-length"]) > limit) throw tooLarge(limit);
  return new Promise((resolve, reject) => {
    // One buffer, since a list of tiny pieces would take hundreds of times their size.
    let body = Buffer.alloc(0);
    let [bytes, pieces] = [0, 0];
    const stall = setTimeout(() => {
      refuse(new Problem(408, "stalled", `The body stopped coming for ${STALL_MS / 1000} seconds.`));
    }, STALL_MS);

    function take(piece: Buffer): void {
      if (bytes + piece.length > limit) throw tooLarge(limit);
      if (++pieces > MAX_PIECES) throw new Problem(400, "malformed", "The body comes in too many pieces.");
      charge(piece.length);
      if (bytes + piece.length > body.length) body = Buffer.concat([body], Math.min(limit, 2 * (bytes + piece.length)));
      bytes += piece.copy(body, bytes);
      stall.refresh();
    }
    function onData(piece: Buffer): void {
      try {
        take(piece);
      } catch (error) {
        refuse(error as Problem);
      }
    }
    function refuse(problem: Problem): void {
      clearTimeout(stall);
      request.off("data", onData).pause();
      body = Buffer.alloc(0);
      reject(problem);
    }

    request.on("data", onData);
    finished(request, (error) => {
      clearTimeout(stall);
      if (error) refuse(new Problem(400, "malformed", "The body broke off."));
      else resolve(body.subarray(0, bytes));
      body = Buffer.alloc(0);
    });
  });
}

function endOfString(body: Buffer, start: number): number {
  for (let end = body.indexOf(QUOTE, start + 1); end >= 0; end = body.indexOf(QUOTE, end + 1)) {
    let backslashes = 0;
    while (body[end - 1 - backslashes] === BACKSLASH) backslashes++;
    if (backslashes % 2 === 0) return end;
  }
  return body.length;
}

/** A few megabytes of brackets would take `JSON.parse` seconds, and hundreds of megabytes. */
function checkShape(body: Buffer, limits: BodyLimits): void {
  let [depth, values] = [0, 0];
  for (let at = 0; at < body.length; at++) {
    const byte = body[at];
    if (byte === QUOTE) at = endOfString(body, at);
    else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) depth--;
    else if (byte === COMMA || byte === OPEN_LIST || byte === OPEN_OBJECT) {
      if (byte !== COMMA && ++depth > limits.depth) {
        const limit = limits.depth;
        throw new Problem(400, "too-deep", `The JSON may be nested at most ${limit} deep.`, { limit });
      }
      if (++values > limits.values) {
        const limit = limits.values;
        throw new Problem(413, "too-many-values", `The JSON may hold at most ${limit} values.`, { limit });
      }
    }
  }
}

export function parseJson(body: Buffer, limits: BodyLimits): unknown {
  checkShape(body, limits);
  try {
    return JSON.parse(new TextDecoder().decode(body));
  } catch {
    throw new Problem(400, "malformed", "The body is not JSON.");
  }
}

/** The request's body as JSON, whatever its declared type. */
export async function readJson(request: IncomingMessage, limits: BodyLimits, charge: Charge): Promise<unknown> {
  return parseJson(await readBytes(request, limits.bytes, charge), limits);
}
