import type { Context, OutsourceReport } from "@ostrakon/crypto-lib";
import { canonicalJson, prepareBallot } from "@ostrakon/protocol";
import type { Ballot, Choices, Election, Message, PreparedBallot, SigningKey } from "@ostrakon/protocol";
import type { Listener, Sealed, WorkReport } from "./api.js";

export interface Workbench {
  readonly context: Context;
  readonly election: Election;
  readonly voter: { readonly key: SigningKey; readonly group: string };
  readonly listener: Listener;
  /** The engine's reports since this was last called. */
  readonly takeReports: () => OutsourceReport[];
}

interface Preparation {
  readonly ballot: PreparedBallot;
  readonly work: Omit<WorkReport, "sealMs">;
}

interface Made extends Sealed {
  readonly message: Message<Ballot>;
}

/** A preparation's batches as one, with the decision for the first. */
const together = (reports: readonly OutsourceReport[]): OutsourceReport | undefined =>
  reports.reduce<OutsourceReport | undefined>(
    (sum, next) =>
      sum ? { ...sum, outsourced: sum.outsourced + next.outsourced, faults: [...sum.faults, ...next.faults] } : next,
    undefined,
  );

/** One text for choices that mean the same. */
const keyOf = (choices: Choices): string =>
  canonicalJson(
    Object.entries(choices)
      .flatMap(([contest, ids]) => ids.map((id) => `${contest} ${id}`))
      .sort(),
  );

/**
 * Keeps one voter's next ballot in the making. A sealed ballot stays, byte for byte, for as long as the choices do.
 * Any other choices get a fresh preparation.
 */
export class BallotMaker {
  readonly #bench: Workbench;
  #preparation: Promise<Preparation> | undefined;
  #sealed: { readonly key: string; readonly made: Promise<Made> } | undefined;

  constructor(bench: Workbench) {
    this.#bench = bench;
    this.#prepareAhead();
  }

  /** The ballot that was last sealed. */
  get current(): Promise<Made> | undefined {
    return this.#sealed?.made;
  }

  /** A fresh preparation waits for the next `seal`, since starting one now would tell the exp-servers of a click. */
  async choose(choices: Choices): Promise<void> {
    await (await this.#preparation)?.ballot.choose(choices);
  }

  seal(choices: Choices, replaces: string | null): Promise<Made> {
    const key = `${replaces ?? ""} ${keyOf(choices)}`;
    if (this.#sealed?.key === key) return this.#sealed.made;
    const preparation = this.#preparation ?? this.#prepare();
    this.#preparation = undefined;
    const made = preparation.then(async ({ ballot, work }) => {
      const began = performance.now();
      const message = await ballot.seal(choices, replaces);
      return { message, tracker: message.body.tracker, work: { ...work, sealMs: performance.now() - began } };
    });
    this.#sealed = { key, made };
    made.catch(() => {
      if (this.#sealed?.made === made) this.#sealed = undefined;
    });
    return made;
  }

  #prepareAhead(): void {
    this.#preparation = this.#prepare();
    // `seal` reports a failure, when the voter is waiting for the result.
    this.#preparation.catch(() => undefined);
  }

  async #prepare(): Promise<Preparation> {
    const { context, election, voter, listener, takeReports } = this.#bench;
    const began = performance.now();
    let powers = 0;
    const onProgress = (done: number, total: number): void => {
      powers = total;
      listener.progress(done / total);
    };
    listener.progress(0);
    const ballot = await prepareBallot(context, election, voter, { onProgress });
    const { kernel, threads: workers } = context.engine;
    return {
      ballot,
      work: { kernel, workers, powers, outsourcing: together(takeReports()), prepareMs: performance.now() - began },
    };
  }
}
