import { execFile } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { connect as connectSecurely } from "node:tls";
import { promisify } from "node:util";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { groups, range } from "@ostrakon/crypto-lib";
import { createEngine } from "@ostrakon/crypto-lib/engine";
import { startExpServer } from "@ostrakon/exp-server";
import { metric, ostrakon, ostrakonInProcess, ostrakonServer, root, scratchFolder } from "../support/command.js";
import { local } from "../support/election.js";
import { fullJobs, modexp, serveExp, TINY } from "../support/exp-server.js";
import { selfSigned } from "../support/openssl.js";
import { fakeServers } from "../support/fake-servers.js";
import { jobsIn } from "../support/jobs.js";
import { addonKernel, hasGmp } from "../support/kernels.js";
import { shortenSleeps } from "../support/pauses.js";
import { referencePower } from "../support/reference.js";
import { fromHex } from "../support/vectors.js";
import { computeWithoutWorkers } from "../support/shortcuts.js";

const SMALL_GROUP = ["--group", "electionguard3072"];
const folder = scratchFolder();
const running = [];
afterEach(() => Promise.all(running.splice(0).map((server) => server.stop("SIGKILL"))));
afterAll(folder.remove);

beforeAll(computeWithoutWorkers);

async function start(flags = [], env = {}) {
  const server = await ostrakonServer(["exp-server", "--threads", "1", ...flags], { env });
  running.push(server);
  return server;
}

async function serve(options) {
  running.push(await serveExp(options));
  return running.at(-1);
}

const queued = ({ url }) => metric(url, "ostrakon_queued_work");

/** Starts a request that will not finish soon, waits until it is queued, and gives a way to hang up. */
async function occupy(server, body, options) {
  const leaving = new AbortController();
  const before = await queued(server);
  modexp(server.url, body, { ...options, signal: leaving.signal }).catch(() => undefined);
  await expect.poll(() => queued(server)).toBeGreaterThan(before);
  return () => leaving.abort();
}

test("the default limits admit 2,000 full 3072-bit jobs in one request, and a small request does not wait for them", async () => {
  const server = await serve({ threads: 2 });
  await occupy(server, fullJobs(2000));
  expect(await queued(server)).toBeGreaterThan(1800);
  expect((await modexp(server.url, fullJobs(3))).status).toBe(200);
  expect(await metric(server.url, "ostrakon_modexps_total")).toBe(3);
});

test("the answers to 2,000 jobs keep their order", async () => {
  const { url } = await serve({ threads: 2 });
  const jobs = fullJobs(2000).modexps.map((job) => ({ ...job, e: job.e.slice(0, 8) }));
  const { modexps } = (await modexp(url, { modexps: jobs })).body;
  expect(modexps).toHaveLength(2000);
  for (const i of [0, 777, 1999])
    expect(fromHex(modexps[i].r)).toBe(referencePower(...Object.values(jobs[i]).map(fromHex)));
});

test("the queue is bounded for each client and in all, keeps room for small requests, and drops those who leave", async () => {
  const server = await serve({ limits: { queue: 3000 } });
  const large = fullJobs(2000);
  const leave = await occupy(server, large);
  expect(await modexp(server.url, large)).toMatchObject({ status: 429, body: { reason: "client-busy", limit: 2500 } });
  const pretending = { headers: { "x-forwarded-for": "192.0.2.1" } };
  expect((await modexp(server.url, large, pretending)).status).toBe(429);
  expect(await modexp(server.url, fullJobs(500), { from: "127.0.0.2" })).toMatchObject({
    status: 503,
    body: { reason: "server-busy" },
  });
  expect((await modexp(server.url, fullJobs(2), { from: "127.0.0.2" })).status).toBe(200);

  leave();
  await expect.poll(() => queued(server)).toBe(0);
  expect(await metric(server.url, "ostrakon_modexps_total")).toBe(2);
  expect(server.log()).toContain('"status":499');
});

