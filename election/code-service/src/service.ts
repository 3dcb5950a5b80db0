import * as z from "zod/mini";
import { groups, isHex, isSafePrime, type GroupName } from "@ostrakon/crypto-lib";
import { createRandom } from "@ostrakon/prng";
import { demand, isSigned, MAX_CODE_SLOTS, mostSlots, type Manifest, type Message } from "@ostrakon/protocol";
import { canonicalJson, parse } from "@ostrakon/protocol/encoding";
import { codeRequestShape, erasureShape, installationHash, installationShape } from "@ostrakon/protocol/return-codes";
import { listRequestShape, MAX_PER_PART, tablesShape } from "@ostrakon/protocol/return-codes";
import type { Codes, Half, ServiceKeys } from "@ostrakon/protocol/return-codes";
import { HttpError } from "@ostrakon/server-kit";
import type { ReturnCodeService } from "@ostrakon/transport/memory";
import { deriveSlotKeys, encodeSlotKeys, signingKeyOf } from "./keys.js";
import { votingEnded } from "./refusals.js";
import { ServedElection } from "./served-election.js";
import type { ServiceContext } from "./served-format.js";
import { SLOT_SEED_BYTES } from "./slot-seeds.js";

/** Room for what a request for codes has once: the rest of the entry and of the annex, and the signatures. */
const SPARE_NUMBERS = 16;
const PUNCTUATION_BYTES = 16;

const safePrimeGroups = (Object.keys(groups) as GroupName[]).filter((name) => isSafePrime(groups[name]));
const keysRequestShape = z.strictObject({
  group: z.enum(safePrimeGroups),
  slots: z.int().check(z.gte(1), z.lte(MAX_CODE_SLOTS)),
  /** Format 1 if it is left out. */
  format: z.optional(z.literal([1, 2])),
});
const entryRequestShape = z.strictObject({ entry: z.string() });

const newSeed = (bytes: number): string => Buffer.from(createRandom().bytes(bytes)).toString("hex");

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
  static async open({ engine, store, log }: Omit<ServiceContext, "seed">): Promise<CodeService> {
    const seed = await store.setting("seed", newSeed(32));
    return new CodeService({ engine, store, seed, log });
  }

  /** A draft may ask again, for another group or more slots. */
  async keys(id: string, body: unknown): Promise<ServiceKeys> {
    const { engine, seed } = this.#context;
    const { group, slots, format = 1 } = parse(keysRequestShape, body, "The request");
    const slotSeed = format === 1 ? seed : await this.#ensureSlotSeed(id);
    const slotKeys = encodeSlotKeys(await deriveSlotKeys(engine, slotSeed, id, group, slots));
    return { key: signingKeyOf(seed, id).public, slotKeys };
  }

  async install(id: string, body: unknown): Promise<{ stored: number }> {
    const { store } = this.#context;
    const installation = parse(installationShape, body, "The request");
    const served = await ServedElection.open(this.#context, id, installation);
    const { manifest } = served.election;
    const { hashKey, signature = "" } = installation;
    const signed =
      manifest.format === 1 || isSigned(manifest.keys.office, installationHash(served.election, hashKey), signature);
    demand(signed, "bad-signature", "The installation does not have the office's signature.");
    await served.loadSlotKeys();
    const text = canonicalJson(installation);
    if (await store.install(id, text)) return { stored: 1 };

    // An enrolment may break off before the roll has begun, and the office may then change its draft.
    const earlier = (await store.installation(id))?.manifest as Manifest;
    const isRedrafted =
      [earlier, manifest].every(({ format }) => format !== 1) &&
      canonicalJson(earlier.keys) === canonicalJson(manifest.keys);
    const replaced = isRedrafted && (await store.installAgain(id, text));
    demand(replaced, "duplicate", "The service has this election already, with other keys.");
    this.#loaded.delete(id);
    return { stored: 1 };
  }

  async enrol(id: string, body: unknown): Promise<{ stored: number }> {
    const voters = parse(tablesShape, body, "The request");
    demand(voters.length <= MAX_PER_PART, "malformed", `A request has at most ${MAX_PER_PART} voters.`);
    await (await this.#load(id)).enrol(voters);
    return { stored: voters.length };
  }

  async codes(id: string, body: unknown): Promise<Codes> {
    const request = parse(codeRequestShape, body, "The request");
    return (await this.#load(id)).codes(request);
  }

  async retire(id: string, body: unknown): Promise<{ stored: number } & Half> {
    const { entry } = parse(entryRequestShape, body, "The request");
    return { stored: 1, half: await (await this.#load(id)).retire(entry) };
  }

  async erase(id: string, body: unknown): Promise<{ stored: number }> {
    const erasure = parse(erasureShape, body, "The request");
    const stored = erasure.credentials.length;
    demand(stored <= MAX_PER_PART, "malformed", `A request has at most ${MAX_PER_PART} voters.`);
    await (await this.#load(id)).erase(erasure);
    return { stored };
  }

  async end(id: string, body: unknown): Promise<{ stored: number }> {
    const { entry } = parse(entryRequestShape, body, "The request");
    await (await this.#load(id)).end(entry, "stop", "cancel");
    return { stored: 1 };
  }

  async list(id: string, body: unknown): Promise<Message> {
    const { entry, from } = parse(listRequestShape, body, "The request");
    return (await this.#load(id)).list(entry, from);
  }

  /** The most bytes that a request for this election's codes has, or 0 if there is no such election. */
  async longestCodeRequest(id: string): Promise<number> {
    const election = (await this.#find(id))?.election;
    if (!election) return 0;
    // Each slot may be a contest of its own, with four numbers in the ballot and five in the annex.
    return (9 * mostSlots(election.manifest) + SPARE_NUMBERS) * (2 * election.group.elementBytes + PUNCTUATION_BYTES);
  }

  async #ensureSlotSeed(id: string): Promise<string> {
    const { store } = this.#context;
    demand(isHex(id, 16), "malformed", "An election's id is 32 lower-case hex digits.");
    if (await store.hasEnded(id)) throw votingEnded();
    const known = store.slotSeeds.get(id);
    if (known) return known;
    const seed = newSeed(SLOT_SEED_BYTES);
    store.slotSeeds.set(id, seed);
    return seed;
  }

  async #load(id: string): Promise<ServedElection> {
    const election = await this.#find(id);
    if (!election) throw new HttpError(404, "unknown-election", "This code service has no such election.");
    return election;
  }

  async #find(id: string): Promise<ServedElection | undefined> {
    const loaded = this.#loaded;
    const installation = loaded.has(id) ? undefined : await this.#context.store.installation(id);
    if (installation && !loaded.has(id)) {
      const loading = ServedElection.open(this.#context, id, installation);
      loaded.set(id, loading);
      loading.catch(() => loaded.delete(id));
    }
    return loaded.get(id);
  }
}
