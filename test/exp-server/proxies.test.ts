/** Shares must reach no file of a proxy's, and `check` must tell a proxy that could write them. */
import { readdirSync, readFileSync, statSync, utimesSync } from "node:fs";
import { request } from "node:http";
import { request as secureRequest } from "node:https";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { groups } from "@ostrakon/crypto-lib";
import { createEngine } from "@ostrakon/crypto-lib/engine";
import { metric, ostrakon, ostrakonInProcess, scratchFolder } from "../support/command.js";
import { serveExp } from "../support/exp-server.js";
import { jobsIn } from "../support/jobs.js";
import { selfSigned } from "../support/openssl.js";
import { shortenSleeps } from "../support/pauses.js";
import { hasCaddy, hasNginx, shippedConfiguration, startCaddy, startNginx } from "../support/proxies.js";
import { computeWithoutWorkers } from "../support/shortcuts.js";

const folder = scratchFolder();
const { cert, key } = selfSigned(folder.path);
const server = await serveExp({ trustProxy: "loopback" });
const upstream = new URL(server.url).host;
const proxies = [];
afterAll(async () => {
  await Promise.all([...proxies, server].map((each) => each.stop()));
  folder.remove();
});

beforeAll(computeWithoutWorkers);

async function started(starting, scheme = "http") {
  const proxy = await starting;
  proxies.push(proxy);
  return { ...proxy, url: `${scheme}://127.0.0.1:${proxy.port}` };
}

const nginxWith = (lines = "") =>
  started(startNginx((address) => `server { listen ${address}; location / { proxy_pass ${server.url}; ${lines} } }`));

const shippedNginx = () =>
  started(
    startNginx((address) =>
      shippedConfiguration("nginx/exp-server.conf", {
        "listen 443": `listen ${address}`,
        "/etc/letsencrypt/live/exp.example.org/fullchain.pem": cert,
        "/etc/letsencrypt/live/exp.example.org/privkey.pem": key,
        "127.0.0.1:8081": upstream,
      }),
    ),
    "https",
  );

const shippedCaddy = () =>
  started(
    startCaddy(
      shippedConfiguration("caddy/exp-server.Caddyfile", {
        "exp.example.org {": "http://127.0.0.1:0 {",
        "127.0.0.1:8081": upstream,
      }),
    ),
  );

/** The proxy's files and folders that `work` changed. nginx unlinks a body's file at once, which leaves its folder's time. */
async function writtenDuring({ folder }, work) {
  const paths = () => readdirSync(folder, { recursive: true });
  for (const path of paths()) utimesSync(join(folder, path), 0, 0);
  await work();
  return paths().filter((path) => statSync(join(folder, path)).mtimeMs !== 0);
}

/** Reads the answer late, since only a slow reader makes a proxy store it. */
async function send(url, { method = "POST", headers, body } = {}) {
  const response = await new Promise((resolve, reject) => {
    const options = { method, headers, ca: readFileSync(cert) };
    (url.startsWith("https") ? secureRequest : request)(url, options, resolve).on("error", reject).end(body);
  });
  if (body) await sleep(300);
  return { status: response.statusCode, body: await text(response) };
}

const SHARE = "5ec2e7".repeat(10);
/** Past nginx's buffers and the sockets', as is the answer, which repeats it. */
const large = (padding) =>
  JSON.stringify({ b: "2", m: "fff1", brief: false, modexps: [{ e: "0".repeat(padding) + SHARE }] });

async function check({ url }) {
  const args = ["exp-server", "check", url, "--group", "electionguard3072", "--json"];
  // Node reads further authorities only when a process starts.
  const { status, stdout } = await (url.startsWith("https")
    ? ostrakon(args, { NODE_EXTRA_CA_CERTS: cert })
    : ostrakonInProcess(args));
  return { status, ...JSON.parse(stdout).servers[0] };
}

describe.skipIf(!hasNginx)("behind nginx's defaults", () => {
  test("a large request is written to disk, so check fails", async () => {
    const proxy = await nginxWith();
    const written = await writtenDuring(proxy, () => send(`${proxy.url}/api/modexp`, { body: large(20_000) }));
    expect(written).toContain("client_body");
    shortenSleeps(100);
    expect(await check(proxy)).toMatchObject({
      status: 1,
      buffering: "buffered",
      problems: [expect.stringMatching(/proxy.*disk.*deploy\/nginx\/exp-server\.conf/)],
    });
  });

  test("a proxy that refuses the probe does not pass for a safe one", async () => {
    expect(await check(await nginxWith("client_max_body_size 40k;"))).toMatchObject({
      status: 1,
      buffering: "blocked",
    });
  });

  test("the engine's requests are small enough to stay in memory", async () => {
    const pair = await Promise.all([nginxWith("access_log off;"), nginxWith("access_log off;")]);
    const reports = [];
    const outsource = {
      servers: pair.map(({ url }) => url),
      when: "always",
      onReport: (report) => reports.push(report),
    };
    const engine = await createEngine({ threads: 0, outsource });
    const written = await writtenDuring(pair[0], async () => {
      for (const [group, count, shape] of [
        [groups.electionguard4096, 300, { common: "base" }],
        [groups.ffdhe2048, 30, {}],
      ]) {
        const { jobs, powers } = await jobsIn(group, count, shape);
        expect(await engine.exp(group, jobs)).toEqual(powers);
      }
    }).finally(() => engine.close());
    expect(reports).toMatchObject([300, 30].map((outsourced) => ({ outsourced, faults: [] })));
    expect(written).toEqual([]);
  });

  test("a long answer to a slow reader stays in memory", async () => {
    const proxy = await nginxWith("client_max_body_size 8m;");
    const written = await writtenDuring(proxy, async () => {
      expect((await send(`${proxy.url}/api/modexp`, { body: large(7_000_000) })).body.includes(SHARE)).toBe(true);
    });
    expect(written).not.toContain("proxy");
  });
});

describe.for([
  ["nginx", hasNginx, shippedNginx],
  ["Caddy", hasCaddy, shippedCaddy],
])("the shipped configuration for %s", ([, isInstalled, start]) => {
  test.skipIf(!isInstalled)("passes check, writes nothing, and hides the metrics", async () => {
    const proxy = await start();
    expect(await check(proxy)).toMatchObject({ status: 0, buffering: "streamed", problems: [] });
    const before = await metric(server.url, "ostrakon_modexps_total");
    const written = await writtenDuring(proxy, async () => {
      for (const headers of [{}, { "transfer-encoding": "chunked" }]) {
        const { status, body } = await send(`${proxy.url}/api/modexp`, { headers, body: large(7_000_000) });
        expect([status, body.includes(SHARE)]).toEqual([200, true]);
      }
    });
    expect(await metric(server.url, "ostrakon_modexps_total")).toBe(before + 2);
    expect(written).toEqual([]);
    expect(proxy.log.join("\n")).not.toMatch(new RegExp(`${SHARE}|temporary file`));
    for (const path of ["/metrics", "/Metrics/"])
      expect((await send(proxy.url + path, { method: "GET" })).status).toBe(404);
  });
});
