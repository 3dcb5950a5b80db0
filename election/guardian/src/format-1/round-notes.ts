/** The one-time secrets of the latest round that decrypts sums. */
export interface RoundNotes {
  readonly id: string;
  /** One for each sum, in hex. */
  readonly nonces: readonly string[];
  /** The digest of the only set of commitments that these nonces answer. It is set when their powers are revealed. */
  readonly commitments?: string;
}
