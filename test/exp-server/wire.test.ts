import { execFileSync } from "node:child_process";
import { request } from "node:http";
import { Validator } from "@seriousme/openapi-schema-validator";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { ostrakonServer } from "../support/command.js";
import { fitsSchema, isDescribedRequest, modexp, TINY } from "../support/exp-server.js";
import { referencePower } from "../support/reference.js";
import { fromHex, readVectors, vectorsFolder } from "../support/vectors.js";

const server = await ostrakonServer(["exp-server"]);
const post = (body, options) => modexp(server.url, body, options);
afterAll(() => server.stop());

test("defaults, overrides, either case, padding, and a final slash", async () => {
  const body = {
    b: "2",
    e: "0A",
    m: "03E8",
    modexps: [{}, { b: "-3", e: "3" }, { m: "fFf" }, { e: "0", b: null }, { m: "1" }, { b: "0" }],
  };
  expect(isDescribedRequest(body)).toBe(true);
  for (const path of ["/api/modexp", "/api/modexp/"]) {
    expect((await post(body, { path })).body).toEqual({
      modexps: ["18", "3cd", "400", "1", "0", "0"].map((r) => ({ r })),
    });
  }
});

test("brief: false gives the request back with r added", async () => {
  const { body } = await post({ m: "0B", brief: false, modexps: [{ b: "2", e: "05" }] });
  expect(body).toEqual({ m: "0B", brief: false, modexps: [{ b: "2", e: "05", r: "a" }] });
});

test("agrees with the reference on any numbers", () => {
  const size = 2n ** 300n;
  const job = fc.tuple(
    fc.oneof(fc.bigInt(-size, size), fc.constant(7n)),
    fc.bigInt(0n, size),
    fc.oneof(fc.bigInt(1n, size), fc.constantFrom(size, size - 1n)),
  );
  return fc.assert(
    fc.asyncProperty(fc.array(job, { minLength: 1, maxLength: 40, size: "max" }), async (jobs) => {
      const { body } = await post({
        modexps: jobs.map(([b, e, m]) => ({ b: b.toString(16), e: e.toString(16), m: m.toString(16) })),
      });
      expect(body.modexps).toEqual(jobs.map((numbers) => ({ r: referencePower(...numbers).toString(16) })));
    }),
  );
});

test.skipIf(!vectorsFolder)("gives BoringSSL's results", async () => {
  const vectors = readVectors("modexp-boringssl.json");
  const { body } = await post({ modexps: vectors.map(({ b, e, m }) => ({ b, e, m })) });
  expect(body.modexps).toEqual(vectors.map(({ r }) => ({ r: fromHex(r).toString(16) })));
});

const job = (fields) => ({ ...TINY, modexps: [{ b: "2", e: "3", ...fields }] });

test.for([
  ["a zero modulus", job({ m: "000" }), 400, "modexps[0].m must not be zero"],
  ["an empty string", job({ b: "" }), 400, "modexps[0].b must be"],
  ["a lone sign", job({ b: "-" }), 400, "hex digits"],
  ["a prefix", job({ e: "0x10" }), 400, "hex digits"],
  ["a line end", job({ e: "10\n" }), 400, "hex digits"],
  ["a number", job({ e: 10 }), 400, "a string"],
  ["a negative exponent", job({ e: "-1" }), 400, "no sign"],
  ["a negative modulus", job({ m: "-5" }), 400, "no sign"],
  ["a missing operand", { modexps: [{ b: "1", e: "1" }] }, 400, "has no m"],
  ["no jobs", { modexps: [] }, 400, "at least one"],
  ["a job that is null", { ...TINY, modexps: [null] }, 400, "must be an object"],
  ["a wrong brief", { ...TINY, brief: "no" }, 400, "true or false"],
  ["an empty body", "", 400, "not JSON"],
  ["a cut-off body", '{"modexps":[{"b":"', 400, "not JSON"],
  ["a list", "[]", 400, "JSON object"],
  ["deep nesting", "[".repeat(4_000_000), 400, "nested at most 3"],
  ["a flood of values", `[${"0,".repeat(3_000_000)}0]`, 413, "values"],
  ["a long modulus", job({ m: `1${"0".repeat(2048)}` }), 422, "8192 bits"],
  ["a long exponent", job({ e: "f".repeat(2049) }), 422, "8192 bits"],
  ["a long base", job({ b: "f".repeat(1_000_000) }), 422, "16384 bits"],
  ["too many jobs", { b: "1", e: "1", m: "3", modexps: Array(10_001).fill({}) }, 413, "10000 jobs"],
  [
    "too much work",
    { b: "3", e: "f".repeat(2048), m: "e".repeat(2048), modexps: Array(500).fill({}) },
    413,
    "2500 units",
  ],
  [
    "too many moduli",
    { b: "2", e: "1", modexps: Array.from({ length: 257 }, (_, i) => ({ m: String(i + 1) })) },
    413,
    "256 moduli",
  ],
  ["too large a body", " ".repeat(2 ** 23 + 1), 413, "8388608 bytes"],
])("refuses %s, and carries on", async ([, body, status, detail]) => {
  expect(await post(body)).toMatchObject({ status, body: { detail: expect.stringContaining(detail) } });
  expect((await post(TINY)).body).toEqual({ modexps: [{ r: "3" }] });
});

