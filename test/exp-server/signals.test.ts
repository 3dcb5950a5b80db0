/** What all servers share: the start-up log, and what SIGHUP does. */
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { closeSync, existsSync, openSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { get } from "node:https";
import { join } from "node:path";
import { afterAll, afterEach, expect, onTestFinished, test } from "vitest";
import { OSTRAKON, ostrakonServer, root } from "../support/command.js";
import { expiredCertificate } from "../support/expired-certificate.js";
import { opensslFolder } from "../support/openssl.js";

const ssl = opensslFolder();
const running = [];
afterEach(() => Promise.all(running.splice(0).map((server) => server.stop("SIGKILL"))));
afterAll(ssl.remove);

const [certFile, keyFile] = ["chain.pem", "key.pem"].map((name) => join(ssl.path, name));
const TLS = ["--tls-cert", certFile, "--tls-key", keyFile];

async function start(command, flags = [], env = {}) {
  const server = await ostrakonServer([command, "--threads", "1", ...flags], { env, cwd: ssl.path });
  running.push(server);
  // The text after the last line break may be half a line.
  const entries = () => server.log().split("\n").slice(0, -1).map(JSON.parse);
  const logged = async (pattern, from = 0) => {
    const find = () => entries().find(({ msg }, i) => i >= from && pattern.test(msg));
    await expect.poll(find).toBeDefined();
    return find();
  };
  async function hangUp(pattern) {
    const { length } = entries();
    process.kill(server.pid, "SIGHUP");
    return logged(pattern, length);
  }
  return { ...server, entries, logged, hangUp };
}

function install(name) {
  const { pem, holder } = ssl.issue(name, { extensions: [`subjectAltName=DNS:${name}.example`] });
  writeFileSync(certFile, pem);
  writeFileSync(keyFile, ssl.read(holder.file));
}

/** The name in the certificate of a server that is ready, and that tells browsers to keep to TLS. */
async function servedName({ url }) {
  const [response] = await once(get(`${url}/readyz`, { rejectUnauthorized: false, agent: false }), "response");
  const { subject } = response.socket.getPeerCertificate();
  expect(response.resume()).toMatchObject({
    statusCode: 200,
    headers: { "strict-transport-security": expect.any(String) },
  });
  return subject.CN;
}

test.for(["box", "code-service"])("on SIGHUP, %s serves the renewed certificate", async (command) => {
  install("first");
  const server = await start(command, TLS);
  expect(await servedName(server)).toBe("first");
  install("second");
  expect(await server.hangUp(/Reloaded the certificate/)).toMatchObject({
    certificate: { names: "DNS:second.example" },
  });
  expect(await servedName(server)).toBe("second");
  expect(await server.stop()).toBe(0);
});

test("a bad new certificate leaves exp-server's old one in use, the log says why, and a good one is served", async () => {
  install("first");
  const server = await start("exp-server", TLS);
  const brokenChain = "-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n";
  for (const [spoil, why] of [
    [() => writeFileSync(certFile, ""), "chain.pem is not a certificate chain"],
    [() => writeFileSync(certFile, brokenChain, { flag: "a" }), "chain.pem is not a certificate chain"],
    [() => writeFileSync(keyFile, ""), "key.pem is not a private key"],
    [() => rmSync(keyFile), "key.pem: there is no such file"],
    [() => writeFileSync(keyFile, ssl.read(ssl.key().file)), "is not the key of"],
    [() => writeFileSync(keyFile, ssl.read(ssl.key("ed25519", {}).file)), "is not the key of"],
    [() => writeFileSync(certFile, expiredCertificate(ssl, keyFile)), "expired on 2020-02-01"],
  ]) {
    install("second");
    spoil();
    expect(await server.hangUp(/old certificate/)).toMatchObject({ level: "error", msg: expect.stringContaining(why) });
    expect(await servedName(server)).toBe("first");
  }
  install("third");
  expect(await server.hangUp(/Reloaded the certificate/)).toMatchObject({
    certificate: { names: "DNS:third.example" },
  });
  expect(await servedName(server)).toBe("third");
  expect(await server.stop()).toBe(0);
});

test("the start-up log also shows what is not set, and without TLS the server goes on after SIGHUP", async () => {
  const server = await start("exp-server");
  expect(await server.logged(/^Listening/)).toMatchObject({ trustProxy: "none", certificate: "none" });
  expect(await server.logged(/^Running/)).toMatchObject({ origins: "all", moduli: "all" });
  await server.hangUp(/no certificate to reload/);
  expect((await fetch(`${server.url}/readyz`)).status).toBe(200);
});

test("a command that lives in its terminal says why SIGHUP stops it", async () => {
  const bench = await ostrakonServer(["bench"]);
  await bench.stop("SIGHUP");
  expect(bench.log()).toMatch(/Stopping.*SIGHUP/);
});

const hasScript = spawnSync("script", ["--version"], { encoding: "utf8" }).stdout?.includes("util-linux");

test.skipIf(!hasScript && !process.env.CI)("a server whose log goes to a terminal stops when that closes", async () => {
  const statusFile = join(ssl.path, "status");
  // As a login shell does, this one passes the hang-up on. It then stays to note the server's status.
  const line = `"$NODE" "$OSTRAKON" exp-server --port 0 --threads 1 & trap "kill -HUP $!" HUP; wait $!; wait $!; echo $? > "$STATUS"`;
  const env = { ...process.env, SHELL: "/bin/sh", NODE: process.execPath, OSTRAKON, STATUS: statusFile };
  const terminal = spawn("script", ["-qec", line, "/dev/null"], { env });
  let shown = "";
  terminal.stdout.on("data", (text) => (shown += text));
  await expect.poll(() => shown).toMatch(/^http:/m);
  terminal.kill("SIGKILL");
  await expect.poll(() => existsSync(statusFile) && readFileSync(statusFile, "utf8")).toMatch(/\n/);
  expect(readFileSync(statusFile, "utf8")).toBe("129\n");
});

test.skipIf(!existsSync("/dev/full"))(
  "a server whose log is on a full disk answers, and stops when asked",
  async () => {
    const full = openSync("/dev/full", "w");
    const args = [OSTRAKON, "exp-server", "--port", "0", "--threads", "1"];
    const server = spawn(process.execPath, args, { stdio: ["ignore", "pipe", full] });
    closeSync(full);
    onTestFinished(() => server.kill("SIGKILL"));
    const url = String(await once(server.stdout, "data")).trim();
    expect((await fetch(`${url}/nothing`)).status).toBe(404);
    server.kill("SIGTERM");
    await expect.poll(() => server.exitCode).toBe(0);
  },
);

test("the start-up log shows the settings in force, and names unknown variables without their values", async () => {
  install("first");
  const server = await start("exp-server", TLS, {
    OSTRAKON_ORIGINS: "https://vote.example/",
    OSTRAKON_MODULI: "ffdhe3072,fff1",
    OSTRAKON_TRUST_PROXY: "loopback",
    OSTRAKON_MAX_BATCH: "7",
    OSTRAKON_MAX_BODY: "8000",
    OSTRAKON_MAX_WORK: "9",
    OSTRAKON_MAX_QUEUE: "10",
    OSTRAKON_OPERATOR_TOKN: "hunter2",
    ostrakon_port: "hunter2",
    OSTRAKON_OPERATOR_TOKEN: "hunter2",
    OSTRAKON_OFFICE: "hunter2",
  });
  expect(await server.logged(/^Listening/)).toMatchObject({
    url: server.url,
    trustProxy: "loopback",
    logLevel: "info",
    certificate: { names: "DNS:first.example", expires: expect.stringMatching(/^2\d{3}-/) },
  });
  expect(await server.logged(/^Running/)).toMatchObject({
    origins: ["https://vote.example"],
    moduli: ["ffdhe3072", "fff1"],
    threads: 1,
    limits: { batch: 7, bodyBytes: 8000, work: 9, queue: 10 },
  });
  const named = server.entries().flatMap(({ level, variable }) => (level === "warn" && variable ? [variable] : []));
  expect(named.filter((name) => !(name in process.env)).sort()).toEqual(["OSTRAKON_OPERATOR_TOKN", "ostrakon_port"]);
  expect(server.log()).not.toContain("hunter2");
});

test("every variable that the commands' source names counts as known", async () => {
  const { createProgram } = await import("../../cli/dist/declarations/program.js");
  const { unknownVariables } = await import("../../cli/dist/options.js");
  createProgram();
  const names = readdirSync(join(root, "cli/src"), { recursive: true })
    .filter((file) => /(?<!\.test)\.ts$/.test(file))
    .flatMap((file) => readFileSync(join(root, "cli/src", file), "utf8").match(/OSTRAKON_[A-Z_]+/g) ?? []);
  expect(names).toContain("OSTRAKON_SMTP_PASSWORD");
  expect(unknownVariables([...names, "OSTRAKON_ORIGIN", "PATH"])).toEqual(["OSTRAKON_ORIGIN"]);
});
