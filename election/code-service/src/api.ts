/** The service's routes (docs/code-service.md). */
import type { Express, Request } from "express";
import * as z from "zod/mini";
import { groups, isSafePrime, type GroupName } from "@ostrakon/crypto-lib";
import {
  canonicalJson,
  codeRequestShape,
  demand,
  installationShape,
  MAX_CODE_SLOTS,
  MAX_JSON_DEPTH,
} from "@ostrakon/protocol";
import { parse, Refusal, tablesShape } from "@ostrakon/protocol";
import { Admission, allowOrigins, demandOperator, Problem, refusalsAsProblems } from "@ostrakon/server-kit";
import { keysFor } from "./keys.js";
import { ServedElection, type Host } from "./served-election.js";

const MIB = 2 ** 20;
/** Covers a manifest, a part of the tables, and the longest ballot. */
const LIMITS = { bytes: 2 * MIB, depth: MAX_JSON_DEPTH, values: 100_000 };
const MAX_VOTERS_PER_REQUEST = 5000;

const safePrimeGroups = (Object.keys(groups) as GroupName[]).filter((name) => isSafePrime(groups[name]));
const keysRequestShape = z.strictObject({
  group: z.enum(safePrimeGroups),
  slots: z.int().check(z.gte(1), z.lte(MAX_CODE_SLOTS)),
});
const retirementShape = z.strictObject({ entry: z.string() });

export function mountApi(app: Express, host: Host, operatorToken: string): void {
  const threads = Math.max(1, host.engine.threads);
  // A ballot's cost is a power for each slot, and so in proportion to its size.
  const admission = new Admission({
    unit: "bytes",
    total: { cost: 8 * MIB, requests: 256 },
    perClient: { cost: 4 * MIB, requests: 64 },
    perSecond: (threads * MIB) / 16,
  });
  const loaded = new Map<string, Promise<ServedElection>>();

  async function served(id: string): Promise<ServedElection> {
    const installation = loaded.has(id) ? undefined : await host.store.installation(id);
    if (installation && !loaded.has(id)) {
      const loading = ServedElection.from(host, id, installation);
      loaded.set(id, loading);
      loading.catch(() => loaded.delete(id));
    }
    const election = loaded.get(id);
    if (!election) throw new Problem(404, "unknown-election", "This code service has no such election.");
    return election;
  }

  function post<Body>(
    route: string,
    who: "operator" | "anybody",
    shape: z.ZodMiniType<Body>,
    answer: (id: string, body: Body) => Promise<object>,
  ): void {
    app.post(`/api/elections/:election${route}`, async (request: Request<{ election: string }>, response) => {
      if (who === "operator") demandOperator(request, response, operatorToken);
      await admission.answer(request, response.set("Cache-Control", "no-store"), LIMITS, (json) =>
        answer(request.params.election, parse(shape, json, "The request")),
      );
    });
  }

  // Every request is signed or carries the token, so any page may send one.
  app.use("/api", allowOrigins(undefined));

  post(
    "/keys",
    "operator",
    keysRequestShape,
    async (id, { group, slots }) => (await keysFor(host, id, group, slots)).published,
  );

  post("", "operator", installationShape, async (id, installation) => {
    await ServedElection.from(host, id, installation);
    const stored = await host.store.install(id, canonicalJson(installation));
    demand(stored, "duplicate", "The service has this election already, with other keys.");
    return { stored: 1 };
  });

  post("/voters", "operator", tablesShape, async (id, voters) => {
    demand(
      voters.length <= MAX_VOTERS_PER_REQUEST,
      "malformed",
      `A request has at most ${MAX_VOTERS_PER_REQUEST} voters.`,
    );
    await (await served(id)).enrol(voters);
    return { stored: voters.length };
  });

  post("/codes", "anybody", codeRequestShape, async (id, request) => (await served(id)).codes(request));

  post("/confirmations", "anybody", retirementShape, async (id, { entry }) => {
    await (await served(id)).retire(entry);
    return { stored: 1 };
  });

  app.use(refusalsAsProblems(Refusal));
}
