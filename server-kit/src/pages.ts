import { createHash } from "node:crypto";
import { extname } from "node:path";
import type { Response } from "express";

const CONTENT_TYPES: Readonly<Partial<Record<string, string>>> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".txt": "text/plain; charset=utf-8",
  ".svg": "image/svg+xml",
  ".png": "image/png",
  ".wasm": "application/wasm",
};

/** Of a built file. */
export const contentTypeOf = (name: string): string => CONTENT_TYPES[extname(name)] ?? "application/octet-stream";

const hashSource = (text: string): string => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

/** The one inline script that a page may have: the map with its lazy chunks' hashes. */
function importMapSource(html: string): string[] {
  const map = /<script type="importmap">([^<]*)<\/script>/.exec(html)?.[1];
  return map === undefined ? [] : [hashSource(map)];
}

/** The policy in a page that is one file. It goes with the file to a disk, so it cannot name the page's server. */
const ownPolicyOf = (html: string): string | undefined =>
  /<meta http-equiv="Content-Security-Policy" content="([^"]+)"/.exec(html)?.[1];

/**
 * The content security policy for a page with the text `html`, or for its workers, which take theirs from their own
 * scripts' responses. Nothing loads from another origin, and requests go only to this one and to `connectTo`.
 */
export function pagePolicy(connectTo: readonly string[] = [], html = ""): string {
  const connect = ["connect-src 'self'", ...connectTo].join(" ");
  const own = ownPolicyOf(html);
  if (own) return `${own.replace(/connect-src [^;]*/, connect)}; frame-ancestors 'none'`;
  return [
    "default-src 'none'",
    ["script-src 'self' 'wasm-unsafe-eval'", ...importMapSource(html)].join(" "),
    "worker-src 'self'",
    "style-src 'self'",
    "img-src 'self' data:",
    connect,
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join("; ");
}

/** For a page of text alone, with this one inline `style`. */
export const plainPagePolicy = (style: string): string =>
  `default-src 'none'; style-src ${hashSource(style)}; frame-ancestors 'none'`;

export function setPagePolicy(response: Response, connectTo?: readonly string[], html?: string): void {
  // Gives the page a process of its own, and with it a finer clock.
  response.set("Cross-Origin-Embedder-Policy", "require-corp");
  response.set("Content-Security-Policy", pagePolicy(connectTo, html));
}
