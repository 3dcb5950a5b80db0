import { NotAMemberError, type Engine, type Job } from "@ostrakon/crypto-lib";
import type { Place, Reason } from "./fault.js";
import { group } from "./group.js";

/** The product of `powers` is `equals`. */
export interface Equation {
  readonly powers: readonly Job<bigint>[];
  readonly equals: bigint;
}

/** Gathers all that one file needs exponentiation for, so that the engine gets it as one batch. */
export class Equations {
  readonly #members: { readonly value: bigint; readonly place: Place; readonly field: string }[] = [];
  readonly #equations: (Equation & { readonly place: Place; readonly reason: Reason; readonly cause: string })[] = [];

  /** Every base from the file must pass through here: outside the group, x^(q - c) is not the inverse of x^c. */
  member(value: bigint, place: Place, field: string): void {
    this.#members.push({ value, place, field });
  }

  /** `equals` needs no membership test, since a product of members' powers is a member. */
  demand(equations: readonly Equation[], place: Place, reason: Reason, cause: string): void {
    for (const equation of equations) this.#equations.push({ ...equation, place, reason, cause });
  }

  /** Rejects with the fault of the first element that is foreign, or else of the first equation that fails. */
  async check(engine: Engine, signal?: AbortSignal): Promise<void> {
    const options = { secret: "none", outsource: "never", signal } as const;
    const compute = (products: Equation["powers"][], members: { value: bigint; place: Place; field: string }[]) =>
      engine
        .multiExp(group, products, { ...options, untrusted: members.map(({ value }) => value) })
        .catch((error: unknown) => {
          if (!(error instanceof NotAMemberError)) throw error;
          const { place, field } = members[error.index];
          throw place.fault("foreign-element", `The ${field} is not in the group.`);
        });

    const products = this.#equations.map(({ powers }) => powers);
    const results = await compute(products, this.#members);
    const failed = this.#equations.find(({ equals }, i) => results[i] !== equals);
    if (!failed) return;
    // The membership test that `demand` skipped is made now, so that a foreign element is named as one.
    await compute([], [{ value: failed.equals, place: failed.place, field: "value or commitment" }]);
    throw failed.place.fault(failed.reason, failed.cause);
  }
}
