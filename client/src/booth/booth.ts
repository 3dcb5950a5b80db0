import { batch, signal } from "@preact/signals";
import type { Choices, Contest, Receipt, ReturnCodes } from "@ostrakon/protocol";
import { Connection } from "./connection.js";
import type { Attempt, Overview, Problem, Sealed, SignedIn, Switches } from "./session/api.js";

/** A number is the contest at that position on the voter's ballot. */
export type Screen = "sign-in" | number | "review";

/** What the booth shows, and what the voter can do. It holds no key and no nonce. */
export class Booth {
  readonly overview = signal<Overview | undefined>(undefined);
  readonly voter = signal<SignedIn | undefined>(undefined);
  readonly screen = signal<Screen>("sign-in");
  /** A new object for each occurrence, so that a repeated problem takes the focus again. */
  readonly problem = signal<{ readonly problem: Problem } | undefined>(undefined);
  readonly busy = signal(false);
  readonly code = signal("");
  readonly switches = signal<Switches>({ kernel: "auto", when: "auto" });
  readonly choices = signal<Choices>({});
  readonly progress = signal(0);
  /** Set while the voter is being asked whether exp-servers may help. */
  readonly consent = signal<((allowed: boolean) => void) | undefined>(undefined);
  readonly sealed = signal<Sealed | undefined>(undefined);
  /** With return codes: the box has the voter's one ballot, so there is no way back to the choices. */
  readonly sent = signal<"unconfirmed" | "confirmed" | undefined>(undefined);
  readonly returnCodes = signal<ReturnCodes["codes"]>(undefined);
  readonly confirmationCode = signal("");
  readonly finalisationCode = signal<string | undefined>(undefined);
  readonly receipt = signal<Receipt | undefined>(undefined);
  readonly #connection: Connection;
  #sealing: Promise<Sealed | undefined> | undefined;
  #reviewed = false;

  /** `link` has no code in it. */
  constructor(link: string, code: string) {
    this.#connection = new Connection(link);
    this.code.value = code;
    addEventListener("popstate", ({ state }) => {
      if (this.receipt.value || this.sent.value || this.busy.value || !this.voter.value) return;
      this.#show((state as { screen: Screen } | null)?.screen ?? "sign-in");
    });
  }

  async load(): Promise<void> {
    this.overview.value = await this.#attempt(() => this.#connection.call((session) => session.overview()));
  }

  async signIn(): Promise<void> {
    const voter = await this.#attempt(async () => {
      const found = await this.#connection.call((session) => session.identify(this.code.value));
      if ("problem" in found) return found;
      const listener = { progress: (share: number) => (this.progress.value = share), mayOutsource: () => this.#ask() };
      return { ...found, ...(await this.#connection.begin(this.switches.value, listener)) };
    });
    if (!voter) return;
    batch(() => {
      this.choices.value = {};
      this.#reviewed = false;
      this.overview.value = voter.overview;
      this.voter.value = voter;
      if (voter.resumes) this.sent.value = "unconfirmed";
      else this.go(0);
    });
    if (voter.resumes) await this.fetchCodes();
  }

  chosenIn({ id }: Contest): readonly string[] {
    return Object.hasOwn(this.choices.value, id) ? this.choices.value[id] : [];
  }

  choose(contest: Contest, options: readonly string[]): void {
    const choices = { ...this.choices.value, [contest.id]: options };
    this.choices.value = choices;
    // Only a head start: whatever fails here fails again in `seal`, and is reported there.
    this.#connection.call((session) => session.choose(choices)).catch(() => undefined);
  }

  /** On from a contest: to the next, or straight back to the review if the voter came from there. */
  proceed(from: number): void {
    this.go(this.#reviewed || from + 1 === this.voter.value?.contests.length ? "review" : from + 1);
  }

  go(screen: Screen): void {
    history.pushState({ screen }, "");
    this.#show(screen);
  }

  /** Waits for the ballot if it is still being sealed. */
  async cast(): Promise<void> {
    const receipt = await this.#attempt(async () => {
      const sealed = (await this.#sealing) ?? (await this.#seal());
      if (!sealed) return { problem: "device-failed" };
      return this.#connection.call((session) => session.cast(sealed.tracker));
    });
    if (this.problem.value?.problem === "superseded") void this.#seal();
    if (!receipt) return;
    if (!this.overview.value?.manifest.codeService) return this.#finish(receipt);
    this.sent.value = "unconfirmed";
    await this.fetchCodes();
  }

  async fetchCodes(): Promise<void> {
    const answer = await this.#attempt(() => this.#connection.call((session) => session.codes()));
    this.returnCodes.value = answer?.codes;
    if (answer && !answer.codes) this.sent.value = "confirmed";
  }

  async confirm(): Promise<void> {
    const typed = this.confirmationCode.value;
    const finalised = await this.#attempt(() => this.#connection.call((session) => session.confirm(typed)));
    if (finalised) await this.#finish(finalised.receipt, finalised.finalisationCode);
  }

  async #finish(receipt: Receipt, finalisationCode?: string): Promise<void> {
    batch(() => {
      this.choices.value = {};
      this.code.value = this.confirmationCode.value = "";
      this.returnCodes.value = undefined;
      this.finalisationCode.value = finalisationCode;
      this.receipt.value = receipt;
    });
    await this.#connection.close();
  }

  #show(wanted: Screen): void {
    // The browser's Forward button can skip a contest that still lacks a choice.
    const short =
      this.voter.value?.contests.findIndex((contest) => this.chosenIn(contest).length < contest.choose.min) ?? -1;
    const screen = wanted === "review" && short >= 0 ? short : wanted;
    batch(() => {
      this.problem.value = undefined;
      this.screen.value = screen;
    });
    if (screen !== "review") return;
    this.#reviewed = true;
    void this.#seal();
  }

  #seal(): Promise<Sealed | undefined> {
    this.sealed.value = undefined;
    const choices = this.choices.value;
    const sealing = this.#connection
      .call((session) => session.seal(choices))
      .catch(() => undefined)
      .then((sealed) => {
        if (this.#sealing !== sealing) return undefined;
        if (!sealed) this.problem.value = { problem: "device-failed" };
        return (this.sealed.value = sealed);
      });
    this.#sealing = sealing;
    return sealing;
  }

  #ask(): Promise<boolean> {
    return new Promise((resolve) => {
      this.consent.value = (allowed) => {
        this.consent.value = undefined;
        resolve(allowed);
      };
    });
  }

  /** Does one thing at a time, and shows its problem if it has one. */
  async #attempt<T extends object>(work: () => Promise<Attempt<T>>): Promise<T | undefined> {
    if (this.busy.value) return undefined;
    this.busy.value = true;
    this.problem.value = undefined;
    const result = await work().catch(() => ({ problem: "device-failed" as const }));
    this.busy.value = false;
    if (!("problem" in result)) return result;
    this.problem.value = { problem: result.problem };
    return undefined;
  }
}
