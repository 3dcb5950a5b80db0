/**
 * Finds out whether a proxy holds requests back until they are whole, as nginx does in a file. The probe sends half of
 * a request that the server refuses from its headers alone. If the refusal comes at once, the proxy streams. If it comes
 * only after the other half, the proxy buffers.
 */
import http from "node:http";
import https from "node:https";
import { setTimeout as pause } from "node:timers/promises";
import { endpointOf } from "@ostrakon/crypto-lib";

/** `blocked` if something else refused the probe or cut it off. `unknown` if it was served, as no Ostrakon server would. */
export type Buffering = "streamed" | "buffered" | "blocked" | "unknown";

/** This is well past what nginx keeps in memory, and well within its limit on a body. */
const HALF_BYTES = 32 * 1024;
const COMPRESSED = 415;
const PATIENCE_MS = 1500;
const TIMEOUT_MS = 60_000;
const BODY = JSON.stringify({ b: "2", m: "5", modexps: [{ e: "1" }] }).padStart(2 * HALF_BYTES);

/** `askAgain` makes an ordinary request. Two of them must overtake the probe, or a slow server would pass for a proxy. */
export async function probeBuffering(server: string, askAgain: () => Promise<unknown>): Promise<Buffering> {
  const url = endpointOf(server);
  const headers = {
    "content-type": "application/json",
    "content-encoding": "gzip",
    "content-length": BODY.length,
    // To keep the connection, Caddy would wait for the rest of the body before it passed the answer on.
    connection: "close",
  };
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const request = (url.startsWith("https:") ? https : http).request(url, { method: "POST", headers, signal });
  const answer = new Promise<"refused" | "blocked" | "unknown">((resolve) => {
    request.on("error", () => {
      resolve("blocked");
    });
    request.on("response", ({ statusCode, headers: { "content-type": type = "" } }) => {
      if (statusCode === COMPRESSED && type.startsWith("application/problem+json")) resolve("refused");
      else resolve(statusCode === 200 ? "unknown" : "blocked");
    });
  });

  try {
    request.write(BODY.slice(0, HALF_BYTES));
    for (let round = 0; round < 2; round++) {
      await askAgain();
      const early = await Promise.race([answer, pause(PATIENCE_MS, undefined, { ref: false })]);
      if (early) return early === "refused" ? "streamed" : early;
    }
    request.end(BODY.slice(HALF_BYTES));
    const late = await answer;
    return late === "refused" ? "buffered" : late;
  } finally {
    request.destroy();
  }
}
