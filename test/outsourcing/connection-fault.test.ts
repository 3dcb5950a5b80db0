import { once } from "node:events";
import http from "node:http";
import https from "node:https";
import net from "node:net";
import { afterAll, afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { connectionFault } from "@ostrakon/crypto-lib/connection-fault";
import { AUTHORITY, opensslFolder } from "../support/openssl.js";

const ssl = opensslFolder();
const authority = ssl.issue("Authority", { extensions: AUTHORITY });
const servers = [];

beforeEach(() => {
  for (const name of ["HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy", "NODE_USE_ENV_PROXY"])
    vi.stubEnv(name, undefined);
});
afterEach(() => void vi.unstubAllEnvs());
afterAll(() => {
  for (const server of servers) server.close();
  ssl.remove();
});

async function listen(server, scheme = "http") {
  servers.push(server.listen(0, "127.0.0.1"));
  await once(server, "listening");
  return `${scheme}://127.0.0.1:${server.address().port}`;
}

function withCertificate(options, name = "IP:127.0.0.1") {
  const { pem, holder } = ssl.issue("server", { extensions: [`subjectAltName=${name}`], ...options });
  return listen(https.createServer({ cert: pem, key: ssl.read(holder.file) }), "https");
}

async function closedPort() {
  const url = await listen(net.createServer());
  await once(servers.pop().close(), "close");
  return url;
}

const answering = (answer) => listen(net.createServer((socket) => socket.once("data", () => answer(socket))));
const faultOfFetch = (url, init) => fetch(url, init).then(() => "an answer", connectionFault);
const faultOfGet = async (url, options) =>
  connectionFault((await once((url.startsWith("https") ? https : http).get(url, options), "error"))[0]);
/** Stands in for the resolver, so that no question leaves the machine. */
const lookup = (_host, _options, done) => done(Object.assign(new Error("getaddrinfo"), { code: "ENOTFOUND" }));

describe.each([
  ["fetch", faultOfFetch],
  ["node:http", faultOfGet],
])("a failure of %s", (_, faultOf) => {
  test.each([
    ["a self-signed certificate", () => withCertificate(), /certificate is not trusted.*NODE_EXTRA_CA_CERTS/],
    ["a private authority", () => withCertificate({ by: authority }), /certificate is not trusted/],
    ["a port without TLS", () => listen(http.createServer(), "https"), /does not speak TLS/],
    ["a server without a certificate", () => listen(https.createServer(), "https"), /handshake failed/],
    ["a port without HTTP", () => answering((socket) => socket.end("220 mail\r\n")), /does not speak HTTP/],
    ["a closed port", closedPort, /was refused/],
    ["a reset", () => answering((socket) => socket.resetAndDestroy()), /cut off$/],
    ["a hang-up", () => answering((socket) => socket.end()), /cut off$/],
  ])("names %s", async (_, start, words) => {
    expect(await faultOf(await start())).toMatch(words);
  });

  test("names a time-out", async () => {
    const url = await answering(() => undefined);
    expect(await faultOf(url, { signal: AbortSignal.timeout(50) })).toMatch(/did not answer in time$/);
  });
});

test("a trusted certificate for another name, or past its date, is told from an untrusted one", async () => {
  const ca = authority.pem;
  expect(await faultOfGet(await withCertificate({ by: authority }, "DNS:other.example"), { ca })).toBe(
    "cannot be reached: its certificate is for another name",
  );
  const holder = ssl.key();
  const request = ssl.save(ssl.run("req", "-new", "-key", holder.file, "-subj", "/CN=server"));
  const own = `database=${ssl.save("")}\nnew_certs_dir=.\nrand_serial=yes\ndefault_md=sha256\npolicy=any`;
  const cert = ssl.run(
    ...["ca", "-batch", "-notext", "-config", ssl.save(`[ca]\ndefault_ca=own\n[own]\n${own}\n[any]\nCN=supplied\n`)],
    ...["-in", request, "-startdate", "200101000000Z", "-enddate", "200201000000Z"],
    ...["-cert", authority.file, "-keyfile", authority.holder.file],
  );
  const expired = await listen(https.createServer({ cert, key: ssl.read(holder.file) }), "https");
  expect(await faultOfGet(expired, { ca })).toMatch(/certificate has expired/);
});

test("a redirection that may not be followed is named", async () => {
  const url = await answering((socket) => socket.end("HTTP/1.1 302 Found\r\nLocation: /login\r\n\r\n"));
  expect(await faultOfFetch(url, { redirect: "error" })).toMatch(/redirects/);
});

test("a proxy that Node passes by is named without its value, unless the server is on this machine", async () => {
  const unknownHost = () => faultOfGet("https://box.invalid", { lookup });
  expect(await unknownHost()).toBe("cannot be reached: its host name is unknown");
  vi.stubEnv("HTTPS_PROXY", "http://user:hunter2@proxy.invalid");
  expect(await unknownHost()).toMatch(/unknown\. HTTPS_PROXY is set, but .*NODE_USE_ENV_PROXY=1/);
  expect(await unknownHost()).not.toMatch(/hunter2/);
  expect(await faultOfFetch(await closedPort())).not.toMatch(/PROXY/);
  expect(await faultOfFetch(await withCertificate())).not.toMatch(/PROXY/);
});

test("a browser's error gets no cause, and an unknown code is shown", () => {
  expect(connectionFault(new TypeError("Failed to fetch"))).toBe("cannot be reached");
  expect(connectionFault(undefined)).toBe("cannot be reached");
  expect(connectionFault(new TypeError("fetch failed", { cause: { code: "CERT_REVOKED" } }))).toBe(
    "cannot be reached: CERT_REVOKED",
  );
});
