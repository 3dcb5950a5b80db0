/** All that the booth needs of the world. */
import type { Choices, Receipt } from "@ostrakon/protocol";
import type { Finalised, ReturnCodes } from "@ostrakon/transport";
import type { KeystoreFile } from "./certificate/api.js";
import type { Bookmark } from "./knowledge.js";
import type { Attempt, Listener, Overview, Question, Report, Sealed, SignedIn, Switches } from "./session/api.js";
import type { Place } from "./state.js";

export interface SignInRequest {
  readonly typed: string | KeystoreFile;
  /** About the voter who was at this tab before. */
  readonly question?: Question;
  readonly switches: Switches;
  readonly listener: Listener;
}

/** Holds the secrets, and talks to the servers. A call may take any time, and never rejects. */
export interface SessionPort {
  look(): Promise<Attempt<Overview>>;
  lookUp(question: Question): Promise<Attempt<Report>>;
  signIn(request: SignInRequest): Promise<Attempt<SignedIn>>;
  choose(choices: Choices): void;
  seal(choices: Choices): Promise<Attempt<Sealed>>;
  challenge(tracker: string): Promise<Attempt<{ readonly link: string }>>;
  cast(tracker: string, replaces: string | null): Promise<Attempt<Receipt>>;
  codes(): Promise<Attempt<ReturnCodes>>;
  confirm(code: string): Promise<Attempt<Finalised>>;
  end(): void;
}

/** The tab's history, and what it keeps through a reload. */
export interface HistoryPort {
  /** From the link, or else empty. */
  readonly code: string;
  /** From before a reload. */
  readonly bookmark?: Bookmark;
  push(place: Place): void;
  /** `isDone` says that the voter has seen the last screen. */
  keep(bookmark: Bookmark | undefined, isDone: boolean): void;
}

/** It measures pauses only. What time it is, the booth hears from the box. */
export interface Clock {
  after(ms: number, ring: () => void): void;
}
