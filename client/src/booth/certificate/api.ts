/** What passes between the certificate form and the protocol worker. */
import type { Messages } from "@ostrakon/locales/certificate";

export interface KeystoreFile {
  readonly file: Blob;
  readonly password: string;
}

/** Why a file does not sign a voter in. */
export type Fault = keyof Messages["problems"];

/** To the rest of the booth, every fault is a credential that this election does not know. */
export interface Faulty {
  readonly problem: "unknown-credential";
  readonly fault: Fault;
}
