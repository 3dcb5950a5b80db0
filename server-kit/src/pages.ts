import type { Response } from "express";

/**
 * The policy for a page and for its workers, which take theirs from their own scripts' responses. Nothing loads from
 * another origin, and requests go only to this one and to `connectTo`.
 */
export function setPagePolicy(response: Response, connectTo: readonly string[] = []): void {
  const directives = [
    "default-src 'none'",
    "script-src 'self' 'wasm-unsafe-eval'",
    "worker-src 'self'",
    "style-src 'self'",
    "img-src 'self' data:",
    ["connect-src 'self'", ...connectTo].join(" "),
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ];
  // Gives the page a process of its own, and with it a finer clock.
  response.set("Cross-Origin-Embedder-Policy", "require-corp");
  response.set("Content-Security-Policy", directives.join("; "));
}
