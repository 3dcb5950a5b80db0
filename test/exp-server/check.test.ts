/** `exp-server check` and the monitor say why a server is of no use. */
import { readFileSync } from "node:fs";
import { afterAll, beforeAll, expect, test } from "vitest";
import { monitorRound } from "@ostrakon/observer";
import { ownPages } from "../../cli/dist/servers/own-pages.js";
import { ostrakon, ostrakonInProcess, scratchFolder } from "../support/command.js";
import { serveExp } from "../support/exp-server.js";
import { fakeServers } from "../support/fake-servers.js";
import { selfSigned } from "../support/openssl.js";
import { shortenSleeps, skipRetryPauses } from "../support/pauses.js";
import { computeWithoutWorkers } from "../support/shortcuts.js";

const MODULUS = (2n ** 521n - 1n).toString(16);
const folder = scratchFolder();
const { cert, key } = selfSigned(folder.path);
const tls = { cert: readFileSync(cert), key: readFileSync(key) };
const server = await serveExp({ moduli: [BigInt(`0x${MODULUS}`)], tls });
const fakes = await fakeServers(2);
afterAll(async () => {
  await Promise.all([server.stop(), fakes.stop()]);
  folder.remove();
});

beforeAll(computeWithoutWorkers);

const check = (args) => ostrakonInProcess(["exp-server", "check", ...args]);
/** Node reads further authorities only when a process starts. */
const checkTrusting = (args) => ostrakon(["exp-server", "check", ...args], { NODE_EXTRA_CA_CERTS: cert });

test("an untrusted certificate, a wrong name and a port without TLS each get their own words", async () => {
  const [untrusted, misnamed] = await Promise.all([
    check([server.url, fakes.all[0].url.replace("http", "https")]),
    checkTrusting([server.url.replace("127.0.0.1", "localhost")]),
  ]);
  expect(untrusted).toMatchObject({ status: 1, stdout: expect.stringMatching(/is not trusted.*does not speak TLS/s) });
  expect(misnamed).toMatchObject({ status: 1, stdout: expect.stringContaining("certificate is for another name") });
});

test("the monitor names an untrusted certificate", async () => {
  skipRetryPauses();
  const { outage } = await monitorRound({ boxUrl: server.url, electionId: "0".repeat(32) }, ownPages());
  expect(outage).toMatch(
    /^The ballot box at .* cannot be reached: its certificate is not trusted.*NODE_EXTRA_CA_CERTS/,
  );
});

test("a refusal comes with the server's own reason, and a custom modulus can be tried", async () => {
  const [refused, custom] = await Promise.all([
    checkTrusting([server.url]),
    checkTrusting([server.url, "--modulus", MODULUS]),
  ]);
  expect(refused.status).toBe(1);
  expect(refused.stdout).toMatch(/422.*modulus-not-allowed.*works only with certain moduli.*--modulus/);
  expect(custom).toMatchObject({ status: 0, stdout: expect.stringMatching(/^OK .*521-bit modulus/s) });
});

test("under a custom modulus a liar is caught, and a server's words cannot steer the terminal", async () => {
  shortenSleeps(100);
  const [liar, rude] = fakes.all;
  liar.behave = ({ answers }) => void (answers[0] = 5n);
  rude.behave = ({ response }) => {
    response.writeHead(403, { "content-type": "application/problem+json" });
    response.end(JSON.stringify({ reason: "no", detail: `\u001b[2J\nOK ${"x".repeat(2000)}` }));
    return true;
  };
  const { status, stdout } = await check([liar.url, rude.url, "--modulus", MODULUS]);
  expect([status, stdout]).toEqual([1, expect.stringMatching(/wrong answers.*status 403.*OK x{100}/s)]);
  expect(stdout).not.toMatch(/^OK|x{400}/m);
  expect(stdout).not.toContain("\u001b");
});

test.for([
  [["--modulus", "0xzz"], "odd number in hex"],
  [["--modulus", `${MODULUS}0`], "odd number in hex"],
  [["--modulus", "f".repeat(2049)], "8192 bits"],
  [["--modulus", MODULUS, "--group", "ffdhe2048"], "cannot be used with"],
])("unusable flags are refused, case %#", async ([args, words]) => {
  expect(await check([server.url, ...args])).toMatchObject({ status: 2, stderr: expect.stringContaining(words) });
});
