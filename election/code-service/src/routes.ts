/** The service's routes (docs/code-service.md). They add only what HTTP needs: a queue, limits, and the token. */
import type { Express, Request } from "express";
import { Refusal } from "@ostrakon/protocol";
import { MAX_JSON_DEPTH } from "@ostrakon/protocol/encoding";
import { Admission, allowOrigins, demandOperator, refusalsAsProblems } from "@ostrakon/server-kit";
import type { ReturnCodeService } from "@ostrakon/transport/memory";
import type { CodeService } from "./service.js";

const MIB = 2 ** 20;
/** Large enough for a manifest, a part of the tables, or nearly any ballot. */
const LIMITS = { bytes: 2 * MIB, depth: MAX_JSON_DEPTH, values: 100_000 };

export function mountRoutes(app: Express, service: CodeService, operatorToken: string, threads: number): void {
  // A ballot costs one exponentiation for each slot, so its cost is in proportion to its size.
  const admission = new Admission({
    unit: "bytes",
    total: { cost: 8 * MIB, requests: 256 },
    perClient: { cost: 4 * MIB, requests: 64 },
    perSecond: (Math.max(1, threads) * MIB) / 16,
  });

  function post(route: string, who: "operator" | "anybody", method: keyof ReturnCodeService): void {
    app.post(`/api/elections/:election${route}`, async (request: Request<{ election: string }>, response) => {
      if (who === "operator") demandOperator(request, response, operatorToken);
      response.set("Cache-Control", "no-store");
      const id = request.params.election;
      const bytes = Math.max(LIMITS.bytes, method === "codes" ? await service.longestCodeRequest(id) : 0);
      await admission.answer(request, response, { ...LIMITS, bytes }, (body) => service[method](id, body));
    });
  }

  // Every request is signed or carries the token, so any page may send one.
  app.use("/api", allowOrigins(undefined));
  post("/keys", "operator", "keys");
  post("", "operator", "install");
  post("/voters", "operator", "enrol");
  post("/codes", "anybody", "codes");
  post("/confirmations", "anybody", "retire");
  post("/erasures", "anybody", "erase");
  post("/end", "anybody", "end");
  post("/list", "anybody", "list");
  app.use(refusalsAsProblems(Refusal));
}
