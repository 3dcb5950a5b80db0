/** The copies that this browser has, of any number of elections' boards. */
import { BoardCopies, type BoardFile } from "./board-copies.js";
import { listStoredElections } from "./board-store.js";

export class AllCopies {
  readonly #byElection = new Map<string, BoardCopies>();

  get files(): BoardFile[] {
    return [...this.#byElection.values()].flatMap(({ files }) => files);
  }

  of(election: string): BoardCopies {
    const copies = this.#byElection.get(election) ?? new BoardCopies(election);
    this.#byElection.set(election, copies);
    return copies;
  }

  /** Some browsers cannot list their databases, so `known` names the elections to look for in any case. */
  async load(known: readonly string[]): Promise<void> {
    for (const election of new Set([...known, ...(await listStoredElections())])) await this.of(election).load();
  }

  /** Moves the copies of each election that this guardian has attended into memory. */
  async freeStorage(owner: string): Promise<void> {
    for (const copies of this.#byElection.values())
      if (copies.files.some((file) => file.owner === owner)) await copies.freeStorage();
  }
}
