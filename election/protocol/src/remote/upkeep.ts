import * as z from "zod/mini";
import type { Setup } from "../election.js";
import { instant, whole } from "../encoding/shapes.js";
import { sign, type SigningKey } from "../signatures.js";
import { clockHash } from "./clock.js";
import { demandAnswer, RemoteServer } from "./server.js";

/** The ballot box's routes with which the office looks after it. */
export class UpkeepClient {
  readonly #server: RemoteServer;

  constructor(url: string, fetcher: typeof fetch) {
    this.#server = new RemoteServer("The ballot box", url, fetcher);
  }

  /** What the box's clock shows, if it says. */
  async clock(): Promise<string | undefined> {
    return demandAnswer(await this.#server.get("/api/box", z.object({ clock: z.optional(instant) }))).clock;
  }

  /** Tells a box whose clock has jumped what time it is. If its clock agrees, it goes on with this election. */
  async confirmClock(setup: Setup, officeKey: SigningKey, now: Date): Promise<void> {
    const time = now.toISOString();
    const statement = { time, signature: sign(officeKey, clockHash(setup, time)) };
    const path = `/api/elections/${setup.manifest.id}/clock`;
    demandAnswer(await this.#server.post(path, z.object({ clock: instant }), statement));
  }

  /** For how many voters on the roll the box has no sealed finalisation code, if it says. */
  async missingFinalisationCodes(election: string): Promise<number | undefined> {
    const path = `/api/elections/${election}/finalisation-codes`;
    const answer = await this.#server.get(path, z.object({ missing: whole(0) }));
    return "reason" in answer ? undefined : answer.missing;
  }
}
