import { once } from "node:events";
import { request } from "node:http";
import { connect } from "node:net";
import { json, text } from "node:stream/consumers";
import { afterAll, beforeAll, expect, test } from "vitest";
import { createEngine } from "@ostrakon/crypto-lib/engine";
import { startService } from "@ostrakon/server-kit";
import { BoxClient } from "@ostrakon/transport/http";
import { limitRates, RATES } from "../../server-kit/dist/rate.js";
import { scratchFolder } from "../support/command.js";
import { local, plainRoll } from "../support/election.js";
import { simulate } from "../support/simulation.js";
import { seededRandom } from "../support/seeded.js";
import { quickDraft, sealed } from "../support/voters.js";
import { cappedProcess } from "./capped.js";

const TOKEN = "the test's operator token";
const folder = scratchFolder();
const capped = cappedProcess();
let urls, stage, simulated;

const startServers = async (from, [folder, operatorToken]) => {
  const { createLogger } = await from("server-kit/dist/index");
  const { openStore, startBox } = await from("election/ballot-box/dist/index");
  const { openCodeStore, startCodeService } = await from("election/code-service/dist/index");
  const { startExpServer } = await from("exp-server/dist/index");
  const options = {
    host: "127.0.0.1",
    port: 0,
    log: createLogger("test", "warn"),
    threads: 0,
    operatorToken,
    trustProxy: 1,
  };
  return {
    box: (await startBox({ ...options, store: await openStore(`${folder}/box`) })).url,
    codes: (await startCodeService({ ...options, store: await openCodeStore(`${folder}/codes`) })).url,
    exp: (await startExpServer(options)).url,
  };
};

beforeAll(async () => {
  urls = (await capped.run(startServers, [folder.path, TOKEN])).value;
  const context = { engine: await createEngine({ threads: 0 }), random: seededRandom("limits") };
  stage = { context, url: urls.box, box: new BoxClient(urls.box, fetch), operatorToken: TOKEN };
  const draft = quickDraft("homomorphic", { guardians: { count: 1, quorum: 1 } });
  simulated = await simulate(stage, draft, plainRoll(2));
});
afterAll(async () => {
  capped.stop();
  await stage.context.engine.close();
  folder.remove();
});

let clients = 0;
/** One client with all these refusals would be slowed down. */
const newClient = () => ({ authorization: `Bearer ${TOKEN}`, "x-forwarded-for": `192.0.2.${++clients}` });
const pathOf = (route) => route.replace("<id>", simulated.manifest.id);

/** Sends without end, until the answer comes. */
async function answerToEndlessBody(url) {
  const sending = request(url, { method: "POST", headers: newClient() });
  const more = () => sending.write(Buffer.alloc(2 ** 17, " "));
  sending.on("drain", more).on("error", () => undefined);
  more();
  const [response] = await once(sending, "response");
  return json(response).finally(() => sending.destroy());
}

test.each([
  ["box", "/api/elections"],
  ...["board", "finalisation-codes"].map((route) => ["box", `/api/elections/<id>/${route}`]),
  ...["", "/keys", "/voters", "/codes", "/confirmations", "/erasures", "/end", "/list"].map((route) => [
    "codes",
    `/api/elections/<id>${route}`,
  ]),
  ["exp", "/api/modexp"],
])("%s %s refuses a body that is endless, deep, wide or compressed", async (server, route) => {
  const url = urls[server] + pathOf(route);
  const post = async (body, more = {}) =>
    (await fetch(url, { method: "POST", headers: { ...newClient(), ...more }, body })).json();
  expect(await answerToEndlessBody(url)).toMatchObject({ status: 413, reason: "body-too-large" });
  expect(await post("[".repeat(1e6))).toMatchObject({ status: 400, reason: "too-deep" });
  expect(await post(`[${"1,".repeat(5e5)}1]`)).toMatchObject({ status: 413, reason: "too-many-values" });
  expect(await post("{}", { "content-encoding": "gzip" })).toMatchObject({ status: 415, reason: "compressed" });
});

test("long headers are refused", async () => {
  expect((await fetch(`${urls.box}/healthz`, { headers: { long: "x".repeat(2 ** 14) } })).status).toBe(431);
});

