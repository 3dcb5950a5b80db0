/** What the box answers a page of another origin, such as a guardian's saved file. */
import { afterAll, afterEach, expect, test, vi } from "vitest";
import { BoxClient } from "@ostrakon/transport/http";
import { fetchAcrossOrigins } from "../../client/src/guardian/session/fetch-across-origins.js";
import { exampleDraft, startStage } from "../support/election.js";
import { playOfficer } from "../support/guardians.js";

const stage = await startStage("origins");
afterAll(() => stage.stop());
afterEach(() => vi.unstubAllGlobals());

const { manifest } = await playOfficer(stage, exampleDraft({ group: "ristretto255" }));
const ELECTION = `/api/elections/${manifest.id}`;

async function ask(method, path, body) {
  const headers = { origin: "null", "content-type": "application/json" };
  const response = await fetch(stage.url + path, { method, headers, body });
  await response.arrayBuffer();
  return { status: response.status, ...Object.fromEntries(response.headers) };
}

test.for([
  ["GET", ELECTION, 200],
  ["GET", `/api/elections/${"0".repeat(32)}`, 404],
  ["GET", `${ELECTION}/board?from=0`, 200],
  ["GET", `/api/teams/${"0".repeat(64)}/elections`, 200],
  ["OPTIONS", `${ELECTION}/board?piece=first`, 204],
  ["POST", `${ELECTION}/board?piece=first`, 202, "{"],
  ["POST", `${ELECTION}/board?piece=last&upload=unknown`, 503, "}"],
])("a saved page may read the answer to %s %s", async ([method, path, status, body]) => {
  const answer = await ask(method, path, body);
  expect(answer).toMatchObject({
    status,
    "access-control-allow-origin": "*",
    "access-control-expose-headers": "Retry-After, Ostrakon-Entries, Ostrakon-Upload",
  });
  expect(answer).not.toHaveProperty("access-control-allow-credentials");
});

test.for([
  ["OPTIONS", "/api/elections"],
  ["OPTIONS", `${ELECTION}/clock`],
  ["GET", `${ELECTION}/turnout`],
  ["GET", "/metrics"],
])("but not that to %s %s", async ([method, path]) => {
  expect(await ask(method, path)).not.toHaveProperty("access-control-allow-origin");
});

test("a large message goes in pieces where a browser hides the proxy's refusal of it", async () => {
  const [realFetch, asked] = [fetch, []];
  vi.stubGlobal("fetch", (url, init) => {
    asked.push(new URL(url).searchParams.get("piece"));
    return init.body.length > 2 ** 19 ? Promise.reject(new TypeError("Failed to fetch")) : realFetch(url, init);
  });
  const message = { kind: "shuffle", body: "x".repeat(600_000), signature: "0".repeat(128) };
  expect(await new BoxClient(stage.url, fetchAcrossOrigins).send(manifest, message)).toMatchObject({
    reason: "malformed",
    detail: expect.stringContaining("A guardian's message is malformed"),
  });
  expect(asked).toEqual([null, "first", "last"]);
});
