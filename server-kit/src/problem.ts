import { STATUS_CODES } from "node:http";
import type { ErrorRequestHandler, RequestHandler, Response } from "express";
import type { Logger } from "./log.js";
import { outageOf, type Outage } from "./storage/errors.js";

export interface ProblemExtras {
  /** The value of the limit that the request passed. */
  readonly limit?: number;
  readonly retryAfterSeconds?: number;
}

/** A refusal, thrown by a handler and sent as `application/problem+json` (RFC 9457). */
export class HttpError extends Error {
  override readonly name = "Problem";
  readonly status: number;
  /** A code for programs. The message is for people, and never repeats a value from the request. */
  readonly reason: string;
  readonly extras: ProblemExtras;

  constructor(status: number, reason: string, detail: string, extras: ProblemExtras = {}) {
    super(detail);
    this.status = status;
    this.reason = reason;
    this.extras = extras;
  }
}

function sendProblem(response: Response, { status, reason, message, extras }: HttpError): void {
  if (extras.retryAfterSeconds !== undefined) response.set("Retry-After", String(extras.retryAfterSeconds));
  response.locals.reason = reason;
  const body = { title: STATUS_CODES[status], status, reason, detail: message, limit: extras.limit };
  response.status(status).type("application/problem+json").json(body);
}

export const notFound: RequestHandler = () => {
  throw new HttpError(404, "not-found", "There is nothing at this address.");
};

export const onlyMethods =
  (...methods: string[]): RequestHandler =>
  (_request, response) => {
    response.set("Allow", methods.join(", "));
    throw new HttpError(405, "wrong-method", `This address takes ${methods.join(" or ")}.`);
  };

/** Passes errors of a protocol's own class on as problems. */
export const refusalsAsProblems =
  (Refusal: abstract new (...args: never[]) => Error & { httpStatus: number; reason: string }): ErrorRequestHandler =>
  (error: unknown, _request, _response, next) => {
    next(error instanceof Refusal ? new HttpError(error.httpStatus, error.reason, error.message) : error);
  };

/** The stack without its first lines, since a foreign error's message can quote the input. */
function describeForLog(error: unknown): object {
  if (!(error instanceof Error)) return {};
  const frames = error.stack?.split("\n").filter((line) => line.startsWith("    at "));
  return { type: error.name, code: (error as { code?: unknown }).code, frames };
}

/** Only the log gets the cause. A commit may have happened although its answer was lost, so no text says it has not. */
const OUTAGES = {
  full: ["The server's disk is full, so it can store nothing. Try again later.", 10],
  unavailable: ["The server cannot use its database. Send the same request again.", 2],
  damaged: ["The server's database is damaged. Its operator must restore it.", 10],
} as const;

function problemOf({ kind, status, reason }: Outage): HttpError {
  const [detail, retryAfterSeconds] = OUTAGES[kind];
  return new HttpError(status, reason, detail, { retryAfterSeconds });
}

export function problemHandler(log: Logger): ErrorRequestHandler {
  return (thrown: unknown, _request, response, _next) => {
    const outage = outageOf(thrown);
    if (outage) log.error(outage.message);
    const error = outage ? problemOf(outage) : thrown;
    if (response.destroyed) return;
    // Express marks the faults of a request itself, such as a path that cannot be decoded, with their status.
    const status = (error as { status?: unknown } | undefined)?.status;
    const isClientsFault = typeof status === "number" && status >= 400 && status < 500;
    if (!(error instanceof HttpError) && !isClientsFault)
      log.error({ error: describeForLog(error) }, "A request failed.");
    if (response.headersSent) response.destroy();
    else if (error instanceof HttpError) sendProblem(response, error);
    else if (isClientsFault)
      sendProblem(response, new HttpError(status, "bad-request", "The request cannot be served as it is."));
    else sendProblem(response, new HttpError(500, "server-error", "The server failed. Its log says where."));
  };
}
