/** The client's side of the exp-server wire format (docs/exp-server.md). */
import { connectionFault } from "@ostrakon/crypto-lib/connection-fault";
import type { Job } from "../groups/group.js";
import { byteLength } from "../integers.js";
import { chunks, range } from "../lists.js";
import type { ServerFault } from "./options.js";

export interface WireRequest {
  readonly modulus: bigint;
  readonly jobs: readonly Job<bigint>[];
  /** Exponents are padded to this length, and bases to the modulus's, so that a request's size shows nothing. */
  readonly exponentBits: number;
  /** Whether all jobs have one public base, which is then sent once. */
  readonly commonBase: boolean;
}

/** What a refusing server said would help. */
export interface Advice {
  readonly retryAfterMs?: number;
  readonly tooLarge?: boolean;
  /** The server's code and words for its refusal. They are a stranger's text. */
  readonly refusal?: { readonly reason: string; readonly detail: string };
}

export class ServerFaultError extends Error {
  override readonly name = "ServerFaultError";
  readonly fault: ServerFault;
  readonly advice: Advice;

  constructor(fault: ServerFault, advice: Advice = {}) {
    super(fault.message);
    this.fault = fault;
    this.advice = advice;
  }
}

/** Room for an answer's punctuation, however it is laid out. */
const SLACK_BYTES_PER_ANSWER = 96;
const SLACK_BYTES = 4096;
/** As it is installed, nginx writes a longer body to a file, and with it the shares. */
const MAX_BODY_BYTES = 8192;
/** As many connections as a browser opens to one host. */
const BODIES_IN_FLIGHT = 6;
const MAX_REFUSAL_CHARACTERS = 300;

/** From the URL as it was checked. In a page, `fetch` would take `https:a.example` for a path on the page's own origin. */
export function endpointOf(server: string): string {
  const { origin, pathname } = new URL(server);
  return `${origin}${pathname.replace(/\/+$/, "")}/api/modexp`;
}

function encode({ modulus, jobs, exponentBits, commonBase }: WireRequest): string {
  const m = modulus.toString(16);
  const base = (job: Job<bigint>): string => job.base.toString(16).padStart(m.length, "0");
  const exponent = (job: Job<bigint>): string => job.exponent.toString(16).padStart(Math.ceil(exponentBits / 4), "0");
  return JSON.stringify(
    commonBase
      ? { b: base(jobs[0]), m, modexps: jobs.map((job) => ({ e: exponent(job) })), brief: true }
      : { m, modexps: jobs.map((job) => ({ b: base(job), e: exponent(job) })), brief: true },
  );
}

type RequestShape = Omit<WireRequest, "jobs">;

function jobsPerBody(shape: RequestShape): number {
  const job = { base: shape.modulus, exponent: 0n };
  const [one, two] = [[job], [job, job]].map((jobs) => encode({ ...shape, jobs }).length);
  return 1 + Math.max(0, Math.floor((MAX_BODY_BYTES - one) / (two - one)));
}

/** How many round trips, one after another, `post` needs for so many jobs. */
export const roundTripsFor = (shape: RequestShape, jobs: number): number =>
  Math.ceil(jobs / jobsPerBody(shape) / BODIES_IN_FLIGHT);

/** Undefined unless `text` holds one number in (0, modulus) for each job. */
function decode(text: string, { modulus, jobs }: WireRequest): bigint[] | undefined {
  let items: unknown;
  try {
    items = (JSON.parse(text) as { modexps?: unknown } | null)?.modexps;
  } catch {
    return undefined;
  }
  if (!Array.isArray(items) || items.length !== jobs.length) return undefined;
  const answers = items.map((item: { r?: unknown } | null) =>
    typeof item?.r === "string" && /^[0-9a-f]+$/i.test(item.r) ? BigInt(`0x${item.r}`) : 0n,
  );
  return answers.every((answer) => answer > 0n && answer < modulus) ? answers : undefined;
}

