import { traitsOf } from "@ostrakon/protocol";
import type { ShelfPort } from "./ports.js";
import type { Attempt, Sealed, SealedWithTicket } from "./session/api.js";
import type { State } from "./state.js";

/**
 * The tickets with which this browser asks for its ballots' return codes. With the voter's sheet a ticket shows the
 * vote, so it is stored only from the sending until it is of no more use, and never enters the booth's state.
 */
export class Tickets {
  readonly #shelf: ShelfPort;
  /** By tracker. A browser that stores nothing can still finish the vote on this page. */
  readonly #held = new Map<string, object>();

  constructor(shelf: ShelfPort) {
    this.#shelf = shelf;
  }

  /** Takes the ticket out of the session's answer. */
  hold(answer: Attempt<SealedWithTicket>): Attempt<Sealed> {
    if ("problem" in answer) return answer;
    const { ticket, ...sealed } = answer;
    if (ticket) this.#held.set(sealed.tracker, ticket);
    return sealed;
  }

  /** Call this before the ballot is sent. A tab that is closed in between would leave a ballot that nobody can confirm. */
  store({ knowledge }: State, tracker: string): void {
    const ticket = this.#held.get(tracker);
    if (ticket && knowledge) this.#shelf.put(`${knowledge.voter} ${tracker}`, ticket);
  }

  /** The ticket of the ballot that the box has from this voter. */
  find({ knowledge }: State): unknown {
    const tracker = knowledge?.replaces;
    return tracker && (this.#held.get(tracker) ?? this.#shelf.get(`${knowledge.voter} ${tracker}`));
  }

  /** Erases the tickets that the step from `before` has shown to be spent. */
  sweep(before: State, { overview, knowledge, failure }: State): void {
    if (!overview || !traitsOf(overview.manifest).hasReturnCodes) return;
    const isSpent = knowledge ? knowledge.lastAnswer?.last?.counted : failure?.problem === "voided";
    const prefix = overview.isOver ? "" : isSpent && (knowledge ?? before.knowledge)?.voter;
    if (typeof prefix !== "string") return;
    this.#shelf.clear(prefix);
    this.#held.clear();
  }
}
