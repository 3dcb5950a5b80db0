import type { RequestHandler } from "express";
import { HttpError } from "./problem.js";

/**
 * Lets the pages of `origins` call the server, or all if there is no list. A request without an origin passes. The pages
 * may read Retry-After, and the headers in `exposed`.
 */
export function allowOrigins(origins: readonly string[] | undefined, exposed: readonly string[] = []): RequestHandler {
  const readable = ["Retry-After", ...exposed].join(", ");
  return (request, response, next) => {
    const { origin } = request.headers;
    if (origins) response.vary("Origin");
    if (origins && origin !== undefined && !origins.includes(origin)) {
      throw new HttpError(403, "origin-not-allowed", "This server does not serve pages of that origin.");
    }
    const allowed = origins ? origin : "*";
    if (allowed)
      response.setHeader("Access-Control-Allow-Origin", allowed).setHeader("Access-Control-Expose-Headers", readable);
    if (request.method !== "OPTIONS") {
      next();
      return;
    }
    response.set({
      "Access-Control-Allow-Methods": "POST",
      "Access-Control-Allow-Headers": "Content-Type",
      "Access-Control-Max-Age": "7200",
    });
    response.status(204).end();
  };
}
