import type { Computation, Workspace } from "./workspace.js";

interface Waiting {
  readonly computation: Computation;
  readonly cost: number;
  readonly position: number;
  readonly count: number;
}

/** Computations wait here, so that powers of different bases can share the lanes. */
export class LaneQueue {
  readonly #workspace: Workspace;
  readonly #secret: boolean;
  readonly #results: bigint[];
  readonly #waiting: Waiting[] = [];

  constructor(workspace: Workspace, secret: boolean, results: bigint[]) {
    this.#workspace = workspace;
    this.#secret = secret;
    this.#results = results;
  }

  /** Its `count` results will stand in `results` from `position` on. The cost must not depend on a secret. */
  add(computation: Computation, cost: number, position: number, count = 1): void {
    this.#waiting.push({ computation, cost, position, count });
  }

  flush(): void {
    // A round takes as long as its longest program, so those of like length go together.
    const waiting = this.#waiting.splice(0).sort((a, b) => b.cost - a.cost);
    if (waiting.length === 0) return;
    const values = this.#workspace.compute(
      waiting.map(({ computation }) => computation),
      this.#secret,
    );
    let next = 0;
    for (const { position, count } of waiting) {
      for (let i = 0; i < count; i++) this.#results[position + i] = values[next++];
    }
  }
}