describe("a raw connection", () => {
  const head = (fields) => `POST /api/modexp HTTP/1.1\r\nHost: test\r\n${fields}\r\n\r\n`;
  const open = ({ url }, text, localAddress) => {
    const socket = connect({ port: Number(new URL(url).port), host: "127.0.0.1", localAddress }).on(
      "error",
      () => undefined,
    );
    socket.write(text);
    return socket;
  };

  test("that pipelines short or long requests and hangs up leaves nothing in the queue", async () => {
    const server = await start();
    const [{ e, m }] = fullJobs(1).modexps;
    for (const [request, mostDone] of [
      [{ e, m, modexps: range(600).map((i) => ({ b: (i + 2).toString(16) })) }, 0],
      // The hang-up waits behind long bodies, which the server does not read until the first request is answered.
      [fullJobs(100), 100],
    ]) {
      const body = JSON.stringify(request);
      const socket = open(server, (head(`Content-Length: ${body.length}`) + body).repeat(3));
      await expect.poll(() => queued(server)).toBeGreaterThan(0);
      socket.destroy();
      await expect.poll(() => queued(server)).toBe(0);
      // The queue would also empty if the work were done.
      expect(await metric(server.url, "ostrakon_modexps_total")).toBeLessThanOrEqual(mostDone);
    }
  });

  test("that announces a body and sends none takes nobody's room", async () => {
    const server = await serve();
    const idle = range(64).map((i) => open(server, head("Content-Length: 1048576"), `127.0.0.${2 + (i % 4)}`));
    await Promise.all(idle.map((socket) => once(socket, "connect")));
    expect((await modexp(server.url, fullJobs(2))).status).toBe(200);
    for (const socket of idle) socket.destroy();
  });

  test("that sends its body byte by byte is refused", async () => {
    const socket = open(await serve(), head("Transfer-Encoding: chunked") + "1\r\n \r\n".repeat(110_000));
    expect(String((await once(socket, "data"))[0])).toMatch(/^HTTP\/1.1 400/);
    socket.destroy();
  });
});

test("behind a trusted proxy, clients are told apart by X-Forwarded-For", async () => {
  const server = await serve({ trustProxy: "loopback", limits: { work: 1000 } });
  const as = (address) => ({ headers: { "x-forwarded-for": address } });
  await occupy(server, fullJobs(950), as("2001:db8::1"));
  expect((await modexp(server.url, fullJobs(100), as("2001:db8::2"))).status).toBe(429);
  await occupy(server, fullJobs(100), as("192.0.2.1"));
});

test("origins, moduli and limits can be set in the environment", async () => {
  const env = {
    OSTRAKON_ORIGINS: "https://vote.example/, https://other.example",
    OSTRAKON_MODULI: "electionguard3072,5",
    OSTRAKON_MAX_BATCH: "7",
  };
  const { url } = await start([], env);
  const from = (origin) => modexp(url, TINY, { headers: { origin } });
  expect(await from("https://vote.example")).toMatchObject({
    status: 200,
    headers: { "access-control-allow-origin": "https://vote.example" },
  });
  expect((await from("https://vote.example.evil.example")).body.reason).toBe("origin-not-allowed");
  expect((await modexp(url, { ...TINY, m: "7" })).body.reason).toBe("modulus-not-allowed");

  const reports = [];
  const engine = await createEngine({
    threads: 0,
    outsource: { servers: [url, (await serve()).url], when: "always", onReport: (r) => reports.push(r) },
  });
  const { jobs, powers } = await jobsIn(groups.electionguard3072, 30);
  expect(await engine.exp(groups.electionguard3072, jobs)).toEqual(powers);
  expect(reports).toMatchObject([{ outsourced: 30, faults: [] }]);
  await engine.close();
});

test("a stop lets the request under way finish", async () => {
  const server = await start();
  const answering = modexp(server.url, fullJobs(60));
  await expect.poll(() => queued(server), { interval: 5 }).toBeGreaterThan(0);
  const stopped = server.stop();
  expect((await answering).body.modexps).toHaveLength(60);
  expect(await stopped).toBe(0);
});

