import { product, type Group, type Job } from "../groups/group.js";
import type { KernelName } from "../kernels/kernel.js";
import { regroup } from "../lists.js";
import type { Pool } from "../pool/pool.js";
import { toBatch } from "./batch.js";
import { curveProducts } from "./curve-products.js";
import { demandMembers, type Engine, type ExpOptions } from "./engine.js";
import { membershipTest } from "./membership.js";
import { sharedProgress } from "./progress.js";

/** Up to here a product's powers are computed one by one, which lets them use tables and shared squarings. */
const MAX_SEPARATE_TERMS = 6;

/** The engine that works on this device's pool. */
export class LocalEngine implements Engine {
  readonly #pool: Pool;

  constructor(pool: Pool) {
    this.#pool = pool;
  }

  get kernel(): KernelName {
    return this.#pool.kernel;
  }

  get threads(): number {
    return this.#pool.workers;
  }

  async exp<E>(group: Group<E>, jobs: readonly Job<E>[], options: ExpOptions<E> = {}): Promise<E[]> {
    if (group.kind === "curve") {
      const products = jobs.map((job) => [job]);
      return curveProducts(this.#pool, group, products, options);
    }
    const { signal, onProgress, untrusted = [] } = options;
    const test = membershipTest(group, untrusted);
    const batch = toBatch(group, jobs, options);
    // A secret must not meet an element before that has passed the test.
    const testFirst = test.jobs.length > 0 && (batch.secretBases || batch.secretExponents);
    if (testFirst) await demandMembers(this, group, untrusted, signal);
    if (testFirst || test.jobs.length === 0) return (await this.#pool.powers(batch, { signal, onProgress })) as E[];

    const together = { ...batch, jobs: [...batch.jobs, ...test.jobs], bits: Math.max(batch.bits, test.bits) };
    const powers = await this.#pool.powers(together, {
      signal,
      onProgress: (done, total) => onProgress?.(Math.floor((done * jobs.length) / total), jobs.length),
    });
    test.judge(powers.splice(jobs.length));
    return powers as E[];
  }

  async multiExp<E>(
    group: Group<E>,
    products: readonly (readonly Job<E>[])[],
    options: ExpOptions<E> = {},
  ): Promise<E[]> {
    if (group.kind === "curve") return curveProducts(this.#pool, group, products, options);
    const isLong = (terms: readonly Job<E>[]): boolean => terms.length > MAX_SEPARATE_TERMS;
    const total = products.reduce((sum, terms) => sum + terms.length, 0);
    const progress = sharedProgress(total, options.onProgress);

    const short = products.map((terms) => (isLong(terms) ? [] : terms));
    const powers = regroup(await this.exp(group, short.flat(), { ...options, onProgress: progress() }), short);
    return Promise.all(
      products.map(async (terms, index) => {
        if (!isLong(terms)) return product(group, powers[index]);
        const batch = toBatch(group, terms, options);
        return (await this.#pool.product(batch, { signal: options.signal, onProgress: progress() })) as E;
      }),
    );
  }

  close(): Promise<void> {
    return this.#pool.close();
  }
}
