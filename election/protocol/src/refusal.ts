/** Why a message or a record was refused. Programs and translations go by these codes. */
export type Reason =
  | "malformed"
  | "unknown-format"
  | "broken-chain"
  | "bad-signature"
  | "out-of-turn"
  | "mismatch"
  | "not-open"
  | "closed"
  | "unknown-credential"
  | "superseded"
  | "duplicate"
  | "too-many-votes"
  | "foreign-element"
  | "invalid-proof"
  | "outside-limits"
  | "bad-share"
  | "wrong-result"
  | "incomplete";

/**
 * Raised inside the protocol for input that breaks its rules, and turned into a value where a caller is answered.
 * Its message holds no secret.
 */
export class Refusal extends Error {
  override readonly name = "Refusal";
  readonly reason: Reason;

  constructor(reason: Reason, message: string) {
    super(message);
    this.reason = reason;
  }
}

export function demand(condition: unknown, reason: Reason, message: string): asserts condition {
  if (!condition) throw new Refusal(reason, message);
}
