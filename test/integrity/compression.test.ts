import { once } from "node:events";
import { get } from "node:http";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { brotliDecompressSync, gunzipSync, gzipSync } from "node:zlib";
import { afterAll, expect, test } from "vitest";
import { readBuild } from "@ostrakon/observer";
import { root } from "../support/command.js";
import { startStage } from "../support/election.js";

const stage = await startStage("compression");
afterAll(() => stage.stop());
const { files } = readBuild(join(root, "client/dist"));
const script = [...files.keys()].find((name) => name.startsWith("assets/booth-") && name.endsWith(".js"));

async function ask(name, headers) {
  const [response] = await once(get(`${stage.url}/vote/${"0".repeat(32)}/${name}`, { headers }), "response");
  return { status: response.statusCode, headers: response.headers, body: await buffer(response) };
}

test.each([
  ["gzip, deflate, br, zstd", "br", brotliDecompressSync],
  ["gzip, deflate", "gzip", gunzipSync],
  ["br;q=0, gzip", "gzip", gunzipSync],
  ["zstd", undefined, (bytes) => bytes],
  [undefined, undefined, (bytes) => bytes],
])("a browser that takes %s gets %s", async (accepted, encoding, decode) => {
  for (const [path, name, caching] of [
    ["", "booth.html", "no-cache"],
    [script, script, "immutable"],
  ]) {
    const { headers, body } = await ask(path, accepted && { "accept-encoding": accepted });
    expect([headers["content-encoding"], headers.vary]).toEqual([encoding, "Accept-Encoding"]);
    expect(headers["cache-control"]).toContain(caching);
    expect(decode(body).equals(files.get(name))).toBe(true);
  }
});

test("scripts are no larger on the wire than the budget counts them", async () => {
  const scripts = [...files].filter(([name]) => name.endsWith(".js"));
  const counted = scripts.reduce((sum, [, bytes]) => sum + gzipSync(bytes).length, 0);
  for (const encoding of ["br", "gzip"]) {
    const answers = await Promise.all(scripts.map(([name]) => ask(name, { "accept-encoding": encoding })));
    expect(answers.reduce((sum, { body }) => sum + body.length, 0)).toBeLessThanOrEqual(counted);
  }
});

test("an unchanged page is not sent again, and keeps its policy", async () => {
  const { headers } = await ask("");
  expect(await ask("", { "if-none-match": headers.etag })).toMatchObject({
    status: 304,
    headers: { vary: "Accept-Encoding", "content-security-policy": headers["content-security-policy"] },
  });
});

test.each(["assets/none.js", "assets/..%2Fdemo.html", "assets/"])("%s is not found", async (name) => {
  const { status, headers } = await ask(name);
  expect([status, headers["cache-control"] ?? ""]).toEqual([404, expect.not.stringContaining("immutable")]);
});
