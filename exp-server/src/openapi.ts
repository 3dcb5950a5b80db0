import { MAX_BASE_BITS, MAX_EXPONENT_BITS, MAX_MODULUS_BITS, type Limits } from "./limits.js";

const operand = (what: string, bits: number, sign = ""): object => ({
  type: ["string", "null"],
  pattern: `^${sign}[0-9a-fA-F]+$`,
  description: `${what}, in hex. At most ${bits} bits, not counting leading zeros.`,
});

const OPERANDS = {
  b: operand("The base", MAX_BASE_BITS, "-?"),
  e: operand("The exponent", MAX_EXPONENT_BITS),
  m: operand("The modulus, which is not zero", MAX_MODULUS_BITS),
};

const json = (schema: object, type = "application/json"): object => ({ content: { [type]: { schema } } });

function problem(description: string, reasons: string[]): object {
  const properties = {
    title: { type: "string" },
    status: { type: "integer" },
    reason: { enum: reasons },
    detail: { type: "string" },
    limit: { type: "integer", description: "The value of the limit that was passed." },
  };
  const schema = {
    type: "object",
    required: ["title", "status", "reason", "detail"],
    properties,
    additionalProperties: false,
  };
  return { description, ...json(schema, "application/problem+json") };
}

const busy = (description: string, reasons: string[]): object => ({
  ...problem(description, reasons),
  headers: { "Retry-After": { required: true, schema: { type: "integer", description: "Seconds." } } },
});

const state = (summary: string, status: string, others: object = {}): object => ({
  get: {
    summary,
    responses: {
      200: {
        description: summary,
        ...json({ type: "object", required: ["status"], properties: { status: { const: status } } }),
      },
      ...others,
    },
  },
});

/** The OpenAPI description of a server with these limits. */
export function describeApi({ batch, bodyBytes, work }: Limits): object {
  const request = {
    type: "object",
    required: ["modexps"],
    description: "b, e and m are defaults for the jobs that lack their own.",
    properties: {
      ...OPERANDS,
      brief: { type: ["boolean", "null"], default: true, description: "If false, the answer repeats the request." },
      modexps: { type: "array", minItems: 1, maxItems: batch, items: { type: "object", properties: OPERANDS } },
    },
  };
  const r = {
    type: "string",
    pattern: "^(0|[1-9a-f][0-9a-f]*)$",
    description: "b^e mod m, in lower-case hex, unpadded.",
  };
  const answer = {
    type: "object",
    required: ["modexps"],
    properties: { modexps: { type: "array", items: { type: "object", required: ["r"], properties: { r } } } },
  };
  const tooLarge = `More than ${bodyBytes} bytes, ${batch} jobs, or the work of ${work} full 3072-bit jobs.`;
  return {
    openapi: "3.1.0",
    info: {
      title: "Ostrakon exp-server",
      version: "1",
      description: "Modular exponentiation in the famodulus format.",
    },
    paths: {
      "/api/modexp": {
        post: {
          summary: "Compute a batch of powers",
          requestBody: { required: true, ...json(request) },
          responses: {
            200: { description: "The powers, in the request's order.", ...json(answer) },
            400: problem("The request is not in the format.", ["malformed", "too-deep"]),
            403: problem("Pages of this origin are not served.", ["origin-not-allowed"]),
            408: problem("The body stopped coming.", ["stalled"]),
            413: problem(tooLarge, [
              "body-too-large",
              "too-many-values",
              "batch-too-large",
              "too-many-moduli",
              "too-much-work",
            ]),
            415: problem("The body is compressed.", ["compressed"]),
            422: problem("An operand is not accepted.", [
              "base-too-large",
              "exponent-too-large",
              "modulus-too-large",
              "modulus-not-allowed",
            ]),
            429: busy("This client has too much under way.", ["client-busy"]),
            503: busy("The queue is full, or the server is stopping.", ["server-busy", "stopping"]),
          },
        },
      },
      "/healthz": state("The process is alive", "ok"),
      "/readyz": state("The server takes requests", "ready", { 503: busy("It is stopping.", ["stopping"]) }),
      "/metrics": {
        get: { responses: { 200: { description: "Prometheus metrics.", ...json({ type: "string" }, "text/plain") } } },
      },
      "/openapi.json": {
        get: { responses: { 200: { description: "This description.", ...json({ type: "object" }) } } },
      },
    },
  };
}
