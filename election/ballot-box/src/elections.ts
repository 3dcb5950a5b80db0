import { NO_ENTRY, parseManifest, Refusal, type Message, type Receipt } from "@ostrakon/protocol";
import { Problem } from "@ostrakon/server-kit";
import { HostedElection, type Host } from "./hosted-election.js";
import { demandNextEntry } from "./storage/rows.js";

const ID = /^[0-9a-f]{32}$/;

export function demandKnown(election: HostedElection | undefined): HostedElection {
  if (!election) throw new Problem(404, "unknown-election", "This ballot box has no such election.");
  return election;
}

/** The box's elections, each loaded from the store when it is first asked for. */
export class Elections {
  readonly #host: Host;
  readonly #loaded = new Map<string, HostedElection>();

  constructor(host: Host) {
    this.#host = host;
  }

  /** Up to date with the store, or undefined if there is no such election. */
  async find(id: string): Promise<HostedElection | undefined> {
    const election = await this.findAsLoaded(id);
    await election?.refresh();
    return election;
  }

  /** The same, for a route. */
  async demand(id: string): Promise<HostedElection> {
    return demandKnown(await this.find(id));
  }

  /** Does not wait for the board to catch up, which could make a ballot late. */
  async findAsLoaded(id: string): Promise<HostedElection | undefined> {
    // Anybody can put a NUL into a path, and PostgreSQL fails on one.
    return ID.test(id) ? (this.#loaded.get(id) ?? this.#load(id)) : undefined;
  }

  async create(message: Message): Promise<Receipt> {
    const { id, keys } = parseManifest(message.body);
    if (keys.box !== this.#host.key.public)
      throw new Refusal("mismatch", "The manifest names another ballot box's key.");
    return ((await this.find(id)) ?? new HostedElection(this.#host, message)).submit(message);
  }

  async #load(id: string): Promise<HostedElection | undefined> {
    for await (const row of this.#host.store.entries(id, 0)) {
      const { entry } = demandNextEntry(id, row, { length: 0, hash: NO_ENTRY }, this.#host.key.public);
      const election = this.#loaded.get(id) ?? new HostedElection(this.#host, entry);
      this.#loaded.set(id, election);
      return election;
    }
    return undefined;
  }
}
