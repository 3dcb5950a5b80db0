import { toBatch } from "../engine/batch.js";
import type { Context, Engine, ExpOptions } from "../engine/engine.js";
import { product, type Group, type Job, type ModularGroup } from "../groups/group.js";
import type { KernelName } from "../kernels/kernel.js";
import { range, regroup } from "../lists.js";
import type { Batch } from "../pool/slices.js";
import { batchCheck } from "./batch-check.js";
import { blameLiars, blameNegators } from "./blame.js";
import { exchangeAll, type Exchange } from "./exchange.js";
import type { OutsourceReport, OutsourceSettings } from "./options.js";
import { Planner, type Decision } from "./planner.js";
import { gridFor } from "./split.js";

interface Result<E> extends Omit<OutsourceReport, "jobs" | "ms"> {
  readonly powers: E[];
}

/** An engine that may hand shares of its jobs to exp-servers. Whatever they do, the results are right. */
export class OutsourcingEngine implements Engine {
  /** On the local engine. */
  readonly #context: Context;
  readonly #settings: OutsourceSettings;
  readonly #planner = new Planner();
  readonly #calls = new Set<AbortController>();
  #approval: Promise<boolean> | undefined;
  #closed = false;

  constructor(local: Context, settings: OutsourceSettings) {
    this.#context = local;
    this.#settings = settings;
  }

  get kernel(): KernelName {
    return this.#context.engine.kernel;
  }

  get threads(): number {
    return this.#context.engine.threads;
  }

  async exp<E>(group: Group<E>, jobs: readonly Job<E>[], options: ExpOptions<E> = {}): Promise<E[]> {
    if (this.#staysLocal(options) || jobs.length === 0) return this.#context.engine.exp(group, jobs, options);
    const began = performance.now();
    const call = new AbortController();
    const abort = (): void => {
      call.abort(options.signal?.reason);
    };
    options.signal?.throwIfAborted();
    options.signal?.addEventListener("abort", abort);
    this.#calls.add(call);
    try {
      const { powers, ...report } = await this.#place(group, jobs, { ...options, signal: call.signal });
      if (report.faults.length > 0) this.#planner.noteFault();
      this.#settings.onReport({ ...report, jobs: jobs.length, ms: performance.now() - began });
      return powers;
    } finally {
      options.signal?.removeEventListener("abort", abort);
      this.#calls.delete(call);
    }
  }

  /** Only products of one term go out: checking the powers of a longer one would cost as much as computing it. */
  async multiExp<E>(
    group: Group<E>,
    products: readonly (readonly Job<E>[])[],
    options: ExpOptions<E> = {},
  ): Promise<E[]> {
    if (products.some((terms) => terms.length > 1)) return this.#context.engine.multiExp(group, products, options);
    return regroup(await this.exp(group, products.flat(), options), products).map((powers) => product(group, powers));
  }

  close(): Promise<void> {
    this.#closed = true;
    for (const call of this.#calls) call.abort(new Error("The engine was closed."));
    return this.#context.engine.close();
  }

  #staysLocal({ outsource, untrusted }: ExpOptions): boolean {
    return this.#closed || outsource === "never" || untrusted !== undefined;
  }

  async #place<E>(group: Group<E>, jobs: readonly Job<E>[], options: ExpOptions<E>): Promise<Result<E>> {
    const { servers, when, decoys, timeoutMs } = this.#settings;
    const { signal } = options;
    const locally = async (decision: Decision): Promise<Result<E>> => {
      const powers = await this.#context.engine.exp(group, jobs, options);
      return { ...decision, outsourced: 0, powers };
    };
    if (when === "never") return locally({ reason: "never", faults: [] });
    if (group.kind === "curve") return locally({ reason: "curve", faults: [] });
    const batch = toBatch(group, jobs, options);
    const wanted = options.outsource === "checked" ? "batch" : this.#settings.check;
    const grid = gridFor(group as unknown as ModularGroup, batch, servers.length, wanted === "decoys");
    if (!grid) return locally({ reason: "too-few-servers", faults: [] });

    const used = servers.slice(0, grid.rows * grid.columns);
    // Decoys compare servers with each other, so a lone server gets the batch check.
    const check = wanted === "decoys" && used.length === 1 ? "batch" : wanted;
    const exchange = {
      context: this.#context,
      grid,
      servers: used,
      decoys: check === "decoys" ? decoys : 0,
      timeoutMs,
      signal,
    };
    const approved = (): Promise<boolean> => this.#approved(signal);
    const decision: Decision =
      when === "auto"
        ? await this.#planner.decide(exchange, batch, approved)
        : { reason: (await approved()) ? "always" : "declined", faults: [] };
    if (decision.reason !== "always" && decision.reason !== "servers-faster") return locally(decision);
    const { powers, ...outcome } = await this.#outsource(exchange, batch, check === "batch", options);
    return { ...decision, ...outcome, powers: powers as E[] };
  }

  #approved(signal?: AbortSignal): Promise<boolean> {
    const approval = (this.#approval ??= Promise.resolve(this.#settings.approve()));
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      signal?.addEventListener("abort", () => {
        reject(signal.reason as Error);
      });
      approval.then(resolve, reject);
    });
  }

  async #outsource(
    exchange: Exchange,
    batch: Batch,
    checked: boolean,
    { secret, bits, signal, onProgress }: ExpOptions,
  ): Promise<Pick<Result<bigint>, "powers" | "outsourced" | "faults">> {
    const { group } = exchange.grid;
    const total = batch.jobs.length;
    let reported = 0;
    const progress = (done: number): void => {
      if (done > reported) onProgress?.((reported = done), total);
    };
    // The last step is held back until the answers have been checked.
    const outcome = await exchangeAll(exchange, batch, (count) => {
      progress(Math.min(count, total - 1));
    });
    const { answered } = outcome;
    let sound = outcome.disputed.length === 0;
    if (checked && answered.length > 0) {
      const jobs = answered.map(({ position }) => batch.jobs[position]);
      const results = answered.map(({ result }) => result);
      sound = await batchCheck(this.#context, group, { ...batch, jobs }, results, signal);
    }

    const accepted = new Map(sound ? answered.map(({ position, result }) => [position, result]) : []);
    const missing = range(total).filter((position) => !accepted.has(position));
    const computed = await this.#context.engine.exp(
      group,
      missing.map((position) => batch.jobs[position]),
      {
        secret,
        bits,
        signal,
        onProgress(done) {
          progress(accepted.size + done);
        },
      },
    );
    let next = 0;
    const powers = range(total).map((position) => accepted.get(position) ?? computed[next++]);
    const faults = [...outcome.faults];
    if (!sound) faults.push(...(await blameLiars(exchange, outcome, powers)));
    else if (checked) faults.push(...blameNegators(exchange, outcome));
    progress(total);
    return { powers, outsourced: accepted.size, faults };
  }
}
