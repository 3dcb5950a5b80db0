import type { KernelName } from "../kernels/kernel.js";
import type { KernelChoice, KernelLoaders } from "../kernels/load.js";
import { range } from "../lists.js";
import { inlineChannel, messageChannel, Thread, ThreadLostError, type Channel } from "./thread.js";

/** What differs between Node and a browser. */
export interface Platform {
  readonly cores: number;
  /** Undefined where workers are missing or forbidden. */
  spawn(): Channel | undefined;
  /** For work on the caller's own thread. */
  readonly loadKernels: () => Promise<KernelLoaders>;
}

export interface PoolOptions {
  /** The arithmetic to use. `auto`, the default, takes the first that can run; any other rejects if it cannot. */
  readonly kernel?: KernelChoice;
  /** How many workers compute. The default follows the number of cores. With 0, the caller's thread does. */
  readonly threads?: number;
  /** Ports of kernel workers that a page has started, to use in place of workers of the engine's own. */
  // Node's types have `MessagePort` only as a value, and users compile this declaration with them.
  readonly ports?: readonly InstanceType<typeof MessagePort>[];
}

/** Starts threads, and replaces those that are lost: by a new worker, or at last by the caller's own thread. */
export class Workers {
  readonly #platform: Platform;
  readonly #members = new Set<Thread>();
  #choice: KernelChoice;
  #lanes = 1;
  #mayRespawn = false;
  #inline: Thread | undefined;
  #startingInline = false;
  #closed = false;

  constructor(platform: Platform, choice: KernelChoice) {
    this.#platform = platform;
    this.#choice = choice;
  }

  /** Valid once `start` has resolved. */
  get kernel(): KernelName {
    return this.#choice as KernelName;
  }

  /** The kernel's. Valid once `start` has resolved. */
  get lanes(): number {
    return this.#lanes;
  }

  get size(): number {
    return this.#members.size;
  }

  get workers(): number {
    return this.#inline ? 0 : this.size;
  }

  async start({ threads = this.#platform.cores, ports }: PoolOptions): Promise<Thread[]> {
    this.#mayRespawn = !ports;
    const channels = ports?.map(messageChannel) ?? range(threads).map(() => this.#platform.spawn());
    try {
      const started = await Promise.all(channels.map((channel) => this.#enlist(channel)));
      const workers = started.filter((thread) => thread !== undefined);
      return workers.length > 0 ? workers : [await this.#startInline()];
    } catch (error) {
      await this.close();
      throw error;
    }
  }

  /** Undefined when the remaining threads will have to do. */
  async replace(lost: Thread): Promise<Thread | undefined> {
    await this.#dismiss(lost);
    const fresh = this.#mayRespawn && !this.#closed ? await this.#enlist(this.#platform.spawn()) : undefined;
    // Workers that are lost together would each start a calculator on the caller's thread, with tables of its own.
    if (fresh || this.#closed || this.size > 0 || this.#startingInline) return fresh;
    return this.#startInline();
  }

  async close(): Promise<void> {
    this.#closed = true;
    await Promise.all([...this.#members].map((thread) => this.#dismiss(thread)));
  }

  async #enlist(channel: Channel | undefined): Promise<Thread | undefined> {
    if (!channel) return undefined;
    const thread = new Thread(channel);
    this.#members.add(thread);
    try {
      ({ kernel: this.#choice, lanes: this.#lanes } = await thread.start(this.#choice));
      return thread;
    } catch (error) {
      await this.#dismiss(thread);
      if (error instanceof ThreadLostError) return undefined;
      throw error;
    }
  }

  async #startInline(): Promise<Thread> {
    this.#startingInline = true;
    try {
      this.#inline = await this.#enlist(await inlineChannel(this.#platform.loadKernels));
    } finally {
      this.#startingInline = false;
    }
    if (!this.#inline) throw new ThreadLostError("No thread could be started.");
    return this.#inline;
  }

  async #dismiss(thread: Thread): Promise<void> {
    this.#members.delete(thread);
    await thread.close();
  }
}
