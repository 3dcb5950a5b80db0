import { KeystoreError } from "./errors.js";

/** What one input may ask for (docs/keystores.md, "Limits"). */
export const LIMITS = {
  fileBytes: 1 << 20,
  certificateBytes: 1 << 16,
  keyBytes: 1 << 14,
  nesting: 32,
  /** Keys and certificates in one file. */
  items: 1000,
  iterations: 3_000_000,
  saltBytes: 1024,
  passwordLength: 1024,
  rsaBits: 8192,
  intermediates: 32,
  chainLength: 8,
  /** Issuers tried in the search for a chain. */
  searchSteps: 100,
  /** Names in a certificate, or subtrees in a constraint. */
  names: 256,
  /** A serial number in a revocation list, or the list's own number. RFC 5280 allows 20. */
  numberBytes: 64,
} as const;

export function checkLimit(count: number, limit: number, what: string): void {
  if (count > limit) throw new KeystoreError("limit-exceeded", `There are more than ${limit} ${what}.`);
}
