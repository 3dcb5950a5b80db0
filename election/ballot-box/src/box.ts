import { createEngine } from "@ostrakon/crypto-lib/engine";
import { createRandom } from "@ostrakon/prng";
import { newSigningKey, type SigningKey } from "@ostrakon/protocol";
import { owning, startService, type Service, type ServiceOptions } from "@ostrakon/server-kit";
import { mountApi } from "./api.js";
import { mountBooth } from "./booth.js";
import { Elections } from "./elections.js";
import type { Store } from "./storage/store.js";

export interface BoxOptions extends ServiceOptions {
  /** The box closes it when it stops. */
  readonly store: Store;
  /** Whoever has this may create elections. Everything else is authorised by signatures. */
  readonly operatorToken: string;
  /** The folder of the built pages. Without it the box serves only its API. */
  readonly pages?: string;
  /** For checking proofs. The default is one for each core. */
  readonly threads?: number;
  readonly now?: () => Date;
}

export async function startBox(options: BoxOptions): Promise<Service> {
  const { store, pages, now = () => new Date() } = options;
  const engine = await createEngine({ threads: options.threads });
  async function start(): Promise<Service> {
    const key = JSON.parse(await store.setting("key", JSON.stringify(newSigningKey(createRandom())))) as SigningKey;
    const host = { engine, store, key, now };
    const elections = new Elections(host);
    options.log.info({ kernel: engine.kernel, threads: engine.threads }, `Running on the ${engine.kernel} kernel.`);
    return startService(options, (app) => {
      if (pages) mountBooth(app, elections, pages);
      mountApi(app, host, elections, options.operatorToken);
    });
  }
  return owning(start, () => Promise.all([engine.close(), store.close()]));
}
