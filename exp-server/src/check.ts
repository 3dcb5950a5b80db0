/** An operator's check of a running server, with random numbers that need no secrecy. */
import { bitLength, endpointOf, postToServer, range, ServerFaultError } from "@ostrakon/crypto-lib";
import type { Context, Job, ModularGroup } from "@ostrakon/crypto-lib";
import { connectionFault } from "@ostrakon/crypto-lib/connection-fault";
import { probeBuffering, type Buffering } from "./buffering.js";

export interface ServerCheck {
  readonly server: string;
  /** Empty if the server is reachable, correct and open to the booth, and no proxy is found to buffer. */
  readonly problems: string[];
  /** Missing if the server could not be asked. */
  origins?: "all" | "this" | "others";
  buffering?: Buffering;
  speed?: { readonly roundTripMs: number; readonly distinctPerSecond: number; readonly oneBasePerSecond: number };
}

const TIMEOUT_MS = 20_000;
const [DISTINCT_JOBS, ONE_BASE_JOBS] = [32, 200];
/** In ffdhe4096 that many jobs take a few seconds. For a larger modulus, fewer are sent. */
const MAX_WORK_PER_JOB = 4096 ** 3;
const BUFFERING_PROBLEMS: Partial<Record<Buffering, string>> = {
  buffered:
    "A proxy in front of it holds each request back until it is whole, and may write voters' shares to disk. " +
    "In nginx, set proxy_request_buffering off and proxy_http_version 1.1, as deploy/nginx/exp-server.conf does.",
  blocked:
    "Something in front of it refused or cut off a request of 64 KiB, so it cannot be told whether shares are written to disk. " +
    "Let the proxy pass bodies of 8 MiB as they come.",
};
/** Stands for any page, when no booth is named. */
const SOME_ORIGIN = "https://booth.invalid";

/** Asks as a browser does: first whether it may post, and then whether it may read the answer. */
async function probeOrigins(server: string, { p }: ModularGroup, origin: string): Promise<ServerCheck["origins"]> {
  const ask = async (init: { method: string; headers: Record<string, string>; body?: string }): Promise<Response> => {
    const headers = { ...init.headers, origin };
    const response = await fetch(endpointOf(server), {
      ...init,
      headers,
      redirect: "error",
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    await response.body?.cancel();
    return response;
  };
  const body = JSON.stringify({ modexps: [{ b: "2", e: "1", m: p.toString(16) }] });
  const wishes = { "access-control-request-method": "POST", "access-control-request-headers": "content-type" };
  const preflight = await ask({ method: "OPTIONS", headers: wishes });
  const posted = await ask({ method: "POST", headers: { "content-type": "application/json" }, body });
  const allowed = [preflight, posted].map(({ ok, headers }) => ok && headers.get("access-control-allow-origin"));
  const takesJson = /content-type|\*/i.test(preflight.headers.get("access-control-allow-headers") ?? "");
  if (!takesJson || !allowed.every((each) => each === "*" || each === origin)) return "others";
  return origin === SOME_ORIGIN || allowed.every((each) => each === "*") ? "all" : "this";
}

function describeFault({ message, advice: { refusal } }: ServerFaultError): string {
  if (!refusal) return message;
  const advice = refusal.reason === "modulus-not-allowed" ? " Name one of them with --group or --modulus." : "";
  return `${message} Its reason is ${refusal.reason}: ${refusal.detail}${advice}`;
}

export async function checkServer(
  { engine, random }: Context,
  server: string,
  group: ModularGroup,
  origin?: string,
): Promise<ServerCheck> {
  const check: ServerCheck = { server, problems: [] };
  const exponentBits = bitLength(group.q);
  const scale = Math.min(1, MAX_WORK_PER_JOB / (bitLength(group.p) ** 2 * exponentBits));
  const [distinctJobs, oneBaseJobs] = [DISTINCT_JOBS, ONE_BASE_JOBS].map((count) => Math.ceil(count * scale));
  let wrong = 0;
  async function time(jobs: Job<bigint>[], commonBase: boolean): Promise<number> {
    const began = performance.now();
    const answers = await postToServer(server, { modulus: group.p, jobs, exponentBits, commonBase }, TIMEOUT_MS);
    const ms = performance.now() - began;
    wrong += (await engine.exp(group, jobs, { secret: "none" })).filter((power, i) => power !== answers[i]).length;
    return ms;
  }
  const jobsOn = (count: number, base: () => bigint): Job<bigint>[] =>
    range(count).map(() => ({ base: base(), exponent: random.below(group.q) }));

  try {
    // The first request also pays for the connection.
    await time([{ base: group.g, exponent: 0n }], true);
    const timeRoundTrip = (): Promise<number> => time([{ base: group.g, exponent: 1n }], true);
    const roundTripMs = await timeRoundTrip();
    const distinctMs = await time(
      jobsOn(distinctJobs, () => 1n + random.below(group.p - 1n)),
      false,
    );
    const oneBaseMs = await time(
      jobsOn(oneBaseJobs, () => group.g),
      true,
    );
    check.speed = {
      roundTripMs,
      distinctPerSecond: (1000 * distinctJobs) / distinctMs,
      oneBasePerSecond: (1000 * oneBaseJobs) / oneBaseMs,
    };
    check.origins = await probeOrigins(server, group, origin ?? SOME_ORIGIN).catch((error: unknown) => {
      check.problems.push(`When asked as a browser asks, it ${connectionFault(error)}.`);
      return undefined;
    });
    if (origin && check.origins === "others") check.problems.push(`It does not serve pages of ${origin}.`);
    check.buffering = await probeBuffering(server, timeRoundTrip);
    const bufferingProblem = BUFFERING_PROBLEMS[check.buffering];
    if (bufferingProblem) check.problems.push(bufferingProblem);
  } catch (error) {
    if (!(error instanceof ServerFaultError)) throw error;
    check.problems.push(describeFault(error));
  }
  if (wrong > 0) check.problems.push(`It gave ${wrong} wrong answers.`);
  return check;
}
