import type { RequestHandler } from "express";
import { Counter, Histogram, type Registry } from "prom-client";
import type { Logger } from "./log.js";

/** The status that nginx made customary for a client that left before its answer. */
const CLIENT_GONE = 499;
const ROUTINE = new Set(["/healthz", "/readyz", "/metrics"]);

/** Counts, times and logs each request, by its route's pattern: a real path could hold anything. */
export function observeRequests(registry: Registry, log: Logger): RequestHandler {
  const registers = [registry];
  const requests = new Counter({
    name: "ostrakon_http_requests_total",
    help: "Requests that have ended, by route, status and reason for refusal.",
    labelNames: ["route", "status", "reason"],
    registers,
  });
  const durations = new Histogram({
    name: "ostrakon_http_request_seconds",
    help: "Time from a request's headers to the end of its response.",
    labelNames: ["route"],
    buckets: [0.005, 0.025, 0.1, 0.25, 1, 2.5, 10, 30],
    registers,
  });
  return (request, response, next) => {
    const began = performance.now();
    response.once("close", () => {
      const ms = performance.now() - began;
      const route = (request.route as { path?: string } | undefined)?.path ?? "other";
      const status = response.writableEnded ? response.statusCode : CLIENT_GONE;
      const { reason = "", logged } = response.locals as { reason?: string; logged?: object };
      requests.inc({ route, status, reason });
      durations.observe({ route }, ms / 1000);
      const entry = { method: request.method, route, status, reason: reason || undefined, ms: Math.round(ms) };
      log[ROUTINE.has(route) ? "debug" : "info"]({ ...entry, ...logged }, "request");
    });
    next();
  };
}
