import type { Express } from "express";
import { Registry } from "prom-client";
import { createEngine } from "@ostrakon/crypto-lib/engine";
import { Refusal } from "@ostrakon/protocol";
import { ThreadedCheckers } from "@ostrakon/protocol/checkers";
import { Admission, refusalsAsProblems, startService, startWithCleanUp } from "@ostrakon/server-kit";
import type { Service, ServiceOptions } from "@ostrakon/server-kit";
import { Outage } from "@ostrakon/server-kit/database";
import { BallotBox } from "./box.js";
import { Clock, createUptimeClock } from "./clock.js";
import { messageAdmission } from "./limits.js";
import { registerMetrics } from "./metrics.js";
import { mountPages } from "./pages.js";
import { IntegrityWatch } from "./storage/integrity.js";
import type { Store } from "./storage/store.js";
import { mountRoutes } from "./routes.js";

export interface BoxOptions extends ServiceOptions {
  /** The box closes it when it stops. */
  readonly store: Store;
  /** Whoever has this may create elections. Everything else is authorised by signatures. */
  readonly operatorToken: string;
  /** The folder of the built pages. Without it the box serves only its API. */
  readonly pages?: string;
  /** The threads that check proofs. The default is one for each core. */
  readonly threads?: number;
  /** Replaces the machine's clock. */
  readonly now?: () => Date;
  /** Milliseconds on a clock that never jumps. Without it, a `now` that is given is believed. */
  readonly steadyMs?: () => number;
}

function createClock({ now, steadyMs, log }: BoxOptions): Clock {
  const steady = steadyMs ?? (now ? undefined : createUptimeClock());
  return new Clock(now ?? (() => new Date()), steady, (ms) => {
    log.error(
      `The clock has jumped by ${Math.round(ms / 1000)} seconds, so the box stores nothing. Put the clock right. If it is right now, restart the box.`,
    );
  });
}

export async function startBox(options: BoxOptions): Promise<Service> {
  const { store, pages, log, operatorToken } = options;
  const engine = await createEngine({ threads: options.threads });
  const checkers = new ThreadedCheckers(engine, {
    onLoss(cause) {
      const { code } = (cause ?? {}) as { code?: unknown };
      log.warn(
        { code },
        "A thread that checks ballots has ended, or could not start. The box goes on, perhaps more slowly.",
      );
    },
  });
  const integrity = new IntegrityWatch(store, (error) => {
    log.error(error instanceof Outage ? error.message : "The database could not be checked for damage.");
  });
  async function start(): Promise<Service> {
    const [messages, singleEntries] = [0, 1].map(() => new Admission(messageAdmission(engine.threads)));
    const registry = new Registry();
    const { onEntry, onRefusal } = registerMetrics(registry, messages);
    const box = await BallotBox.open({ engine, checkers, store, clock: createClock(options), onEntry });
    log.info({ kernel: engine.kernel, threads: engine.threads }, `Running on the ${engine.kernel} kernel.`);
    function mount(app: Express): void {
      mountRoutes(app, box, { operatorToken, messages, singleEntries, onRefusal });
      if (pages) mountPages(app, box, pages);
      app.use(refusalsAsProblems(Refusal));
    }
    const service = await startService(options, mount, () => integrity.demandSound(), registry);
    integrity.start();
    return service;
  }
  return startWithCleanUp(start, () => {
    integrity.stop();
    return Promise.all([checkers.close(), engine.close(), store.close()]);
  });
}
