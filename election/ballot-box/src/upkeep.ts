/** The routes with which an election's office looks after the box (docs/ballot-box.md). */
import type { Express } from "express";
import { clockHash, clockStatementShape, demand, isSigned, parse } from "@ostrakon/protocol";
import type { Admission } from "@ostrakon/server-kit";
import type { Elections } from "./elections.js";
import { missingFinalisationCodes } from "./finalisation.js";
import type { Host } from "./hosted-election.js";

const STATEMENT_LIMITS = { bytes: 1024, depth: 1, values: 4 };

export function mountUpkeep(app: Express, host: Host, elections: Elections, messages: Admission): void {
  app.post("/api/elections/:election/clock", async (request, response) => {
    const election = await elections.demand(request.params.election);
    const { setup } = election.board.state;
    await messages.answer(request, response, STATEMENT_LIMITS, (body) => {
      const { time, signature } = parse(clockStatementShape, body, "The statement");
      const signed = isSigned(setup.manifest.keys.office, clockHash(setup, time), signature);
      demand(signed, "bad-signature", "The statement does not have the office's signature.");
      demand(election.clock.confirm(time), "mismatch", "The ballot box's clock shows another time.");
      return Promise.resolve({ clock: election.times.clock });
    });
  });

  app.get("/api/elections/:election/finalisation-codes", async (request, response) => {
    const { board } = await elections.demand(request.params.election);
    response.set("Cache-Control", "no-store").json({ missing: await missingFinalisationCodes(host.store, board) });
  });
}
