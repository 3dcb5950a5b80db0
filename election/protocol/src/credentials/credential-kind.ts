import type { Manifest } from "../manifest/manifest.js";

export type CredentialKindName = Manifest["credentials"][number]["kind"];

/** An election has one kind. This is apart from the table of kinds, so that a page can ask without loading their cryptography. */
export const credentialKindNameOf = ({ credentials }: Pick<Manifest, "credentials">): CredentialKindName =>
  credentials[0].kind;

/** What a ballot says about who signed it. */
export interface BallotSignature {
  readonly credential: string;
  readonly certificates?: readonly string[];
  /** The hash that `signature` must cover. */
  readonly hash: Uint8Array;
  readonly signature: string;
}

/** Refuses unless the key that signed a ballot is valid at `time`. */
export type ValidityCheck = (time: string) => void;

/** How voters show that they are on the roll. */
export interface CredentialKind {
  /** The checks of the manifest's settings for this kind that are too costly for every reader. The board makes them once. */
  verifySettings?(manifest: Manifest): Promise<void>;
  /** Refuses a ballot that the holder of its credential has not signed. Where keys expire, the returned check must pass too. */
  authenticate(manifest: Manifest, ballot: BallotSignature): Promise<ValidityCheck | undefined>;
  /** That check again, for a ballot that another thread has authenticated, and found valid at `validAt` if at all. */
  resumeValidityCheck?(
    manifest: Manifest,
    certificates: readonly string[],
    validAt: string | undefined,
  ): Promise<ValidityCheck>;
  /** The credential on the roll for what a voter types about themselves, or undefined if that cannot be one. */
  credentialFrom(manifest: Manifest, typed: string): string | undefined;
}
