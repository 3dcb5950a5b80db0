import * as z from "zod/mini";
import { groups, isSafePrime, type GroupName } from "@ostrakon/crypto-lib";
import { createRandom } from "@ostrakon/prng";
import { demand, MAX_CODE_SLOTS } from "@ostrakon/protocol";
import { canonicalJson, parse } from "@ostrakon/protocol/encoding";
import { codeRequestShape, installationShape, tablesShape } from "@ostrakon/protocol/return-codes";
import type { Codes, ServiceKeys } from "@ostrakon/protocol/return-codes";
import { HttpError } from "@ostrakon/server-kit";
import type { ReturnCodeService } from "@ostrakon/transport/memory";
import { deriveKeys } from "./keys.js";
import { ServedElection, type ServiceContext } from "./served-election.js";

const MAX_VOTERS = 5000;

const safePrimeGroups = (Object.keys(groups) as GroupName[]).filter((name) => isSafePrime(groups[name]));
const keysRequestShape = z.strictObject({
  group: z.enum(safePrimeGroups),
  slots: z.int().check(z.gte(1), z.lte(MAX_CODE_SLOTS)),
});
const retirementShape = z.strictObject({ entry: z.string() });

/**
 * All that a code service can be asked (docs/code-service.md), however the request travels. Bodies come unchecked. The
 * caller of `keys`, `install` and `enrol` must have checked the operator's token.
 */
export class CodeService implements ReturnCodeService {
  readonly #context: ServiceContext;
  readonly #loaded = new Map<string, Promise<ServedElection>>();

  private constructor(context: ServiceContext) {
    this.#context = context;
  }

  /** Makes the service's seed if the store has none. The caller closes the store and the engine. */
  static async open({ engine, store }: Omit<ServiceContext, "seed">): Promise<CodeService> {
    const seed = await store.setting("seed", Buffer.from(createRandom().bytes(32)).toString("hex"));
    return new CodeService({ engine, store, seed });
  }

  async keys(id: string, body: unknown): Promise<ServiceKeys> {
    const { group, slots } = parse(keysRequestShape, body, "The request");
    return (await deriveKeys(this.#context, id, group, slots)).published;
  }

  async install(id: string, body: unknown): Promise<{ stored: number }> {
    const installation = parse(installationShape, body, "The request");
    await ServedElection.open(this.#context, id, installation);
    const stored = await this.#context.store.install(id, canonicalJson(installation));
    demand(stored, "duplicate", "The service has this election already, with other keys.");
    return { stored: 1 };
  }

  async enrol(id: string, body: unknown): Promise<{ stored: number }> {
    const voters = parse(tablesShape, body, "The request");
    demand(voters.length <= MAX_VOTERS, "malformed", `A request has at most ${MAX_VOTERS} voters.`);
    await (await this.#load(id)).enrol(voters);
    return { stored: voters.length };
  }

  async codes(id: string, body: unknown): Promise<Codes> {
    const request = parse(codeRequestShape, body, "The request");
    return (await this.#load(id)).codes(request);
  }

  async retire(id: string, body: unknown): Promise<{ stored: number }> {
    const { entry } = parse(retirementShape, body, "The request");
    await (await this.#load(id)).retire(entry);
    return { stored: 1 };
  }

  async #load(id: string): Promise<ServedElection> {
    const loaded = this.#loaded;
    const installation = loaded.has(id) ? undefined : await this.#context.store.installation(id);
    if (installation && !loaded.has(id)) {
      const loading = ServedElection.open(this.#context, id, installation);
      loaded.set(id, loading);
      loading.catch(() => loaded.delete(id));
    }
    const election = loaded.get(id);
    if (!election) throw new HttpError(404, "unknown-election", "This code service has no such election.");
    return election;
  }
}
