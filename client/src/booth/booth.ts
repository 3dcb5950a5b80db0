import { signal } from "@preact/signals";
import { bookmarkOf } from "./knowledge.js";
import type { Clock, HistoryPort, SessionPort } from "./ports.js";
import type { Listener, Switches } from "./session/api.js";
import { initialState, type Action, type BoothEvent, type Effect, type State } from "./state.js";
import { transition } from "./transition.js";

/** Runs `transition`: it holds the state, and does what each step asks for. */
export class Booth {
  /** What is typed into the fields stays out of the state. */
  readonly code = signal("");
  readonly confirmationCode = signal("");
  readonly switches = signal<Switches>({ kernel: "auto", when: "auto" });
  readonly progress = signal(0);
  /** Set while the voter is being asked whether exp-servers may help. */
  readonly consent = signal<((allowed: boolean) => void) | undefined>(undefined);
  readonly #state;
  readonly #session: SessionPort;
  readonly #history: HistoryPort;
  readonly #clock: Clock;

  constructor(session: SessionPort, history: HistoryPort, clock: Clock) {
    [this.#session, this.#history, this.#clock] = [session, history, clock];
    this.code.value = history.code;
    this.#state = signal(initialState(history.code !== "", history.bookmark));
  }

  /** A component that reads this is drawn again when it changes. */
  get state(): State {
    return this.#state.value;
  }

  dispatch(event: BoothEvent): void {
    const before = this.#state.peek();
    const { state, effects } = transition(before, event);
    const { knowledge, screen } = state;
    // Before anything is sent, or a reload could lose a ballot from sight.
    if (knowledge ?? before.knowledge) {
      this.#history.keep(knowledge && bookmarkOf(knowledge), screen.name === "receipt" || screen.name === "closed");
    }
    this.#state.value = state;
    for (const effect of effects) {
      void this.#perform(effect).then((answer) => {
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

  async #perform(effect: Effect): Promise<BoothEvent | undefined> {
    const session = this.#session;
    switch (effect.do) {
      case "look":
        return { ...effect, type: "looked", answer: await session.look() };
      case "look-up":
        return { ...effect, type: "reported", answer: await session.lookUp(effect.question) };
      case "sign-in": {
        const { asked, question, keystore: typed = this.code.value } = effect;
        const request = { typed, question, switches: this.switches.value, listener: this.#listen() };
        return { asked, type: "signed-in", answer: await session.signIn(request) };
      }
      case "seal":
        return { ...effect, type: "sealed", answer: await session.seal(effect.choices) };
      case "challenge":
        return { ...effect, type: "challenged", answer: await session.challenge(effect.tracker) };
      case "cast":
        return {
          ...effect,
          type: "cast-answered",
          answer: await session.cast(effect.tracker, effect.replaces ?? null),
        };
      case "fetch-codes":
        return { ...effect, type: "codes-fetched", answer: await session.codes() };
      case "confirm":
        return { ...effect, type: "confirm-answered", answer: await session.confirm(this.confirmationCode.value) };
      case "wait":
        await new Promise<void>((ring) => {
          this.#clock.after(effect.ms, ring);
        });
        return effect.alarm;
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

  #listen(): Listener {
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