test("a connection that pipelines without end is closed", async () => {
  const socket = connect(Number(new URL(urls.box).port), "127.0.0.1").on("error", () => undefined);
  const more = () => socket.write(`GET ${pathOf("/api/elections/<id>")} HTTP/1.1\r\nHost: a\r\n\r\n`.repeat(2000));
  socket.on("drain", more).resume();
  more();
  await new Promise((closed) => socket.once("close", closed));
  expect((await fetch(`${urls.box}/readyz`)).status).toBe(200);
});

test("past one kind's rate comes a refusal, while a ballot from the same address is taken", async () => {
  // With the clock held, a slow machine cannot run into the next window.
  await capped.run(async () => {
    const now = Date.now();
    [globalThis.realNow, Date.now] = [Date.now, () => now];
  });
  const ask = async (method) => (await once(request(`${urls.box}/metrics`, { method }).end(), "response"))[0];
  for (let i = 0; i < RATES.metrics; i++) await text(await ask("OPTIONS"));
  const refusal = await ask("GET");
  expect(refusal.headers["retry-after"]).toBe("10");
  expect(await json(refusal)).toMatchObject({ status: 429, reason: "client-busy", limit: RATES.metrics });
  const ballot = await sealed(stage, simulated, simulated.voters[0], { statutes: ["yes"], board: ["ada"] });
  expect(await stage.box.send(simulated.manifest, ballot)).toMatchObject({ accepted: true });
  await capped.run(async () => void (Date.now = globalThis.realNow));
});

test("each kind and each client is counted apart", async () => {
  const service = await startService({ ...local(), trustProxy: 1 }, (app) => {
    app.use(limitRates({ posts: 1, "look-ups": 1, pages: 1, metrics: 1 }), (_, response) => response.end());
  });
  const requests = [
    ["POST", "/api/a"],
    ["GET", "/api/a"],
    ["GET", "/vote/a"],
  ];
  const statuses = [];
  for (const client of ["192.0.2.1", "192.0.2.1", "192.0.2.2"]) {
    const headers = { "x-forwarded-for": client };
    const answers = await Promise.all(requests.map(([method, path]) => fetch(service.url + path, { method, headers })));
    statuses.push(...answers.map(({ status }) => status));
  }
  await service.stop(0);
  expect(statuses).toEqual([200, 200, 200, 429, 429, 429, 200, 200, 200]);
});

test("a ballot that meets a full queue waits, and is then taken", async () => {
  const url = urls.box + pathOf("/api/elections/<id>/board");
  const ballot = await sealed(stage, simulated, simulated.voters[1], { statutes: ["no"], board: ["bo"] });
  const neighbours = Array.from({ length: 128 }, () => request(url, { method: "POST" }).on("error", () => undefined));
  for (const each of neighbours) each.write(" ");
  const probe = async () => (await fetch(url, { method: "POST", body: "" })).status;
  await expect.poll(probe, { timeout: 10_000 }).toBe(429);
  const statuses = [];
  const watched = async (...args) => {
    const response = await fetch(...args);
    statuses.push(response.status);
    for (const each of neighbours) each.destroy();
    return response;
  };
  expect(await new BoxClient(urls.box, watched).send(simulated.manifest, ballot)).toMatchObject({
    accepted: true,
  });
  expect([statuses[0], statuses.at(-1)]).toEqual([429, 200]);
});

test("pieces are held to the limit of a whole body, and to their order", async () => {
  const url = urls.codes + pathOf("/api/elections/<id>/codes");
  const post = (query, body) => fetch(`${url}?${query}`, { method: "POST", body });
  const piece = " ".repeat(1.5 * 2 ** 20);
  const upload = (await post("piece=first", piece)).headers.get("ostrakon-upload");
  for (const [query, status, reason] of [
    [`piece=next&upload=${upload}`, 413, "body-too-large"],
    [`piece=last&upload=${upload}`, 503, "pieces-missing"],
    ["piece=second", 400, "malformed"],
  ]) {
    expect(await (await post(query, piece)).json()).toMatchObject({ status, reason });
  }
});
