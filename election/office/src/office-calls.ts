/** What every call of the office service has around its work: the folder, locks, progress, warnings and the board's copy. */
import type { Engine } from "@ostrakon/crypto-lib";
import type { Transport } from "@ostrakon/transport";
import { updateCopy } from "./board-copy.js";
import { tryOrWarn, withContext, type Environment, type OfficeContext, type OfficeTask } from "./context.js";
import { OfficeError, withCode, type OfficeProblem } from "./office-error.js";
import { fetchOverview, type Overview } from "./overview.js";
import type { KeptStore } from "./storage/folder.js";
import type { LockName } from "./storage/lock.js";

/** Every method takes these among its options. Those given to the constructor are the defaults. */
export interface CallOptions {
  /** Stops long work with the problem `interrupted`. Calling the method again goes on from there. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: { task: OfficeTask; done: number; total: number }) => void;
  /** Hears each warning as it arises, also in a call that then fails. */
  readonly onWarning?: (warning: OfficeProblem) => void;
}

export interface OfficeOptions extends CallOptions {
  /** Holds one election: the office's seed, its voters, and its copy of the board. */
  readonly folder: string;
  readonly transport: Transport;
  /** Called only by the steps that compute, and perhaps several times. The caller closes the engine. */
  readonly getEngine: () => Engine | Promise<Engine>;
  readonly now?: () => Date;
  /**
   * A step ends by bringing the office's copy of the board up to date, which can take minutes. With this, it resolves
   * first, and the caller is handed that work to run once it has shown the result.
   */
  readonly deferCopy?: (update: () => Promise<unknown>) => void;
}

/** What a method resolves to: plain data, with the call's warnings. */
export type Result<T> = Promise<T & { readonly warnings: OfficeProblem[] }>;

export class OfficeCalls {
  readonly #options: OfficeOptions;
  readonly #kept: KeptStore = {};

  constructor(options: OfficeOptions) {
    this.#options = options;
  }

  /**
   * Closes the database, which stays open from the first call. Only this is sure to wipe a removed voter from the files. No
   * call may be under way, and a later one opens the database again.
   */
  async release(): Promise<void> {
    const store = this.#kept.store;
    delete this.#kept.store;
    await (await store)?.close();
  }

  /** Runs a change to the board, and resolves to the overview after it. */
  protected step(options: CallOptions, work: (context: OfficeContext) => Promise<void>): Result<Overview> {
    return this.change(options, (context) => work(context).then(() => fetchOverview(context)));
  }

  protected change<T>(options: CallOptions, work: (context: OfficeContext) => Promise<T>): Result<T> {
    return this.inFolder(options, "board", this.keepingCopy(work));
  }

  /** The same work, followed by bringing the office's copy of the board up to date. */
  protected keepingCopy<T>(work: (context: OfficeContext) => Promise<T>): (context: OfficeContext) => Promise<T> {
    const { deferCopy } = this.#options;
    const update = (context: OfficeContext): Promise<void> => tryOrWarn(context, "copy-not-updated", updateCopy);
    return async (context) => {
      const result = await work(context);
      if (deferCopy) deferCopy(() => this.inFolder({}, undefined, (later) => update(later).then(() => ({}))));
      else await update(context);
      return result;
    };
  }

  protected inFolder<T>(
    options: CallOptions,
    lock: LockName | undefined,
    work: (context: OfficeContext) => Promise<T>,
  ): Result<T> {
    return this.call(options, (environment) => withContext(environment, lock, work));
  }

  protected async call<T>(options: CallOptions, work: (environment: Environment) => Promise<T>): Result<T> {
    const { folder, transport, getEngine, now = () => new Date(), ...defaults } = this.#options;
    const { signal = defaults.signal, onProgress = defaults.onProgress, onWarning = defaults.onWarning } = options;
    const warnings: OfficeProblem[] = [];
    const warn = (warning: OfficeProblem): void => {
      warnings.push(warning);
      onWarning?.(warning);
    };
    const progress = (task: OfficeTask) => (done: number, total: number) => {
      onProgress?.({ task, done, total });
      if (signal?.aborted) throw new OfficeError("interrupted");
    };
    try {
      if (signal?.aborted) throw new OfficeError("interrupted");
      return {
        ...(await work({ folder, kept: this.#kept, transport, getEngine, now, signal, warn, progress })),
        warnings,
      };
    } catch (error) {
      throw withCode(error);
    }
  }
}
