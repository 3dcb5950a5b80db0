/** What a key holder is asked, in plain JSON with elements in hex. */

export interface SharesRequest {
  /** The encrypted shares that each guardian sent to this one, with null in this guardian's own place. */
  readonly shares: readonly ({ readonly alpha: string; readonly masked: string } | null)[];
}

/** Asks for one contest's rows to be shuffled, and with `blinding` to be raised to secret powers first. */
export interface ShuffleRequest {
  readonly kind: "shuffle" | "blinding";
  readonly contest: string;
  /** The digest of the message that this one builds on. */
  readonly basis: string;
  readonly rows: readonly (readonly string[])[];
}

/** Asks for the factors of some of the rows, which begin at row `from` of `total`. */
export interface DecryptionRequest extends SharesRequest {
  readonly kind: "decryption";
  readonly basis: string;
  readonly from: number;
  readonly total: number;
  /** `width` is the number of the row's betas. */
  readonly rows: readonly { readonly alpha: string; readonly width: number }[];
}

/** `time` is by the guardian's own clock. */
export type CeremonyRequest =
  | { readonly kind: "guardian-key" }
  | { readonly kind: "guardian-shares" }
  | ({ readonly kind: "guardian-confirmation"; readonly time: string } & SharesRequest)
  | { readonly kind: "presence"; readonly time: string };

export type CountRequest =
  { readonly kind: "attestation"; readonly turnout: number } | ShuffleRequest | DecryptionRequest;
