/** The interfaces through which the booth reaches its session, what the browser keeps, and a timer. Tests replace them. */
import type { Choices, Receipt } from "@ostrakon/protocol";
import type { Finalised, ReturnCodes } from "@ostrakon/transport";
import type { KeystoreFile } from "./certificate/api.js";
import type { SavedKnowledge } from "./knowledge.js";
import type { Attempt, Overview, PreparationListener, SignedIn, Switches, VoteQuery } from "./session/api.js";
import type { SealedWithTicket, VoteReport } from "./session/api.js";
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
  seal(choices: Choices): Promise<Attempt<SealedWithTicket>>;
  challenge(tracker: string): Promise<Attempt<{ readonly link: string }>>;
  cast(tracker: string, replaces: string | null): Promise<Attempt<Receipt>>;
  fetchCodes(ticket: unknown): Promise<Attempt<ReturnCodes>>;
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

/** What the browser keeps for one election even when its tabs are closed, by key. */
export interface ShelfPort {
  put(key: string, value: object): void;
  get(key: string): unknown;
  /** Removes everything whose key begins with `prefix`. */
  clear(prefix: string): void;
}

/** A timer. The booth never reads the device's time, and goes by the box's. */
export interface Clock {
  after(ms: number, callback: () => void): void;
}