test("a stop does not wait for connections that have sent nothing, before or after a TLS handshake", async () => {
  const files = selfSigned(folder.path);
  const tls = { cert: readFileSync(files.cert), key: readFileSync(files.key) };
  const servers = await Promise.all([undefined, tls].map((tls) => startExpServer({ ...local(), threads: 0, tls })));
  const [plain, secure] = servers.map(({ url }) => ({ host: "127.0.0.1", port: Number(new URL(url).port) }));
  const spares = [connect(plain), connect(secure), connectSecurely({ ...secure, ca: tls.cert })];
  // The server sends its session ticket once the handshake is over on its side too.
  await Promise.all(["connect", "connect", "session"].map((event, i) => once(spares[i].resume(), event)));
  expect((await modexp(servers[0].url, TINY)).status).toBe(200);
  const stopped = Promise.all(servers.map((server) => server.stop(3_600_000)));
  await expect.poll(() => spares.map(({ closed }) => closed), { timeout: 15_000 }).toEqual([true, true, true]);
  await stopped;
});

test("it serves TLS, which check and the container's health check accept", async () => {
  const { cert, key } = selfSigned(folder.path);
  const server = await start(["--tls-cert", cert, "--tls-key", key]);
  expect(server.url).toMatch(/^https:/);
  expect(
    (await ostrakon(["exp-server", "check", server.url, ...SMALL_GROUP], { NODE_EXTRA_CA_CERTS: cert })).status,
  ).toBe(0);
  expect((await ostrakonInProcess(["exp-server", "check", server.url])).status).toBe(1);

  const env = { OSTRAKON_PORT: new URL(server.url).port, OSTRAKON_TLS_CERT: cert };
  const health = () => promisify(execFile)(process.execPath, [join(root, "scripts/health.js")], { env });
  await health();
  await server.stop();
  await expect(health()).rejects.toMatchObject({ code: 1 });
});

test.skipIf(!hasGmp)("it runs on the addon, and without it says so or refuses to start", async () => {
  await expect.poll((await start(["--require-gmp"])).log).toContain(`Running on the ${addonKernel} kernel`);
  // With this set, the addon's loader does not look for a build of its own.
  const without = { PREBUILDS_ONLY: "1" };
  const fallback = await start([], { ...without, OSTRAKON_REQUIRE_GMP: "no" });
  expect((await modexp(fallback.url, TINY)).body).toEqual({ modexps: [{ r: "3" }] });
  expect(fallback.log()).toMatch(/Running on the wasm-\w+ kernel[^]*GMP addon is not built/);
  const refusal = await ostrakon(["exp-server", "--port", "0"], { ...without, OSTRAKON_REQUIRE_GMP: "1" });
  expect(refusal).toMatchObject({ status: 2, stderr: expect.stringContaining("libgmp-dev") });
});

test("check tells good servers from closed, lying and dead ones", async () => {
  const [open, closed, dead] = await Promise.all([
    serveExp(),
    serveExp({ origins: ["https://other.example"] }),
    serveExp(),
  ]);
  running.push(open, closed);
  await dead.stop();
  shortenSleeps(100);
  const fakes = await fakeServers(1);
  fakes.all[0].behave = ({ answers }) => void (answers[0] = 2n);
  const urls = [open, closed, fakes.all[0], dead].map(({ url }) => url);
  const { status, stdout } = await ostrakonInProcess([
    "exp-server",
    "check",
    ...urls,
    "--origin",
    "https://vote.example/path",
    ...SMALL_GROUP,
    "--json",
  ]);
  await fakes.stop();
  expect([status, JSON.parse(stdout).servers.map(({ problems }) => problems.join(" "))]).toEqual([
    1,
    [
      "",
      "It does not serve pages of https://vote.example.",
      expect.stringMatching(/^It gave \d+ wrong answers\.$/),
      expect.stringContaining("cannot be reached: the connection was refused"),
    ],
  ]);
  const fine = await ostrakonInProcess([
    "exp-server",
    "check",
    closed.url,
    "--origin",
    "https://other.example",
    ...SMALL_GROUP,
  ]);
  expect(fine).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^OK .*Open to the booth's origin.*\d+ powers a second/s),
  });
});
