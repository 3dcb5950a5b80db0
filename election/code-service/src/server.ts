import { createEngine } from "@ostrakon/crypto-lib/engine";
import { startService, startWithCleanUp, type Service, type ServiceOptions } from "@ostrakon/server-kit";
import { mountRoutes } from "./routes.js";
import { CodeService } from "./service.js";
import type { CodeStore } from "./store.js";

export interface CodeServiceOptions extends ServiceOptions {
  /** The service closes it when it stops. */
  readonly store: CodeStore;
  /** Whoever has this may set elections up, and add voters' tables. */
  readonly operatorToken: string;
  /** The threads that compute. The default is one for each core. */
  readonly threads?: number;
}

export async function startCodeService(options: CodeServiceOptions): Promise<Service> {
  const { store, threads, operatorToken, log } = options;
  const engine = await createEngine({ threads });
  async function start(): Promise<Service> {
    const service = await CodeService.open({ engine, store, log });
    log.info({ kernel: engine.kernel, threads: engine.threads }, `Running on the ${engine.kernel} kernel.`);
    return startService(options, (app) => {
      mountRoutes(app, service, operatorToken, engine.threads);
    });
  }
  return startWithCleanUp(start, () => Promise.all([engine.close(), store.close()]));
}
