/** An operator's check of a running server, with random numbers that are nobody's secret. */
import { bitLength, endpointOf, postToServer, range, ServerFaultError } from "@ostrakon/crypto-lib";
import type { Context, Job, ModularGroup } from "@ostrakon/crypto-lib";

export interface ServerCheck {
  readonly server: string;
  /** Empty if the server is reachable, correct and open to the booth. */
  readonly problems: string[];
  /** Missing if the server could not be asked. */
  origins?: "all" | "this" | "others";
  speed?: { readonly roundTripMs: number; readonly distinctPerSecond: number; readonly oneBasePerSecond: number };
}

const TIMEOUT_MS = 20_000;
const [DISTINCT_JOBS, ONE_BASE_JOBS] = [32, 200];
/** Stands for any page, when no booth is named. */
const SOME_ORIGIN = "https://booth.invalid";

/** Asks as a browser does: first whether it may post, and then whether it may read the answer. */
async function originsOf(server: string, { p }: ModularGroup, origin: string): Promise<ServerCheck["origins"]> {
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

export async function checkServer(
  { engine, random }: Context,
  server: string,
  group: ModularGroup,
  origin?: string,
): Promise<ServerCheck> {
  const check: ServerCheck = { server, problems: [] };
  let wrong = 0;
  async function time(jobs: Job<bigint>[], commonBase: boolean): Promise<number> {
    const began = performance.now();
    const answers = await postToServer(
      server,
      { modulus: group.p, jobs, exponentBits: bitLength(group.q), commonBase },
      TIMEOUT_MS,
    );
    const ms = performance.now() - began;
    wrong += (await engine.exp(group, jobs, { secret: "none" })).filter((power, i) => power !== answers[i]).length;
    return ms;
  }
  const jobsOn = (count: number, base: () => bigint): Job<bigint>[] =>
    range(count).map(() => ({ base: base(), exponent: random.below(group.q) }));

  try {
    // The first request also pays for the connection.
    await time([{ base: group.g, exponent: 0n }], true);
    const roundTripMs = await time([{ base: group.g, exponent: 1n }], true);
    const distinctMs = await time(
      jobsOn(DISTINCT_JOBS, () => 1n + random.below(group.p - 1n)),
      false,
    );
    const oneBaseMs = await time(
      jobsOn(ONE_BASE_JOBS, () => group.g),
      true,
    );
    check.speed = {
      roundTripMs,
      distinctPerSecond: (1000 * DISTINCT_JOBS) / distinctMs,
      oneBasePerSecond: (1000 * ONE_BASE_JOBS) / oneBaseMs,
    };
    check.origins = await originsOf(server, group, origin ?? SOME_ORIGIN).catch(() => "others" as const);
    if (origin && check.origins === "others") check.problems.push(`It does not serve pages of ${origin}.`);
  } catch (error) {
    if (!(error instanceof ServerFaultError)) throw error;
    check.problems.push(error.message);
  }
  if (wrong > 0) check.problems.push(`It gave ${wrong} wrong answers.`);
  return check;
}
