/** What passes between the certificate form and the protocol worker. */
import type { Messages } from "@ostrakon/locales/certificate";

export interface KeystoreFile {
  readonly file: Blob;
  readonly password: string;
}

/** Why a file does not sign a voter in. */
export type KeystoreProblem = keyof Messages["problems"];

/** The rest of the booth treats every problem with a file as an unknown credential. */
export interface KeystoreFailure {
  readonly problem: "unknown-credential";
  readonly keystoreProblem: KeystoreProblem;
}
