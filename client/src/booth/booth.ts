import { signal } from "@preact/signals";
import { savedPartOf } from "./knowledge.js";
import type { Clock, HistoryPort, SessionPort, ShelfPort } from "./ports.js";
import type { PreparationListener, Switches } from "./session/api.js";
import { initialState, isLastScreen, type Action, type BoothEvent, type Effect, type State } from "./state.js";
import { Tickets } from "./tickets.js";
import { transition } from "./transition.js";

/** Holds the booth's state, passes each event to `transition`, and performs the effects that this returns. */
export class Booth {
  /** The codes that the voter types are secrets, so they are kept outside the state. */
  readonly code = signal("");
  readonly confirmationCode = signal("");
  readonly switches = signal<Switches>({ kernel: "auto", when: "auto" });
  readonly progress = signal(0);
  /** Set while the voter is being asked whether exp-servers may help. */
  readonly consent = signal<((allowed: boolean) => void) | undefined>(undefined);
  readonly #state;
  readonly #session: SessionPort;
  readonly #history: HistoryPort;
  readonly #tickets: Tickets;
  readonly #clock: Clock;

  constructor(session: SessionPort, history: HistoryPort, shelf: ShelfPort, clock: Clock) {
    [this.#session, this.#history, this.#clock] = [session, history, clock];
    this.#tickets = new Tickets(shelf);
    this.code.value = history.code;
    this.#state = signal(initialState(history.code !== "", history.saved));
  }

  /** A component that reads this is drawn again when it changes. */
  get state(): State {
    return this.#state.value;
  }

  dispatch(event: BoothEvent): void {
    const before = this.#state.peek();
    const { state, effects } = transition(before, event);
    const { knowledge, screen } = state;
    // Save before anything is sent. Otherwise a reload could forget a ballot that is on its way.
    if (knowledge ?? before.knowledge) {
      this.#history.keep(knowledge && savedPartOf(knowledge), isLastScreen(screen));
    }
    this.#tickets.sweep(before, state);
    this.#state.value = state;
    for (const effect of effects) {
      void this.#perform(effect, state).then((answer) => {
        if (answer) this.dispatch(answer);
      });
    }
  }

  /** A handler for a button or a form. */
  on(action: Action): () => void {
    return () => {
      this.dispatch(action);
    };
  }

  async #perform(effect: Effect, state: State): Promise<BoothEvent | undefined> {
    const session = this.#session;
    switch (effect.do) {
      case "fetch-overview":
        return { ...effect, type: "overview-fetched", answer: await session.fetchOverview() };
      case "fetch-news":
        return { ...effect, type: "news-fetched", answer: await session.fetchOverview() };
      case "look-up":
        return { ...effect, type: "looked-up", answer: await session.lookUp(effect.query) };
      case "sign-in": {
        const { requestId, query, keystore: typed = this.code.value } = effect;
        const request = { typed, query, switches: this.switches.value, listener: this.#startListening() };
        return { requestId, type: "signed-in", answer: await session.signIn(request) };
      }
      case "seal":
        return { ...effect, type: "sealed", answer: this.#tickets.hold(await session.seal(effect.choices)) };
      case "challenge":
        return { ...effect, type: "challenged", answer: await session.challenge(effect.tracker) };
      case "cast":
        this.#tickets.store(state, effect.tracker);
        return {
          ...effect,
          type: "cast-answered",
          answer: await session.cast(effect.tracker, effect.replaces ?? null),
        };
      case "fetch-codes":
        return { ...effect, type: "codes-fetched", answer: await session.fetchCodes(this.#tickets.find(state)) };
      case "confirm":
        return { ...effect, type: "confirm-answered", answer: await session.confirm(this.confirmationCode.value) };
      case "wait":
        await new Promise<void>((callback) => {
          this.#clock.after(effect.ms, callback);
        });
        return effect.event;
      case "choose":
        session.choose(effect.choices);
        break;
      case "push":
        this.#history.push(effect.place);
        break;
      case "end":
        this.code.value = this.confirmationCode.value = "";
        session.end();
    }
    return undefined;
  }

  #startListening(): PreparationListener {
    this.consent.value = undefined;
    return {
      progress: (share) => (this.progress.value = share),
      mayOutsource: () =>
        new Promise((resolve) => {
          this.consent.value = (allowed) => {
            this.consent.value = undefined;
            resolve(allowed);
          };
        }),
    };
  }
}
