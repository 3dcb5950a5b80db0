/** The interfaces through which the booth reaches its session, the tab's history and a timer. Tests replace them. */
import type { Choices, Receipt } from "@ostrakon/protocol";
import type { Finalised, ReturnCodes } from "@ostrakon/transport";
import type { KeystoreFile } from "./certificate/api.js";
import type { SavedKnowledge } from "./knowledge.js";
import type { Attempt, Overview, PreparationListener, Sealed, SignedIn, Switches, VoteQuery } from "./session/api.js";
import type { VoteReport } from "./session/api.js";
import type { Place } from "./state.js";

export interface SignInRequest {
  readonly typed: string | KeystoreFile;
  /** The query for the voter who last signed in at this tab. It is used if the same voter signs in again. */
  readonly query?: VoteQuery;
  readonly switches: Switches;
  readonly listener: PreparationListener;
}

/** Holds the secrets, and talks to the servers. A call may take any time, and never rejects. */
export interface SessionPort {
  fetchOverview(): Promise<Attempt<Overview>>;
  lookUp(query: VoteQuery): Promise<Attempt<VoteReport>>;
  signIn(request: SignInRequest): Promise<Attempt<SignedIn>>;
  choose(choices: Choices): void;
  seal(choices: Choices): Promise<Attempt<Sealed>>;
  challenge(tracker: string): Promise<Attempt<{ readonly link: string }>>;
  cast(tracker: string, replaces: string | null): Promise<Attempt<Receipt>>;
  fetchCodes(): Promise<Attempt<ReturnCodes>>;
  confirm(code: string): Promise<Attempt<Finalised>>;
  end(): void;
}

/** The tab's history, and what it keeps through a reload. */
export interface HistoryPort {
  /** The voting code that the link brought, or else the empty string. */
  readonly code: string;
  /** What was saved before a reload. */
  readonly saved?: SavedKnowledge;
  push(place: Place): void;
  /** `isDone` says that the voter has seen the last screen. */
  keep(saved: SavedKnowledge | undefined, isDone: boolean): void;
}

/** A timer. The booth never reads the device's time, and goes by the box's. */
export interface Clock {
  after(ms: number, callback: () => void): void;
}
