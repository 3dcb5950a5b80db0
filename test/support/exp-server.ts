import { request } from "node:http";
import { json } from "node:stream/consumers";
import { Ajv2020 } from "ajv/dist/2020.js";
import { expect } from "vitest";
import { groups, range } from "@ostrakon/crypto-lib";
import { DEFAULT_LIMITS, startExpServer } from "@ostrakon/exp-server";
import { describeApi } from "../../exp-server/dist/openapi.js";
import { recordingLogger } from "./logs.js";
import { seededRandom } from "./seeded.js";

const ajv = new Ajv2020({ allowUnionTypes: true });
const operation = describeApi(DEFAULT_LIMITS).paths["/api/modexp"].post;
const random = seededRandom("requests");

/** An exp-server in this process. It computes on a thread of its own, as it would for an operator. */
export async function serveExp(options = {}) {
  const { logger, log } = recordingLogger();
  const { url, stop } = await startExpServer({ host: "127.0.0.1", port: 0, threads: 1, log: logger, ...options });
  let stopping;
  return { url, log, stop: () => (stopping ??= stop(0)) };
}

export const fitsSchema = (schema, value) => ajv.validate(schema, value);
export const isDescribedRequest = (body) => fitsSchema(operation.requestBody.content["application/json"].schema, body);

/** Posts from a loopback address, and holds every response against the OpenAPI description. */
export async function modexp(url, body, { from = "127.0.0.1", headers, signal, path = "/api/modexp" } = {}) {
  const response = await new Promise((resolve, reject) => {
    request(url + path, { method: "POST", localAddress: from, headers, signal }, resolve)
      .on("error", reject)
      .end(typeof body === "string" ? body : JSON.stringify(body));
  });
  const reply = { status: response.statusCode, headers: response.headers, body: await json(response) };
  const described = operation.responses[reply.status];
  const schema = described?.content[reply.headers["content-type"].split(";")[0]]?.schema ?? false;
  expect(fitsSchema(schema, reply.body), `${reply.status}: ${ajv.errorsText()}`).toBe(true);
  for (const header of Object.keys(described.headers ?? {}))
    expect(reply.headers[header.toLowerCase()]).toMatch(/^\d+$/);
  return reply;
}

/** `count` full 3072-bit jobs, each with its own base and a copy of the modulus. */
export function fullJobs(count) {
  const { p, q } = groups.ffdhe3072;
  const [b, e, m] = [random.below(p - BigInt(count)), random.below(q - BigInt(count)), p.toString(16)];
  return {
    modexps: range(count)
      .map(BigInt)
      .map((i) => ({ b: (b + i).toString(16), e: (e + i).toString(16), m })),
  };
}

export const TINY = { m: "5", modexps: [{ b: "2", e: "3" }] };
