import * as z from "zod/mini";
import { clockHash, sign, type Setup, type SigningKey } from "@ostrakon/protocol";
import { instant, whole } from "@ostrakon/protocol/encoding";
import { RemoteServer } from "./server.js";
import { demandAnswer } from "../failures.js";
import type { UpkeepPort } from "../ports.js";

/** The ballot box's routes with which the office looks after it. */
export class UpkeepClient implements UpkeepPort {
  readonly #server: RemoteServer;

  constructor(url: string, fetcher: typeof fetch) {
    this.#server = new RemoteServer("The ballot box", url, fetcher);
  }

  async clock(): Promise<string | undefined> {
    return demandAnswer(await this.#server.get("/api/box", z.object({ clock: z.optional(instant) }))).clock;
  }

  async confirmClock(setup: Setup, officeKey: SigningKey, now: Date): Promise<void> {
    const time = now.toISOString();
    const statement = { time, signature: sign(officeKey, clockHash(setup, time)) };
    const path = `/api/elections/${setup.manifest.id}/clock`;
    demandAnswer(await this.#server.post(path, z.object({ clock: instant }), statement));
  }

  async missingFinalisationCodes(election: string): Promise<number | undefined> {
    const path = `/api/elections/${election}/finalisation-codes`;
    const answer = await this.#server.get(path, z.object({ missing: whole(0) }));
    return "reason" in answer ? undefined : answer.missing;
  }
}
