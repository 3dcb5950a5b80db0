import type { Ciphertext, Engine } from "@ostrakon/crypto-lib";
import type { Ballot, Election } from "@ostrakon/protocol";
import type { CodeRequest, TableEntry } from "@ostrakon/protocol/return-codes";
import type { ServiceOptions } from "@ostrakon/server-kit";
import type { CodeStore } from "./store.js";

export interface ServiceContext {
  readonly engine: Engine;
  readonly store: CodeStore;
  /** The database's seed. */
  readonly seed: string;
  /** The operator's log. A service that is only in memory needs none. */
  readonly log?: Pick<ServiceOptions["log"], "error">;
}

/** A request for codes, with the ballot from its entry. */
export type BallotRequest = CodeRequest & { readonly ballot: Ballot };

/** What differs between record formats at the code service. */
export interface ServedFormat {
  /** Undefined if it is lost or destroyed. */
  slotSeedOf(context: ServiceContext, election: string): string | undefined;
  /** Refuses a request that lacks what the format asks for beside the voter's signature. It costs no exponentiation. */
  demandEntitled(election: Election, request: BallotRequest): void;
  /** Checks the ballot's proofs, and gives its partial return codes under the slot keys. */
  verifyCodes(
    engine: Engine,
    election: Election,
    voter: TableEntry,
    request: BallotRequest,
  ): Promise<Ciphertext<bigint>>;
  /** Takes a valid confirmation, and gives the service's half of the finalisation code, if the format has one. */
  confirm(store: CodeStore, election: string, credential: string, tracker: string): Promise<string | undefined>;
  /** Refuses a request for codes whose table is erased. */
  refuseErased(store: CodeStore, election: string, credential: string): Promise<never>;
}
