import type { IncomingMessage } from "node:http";
import { finished } from "node:stream";
import { Problem } from "./problem.js";

export interface BodyLimits {
  readonly bytes: number;
  readonly depth: number;
  /** How many values the body may hold in all. */
  readonly values: number;
}

const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('"\\,[]{}');

const tooLarge = (limit: number): Problem =>
  new Problem(413, "body-too-large", `A request's body may have at most ${limit} bytes.`, { limit });

/** The most that the body can weigh. Refuses at once if the request announces more than the limit. */
export function announcedBytes({ headers }: IncomingMessage, limit: number): number {
  const bytes = Number(headers["content-length"] ?? (headers["transfer-encoding"] ? limit : 0));
  if (bytes > limit) throw tooLarge(limit);
  return bytes;
}

function readBytes(request: IncomingMessage, limit: number): Promise<Buffer> {
  announcedBytes(request, limit);
  return new Promise((resolve, reject) => {
    const parts: Buffer[] = [];
    let bytes = 0;
    request.on("data", (part: Buffer) => {
      bytes += part.length;
      if (bytes <= limit) parts.push(part);
      else {
        parts.length = 0;
        reject(tooLarge(limit));
      }
    });
    finished(request, (error) => {
      if (error) reject(new Problem(400, "malformed", "The body broke off."));
      else resolve(Buffer.concat(parts.splice(0)));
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

/** The request's body as JSON, whatever its declared type. */
export async function readJson(request: IncomingMessage, limits: BodyLimits): Promise<unknown> {
  if ((request.headers["content-encoding"] ?? "identity") !== "identity") {
    throw new Problem(415, "compressed", "A request's body must not be compressed.");
  }
  const body = await readBytes(request, limits.bytes);
  checkShape(body, limits);
  try {
    return JSON.parse(new TextDecoder().decode(body));
  } catch {
    throw new Problem(400, "malformed", "The body is not JSON.");
  }
}