test("refuses a compressed body, and an endless one while it is still coming", async () => {
  expect((await post(TINY, { headers: { "content-encoding": "gzip" } })).status).toBe(415);
  const endless = request(`${server.url}/api/modexp`, { method: "POST" }).on("error", () => undefined);
  const more = () => void (endless.destroyed || endless.write(" ".repeat(65536), more));
  more();
  expect((await new Promise((resolve) => endless.on("response", resolve))).statusCode).toBe(413);
  endless.destroy();
});

test("any JSON gets an answer or a 4xx, and only a described request gets an answer", () => {
  const field = fc.oneof(
    { arbitrary: fc.stringMatching(/^-?[0-9a-f]{1,6}$/), weight: 12 },
    fc.jsonValue({ maxDepth: 1 }),
  );
  const fields = fc.record({ b: field, e: field, m: field }, { requiredKeys: [] });
  const bodies = fc.oneof(
    fc.jsonValue(),
    fc.tuple(fields, fc.array(fields, { maxLength: 2 })).map(([own, modexps]) => ({ ...own, modexps })),
  );
  return fc.assert(
    fc.asyncProperty(bodies, async (body) => {
      const { status } = await post(JSON.stringify(body));
      expect(isDescribedRequest(body) ? [200, 400] : [400]).toContain(status);
    }),
    { numRuns: 400 },
  );
});

test("the OpenAPI description is valid, and each of its other routes answers as it says", async () => {
  const description = await (await fetch(`${server.url}/openapi.json`)).json();
  expect(await new Validator().validate(structuredClone(description))).toEqual({ valid: true });
  const routes = Object.entries(description.paths).filter(([, { get }]) => get);
  expect(routes).toHaveLength(4);
  for (const [path, { get }] of routes) {
    const response = await fetch(server.url + path);
    const type = response.headers.get("content-type").split(";")[0];
    const body = await (type === "text/plain" ? response.text() : response.json());
    expect([response.status, fitsSchema(get.responses[200].content[type].schema, body)]).toEqual([200, true]);
  }
  expect((await fetch(`${server.url}/api/modexp`)).status).toBe(405);
  expect((await fetch(`${server.url}/%`)).headers.get("content-type")).toContain("application/problem+json");
});

test("the log is JSON lines that name the kernel, and never hold an operand or an address", async () => {
  const secret = "c0ffee1234567";
  await post({ m: `${secret}1`, modexps: [{ b: secret, e: secret }] }, { from: "127.0.0.77" });
  await post(job({ e: `${secret}!` }));
  await post(`{"e":"${secret}`);
  await fetch(`${server.url}/${secret}?e=${secret}`);
  await expect.poll(() => server.log().trim().split("\n").at(-1)).toContain("not-found");
  const lines = server
    .log()
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(lines.map(({ msg }) => msg)).toContainEqual(expect.stringMatching(/^Running on the [\w-]+ kernel/));
  expect(server.log()).not.toMatch(/c0ffee|127\.0\.0\.77/);
});

test("megabytes of leading zeros are read, also once V8 has stopped optimising regular expressions", () => {
  const script = `
    const { parseRequest } = await import("${new URL("../../exp-server/dist/request.js", import.meta.url)}");
    console.log(parseRequest({ b: "2", m: "ff", modexps: [{ e: "0".repeat(7e6) + "3" }] }, 1).jobs[0].exponent);`;
  const output = execFileSync(process.execPath, ["--no-regexp-optimization", "--input-type=module", "-e", script]);
  expect(String(output)).toBe("3n\n");
});
