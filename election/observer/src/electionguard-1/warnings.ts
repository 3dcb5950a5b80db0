/** Something odd that leaves the counts right. */
export interface Warning {
  readonly reason: "broken-chain" | "undecided-ballot" | "ignored-file";
  /** Absent from a warning that stands for many. */
  readonly file?: string;
  readonly message: string;
}

const MAX_OF_A_KIND = 20;

/** Keeps the first warnings of each kind, and counts the rest. */
export class Warnings {
  readonly #kept: Warning[] = [];
  readonly #counts = new Map<Warning["reason"], number>();

  add(reason: Warning["reason"], file: string, cause: string): void {
    const count = (this.#counts.get(reason) ?? 0) + 1;
    this.#counts.set(reason, count);
    if (count <= MAX_OF_A_KIND) this.#kept.push({ reason, file, message: `${file}: ${cause}` });
  }

  all(): Warning[] {
    const rest = [...this.#counts]
      .filter(([, count]) => count > MAX_OF_A_KIND)
      .map(([reason, count]) => ({ reason, message: `${count - MAX_OF_A_KIND} more of the kind ${reason}.` }));
    return [...this.#kept, ...rest];
  }
}
