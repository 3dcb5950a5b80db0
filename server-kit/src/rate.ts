import type { Request, RequestHandler } from "express";
import { MemoryStore, type Options } from "express-rate-limit";
import { clientOf } from "./client.js";
import { HttpError } from "./problem.js";

/** The window is short enough for a client to wait it out before it gives up. */
const WINDOW_SECONDS = 10;

/** Refusals come late, or a client that ignores `Retry-After` would keep the server busy with refusing it. */
export const REFUSAL_DELAY_MS = 1000;
const DISCARDED_BYTES_PER_MS = 2000;

/**
 * How many requests one client may send in a window. A client may be thousands of voters behind one address.
 * Each kind is counted apart, so that no flood of look-ups can cost a ballot its place.
 */
export const RATES = { posts: 20_000, "look-ups": 20_000, pages: 50_000, metrics: 500 };
type Kind = keyof typeof RATES;

function kindOf(request: Request): Kind {
  if (request.method === "POST") return "posts";
  const { path } = request;
  // Express's routes take any case, and a final slash.
  if (/^\/metrics\/?$/i.test(path)) return "metrics";
  return /^\/api\//i.test(path) ? "look-ups" : "pages";
}

/** Only the library's counter is used. Its middleware would parse each address twice more. */
function createLimiter(kind: string, limit: number): RequestHandler {
  const counts = new MemoryStore();
  counts.init({ windowMs: 1000 * WINDOW_SECONDS } as Options);
  return async (request, response, next) => {
    const { totalHits, resetTime = new Date() } = await counts.increment(clientOf(request, response));
    if (totalHits <= limit) {
      next();
      return;
    }
    const retryAfterSeconds = Math.max(1, Math.ceil((resetTime.getTime() - Date.now()) / 1000));
    // A page of another origin could not otherwise read how long to wait.
    response.set({ "Access-Control-Allow-Origin": "*", "Access-Control-Expose-Headers": "Retry-After" });
    const detail = `One client may send at most ${limit} requests of this kind (${kind}) in ${WINDOW_SECONDS} seconds. Try again shortly.`;
    setTimeout(next, REFUSAL_DELAY_MS, new HttpError(429, "client-busy", detail, { limit, retryAfterSeconds }));
  };
}

/**
 * The rest of a body that has been answered must be read, or its sender may never see the answer. Node would read it as
 * fast as it comes, and without end.
 */
function discardSlowly(request: Request): void {
  request.on("data", ({ length }: Buffer) => {
    request.pause();
    setTimeout(() => request.resume(), length / DISCARDED_BYTES_PER_MS);
  });
  // Node leaves a body alone once somebody has begun to read it.
  request.resume().read();
}

/**
 * After a connection's last answer, Node would close it at once. A sender that is still writing, as nginx often is, then
 * gets an error in place of the answer. So only the server's half is closed until the body has ended (RFC 9112, 9.6).
 */
function closeInStages(request: Request): void {
  const { socket } = request;
  request.once("end", socket.destroySoon.bind(socket));
  socket.destroySoon = () => socket.end();
}

export function limitRates(rates = RATES): RequestHandler {
  const limiters = Object.fromEntries(Object.entries(rates).map(([kind, limit]) => [kind, createLimiter(kind, limit)]));
  return (request, response, next) => {
    response.prependOnceListener("finish", () => {
      if (request.complete) request.resume();
      else {
        if (!response.shouldKeepAlive) closeInStages(request);
        discardSlowly(request);
      }
    });
    return limiters[kindOf(request)](request, response, next);
  };
}