/** Undefined if the body is longer than `limit`. */
async function readBody({ body }: Response, limit: number): Promise<string | undefined> {
  const reader = body?.getReader();
  const decoder = new TextDecoder();
  let text = "";
  let bytes = 0;
  for (let part = await reader?.read(); part && !part.done; part = await reader?.read()) {
    bytes += part.value.length;
    if (bytes > limit) return undefined;
    text += decoder.decode(part.value, { stream: true });
  }
  return text + decoder.decode();
}

function adviceOf({ status, headers }: Response): Advice {
  if (status === 413) return { tooLarge: true };
  const header = status === 429 || status === 503 ? (headers.get("retry-after") ?? "") : "";
  const ms = /^\d+$/.test(header) ? 1000 * Number(header) : Date.parse(header) - Date.now();
  return Number.isNaN(ms) ? {} : { retryAfterMs: Math.max(0, ms) };
}

/** Undefined unless the body is a whole problem as docs/exp-server.md describes it. */
async function readRefusal(response: Response): Promise<Advice["refusal"]> {
  if (!response.headers.get("content-type")?.startsWith("application/problem+json")) return undefined;
  try {
    const { reason, detail } = JSON.parse((await readBody(response, SLACK_BYTES)) ?? "") as Record<string, unknown>;
    if (typeof reason !== "string" || typeof detail !== "string") return undefined;
    return { reason: reason.slice(0, MAX_REFUSAL_CHARACTERS), detail: detail.slice(0, MAX_REFUSAL_CHARACTERS) };
  } catch {
    return undefined;
  }
}

async function postBody(server: string, request: WireRequest, signal: AbortSignal): Promise<bigint[]> {
  const fault = (kind: ServerFault["kind"], message: string, advice?: Advice): ServerFaultError =>
    new ServerFaultError({ server, kind, message }, advice);
  const response = await fetch(endpointOf(server), {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: encode(request),
    // A redirect could hand this share to a server that holds another.
    redirect: "error",
    credentials: "omit",
    referrerPolicy: "no-referrer",
    cache: "no-store",
    signal,
  });
  if (response.status !== 200) {
    const advice = { ...adviceOf(response), refusal: await readRefusal(response) };
    throw fault("refused", `It answered with status ${response.status}.`, advice);
  }
  const limit = SLACK_BYTES + request.jobs.length * (2 * byteLength(request.modulus) + SLACK_BYTES_PER_ANSWER);
  const text = await readBody(response, limit);
  if (text === undefined) throw fault("malformed", "Its answer was far too long.");
  const answers = decode(text, request);
  if (!answers) throw fault("malformed", "Its answer did not hold one number in range for each job.");
  return answers;
}

/**
 * One server's answers, fetched in bodies that a proxy keeps in memory. Throws `ServerFaultError`, whose message never
 * repeats what the server sent.
 */
export async function post(
  server: string,
  request: WireRequest,
  timeoutMs: number,
  signal?: AbortSignal,
): Promise<bigint[]> {
  signal?.throwIfAborted();
  const stopping = new AbortController();
  const stop = (): void => {
    stopping.abort();
  };
  const timer = setTimeout(stop, timeoutMs);
  signal?.addEventListener("abort", stop);
  const queue = chunks(request.jobs, jobsPerBody(request)).entries();
  const answers: bigint[][] = [];
  try {
    await Promise.all(
      range(BODIES_IN_FLIGHT).map(async () => {
        for (const [i, jobs] of queue) answers[i] = await postBody(server, { ...request, jobs }, stopping.signal);
      }),
    );
    return answers.flat();
  } catch (error) {
    signal?.throwIfAborted();
    if (error instanceof ServerFaultError) throw error;
    if (stopping.signal.aborted) {
      throw new ServerFaultError({ server, kind: "timeout", message: `It did not answer within ${timeoutMs} ms.` });
    }
    // A page cannot tell these apart.
    const orClosed = "origin" in globalThis ? ", broke off, or does not allow this page's origin" : "";
    throw new ServerFaultError({ server, kind: "unreachable", message: `It ${connectionFault(error)}${orClosed}.` });
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", stop);
    // Hangs up on the bodies that are still coming.
    stop();
  }
}
