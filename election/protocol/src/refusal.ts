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
  | "wrong-credential-kind"
  | "untrusted-certificate"
  | "expired-certificate"
  | "early-certificate"
  | "revoked-certificate"
  | "unfit-certificate"
  | "unfit-key"
  | "unclear-identity"
  | "wrong-identity"
  | "superseded"
  | "duplicate"
  | "too-many-votes"
  | "already-sent"
  | "no-codes"
  | "foreign-element"
  | "invalid-proof"
  | "outside-limits"
  | "revealing-weights"
  | "bad-share"
  | "wrong-result"
  | "incomplete";

const HTTP_STATUS: Partial<Record<Reason, number>> = {
  malformed: 400,
  "bad-signature": 403,
  "unknown-credential": 403,
  "wrong-credential-kind": 403,
  "untrusted-certificate": 403,
  "expired-certificate": 403,
  "early-certificate": 403,
  "revoked-certificate": 403,
  "unfit-certificate": 403,
  "unfit-key": 403,
  "unclear-identity": 403,
  "wrong-identity": 403,
  "out-of-turn": 409,
  "not-open": 409,
  closed: 409,
  superseded: 409,
  duplicate: 409,
  "too-many-votes": 409,
  "already-sent": 409,
};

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

  /** How a server answers. 422 says that the message is understood, and wrong. */
  get httpStatus(): number {
    return HTTP_STATUS[this.reason] ?? 422;
  }
}

export const UNSIGNED = "The message does not have its author's signature.";

export function demand(condition: unknown, reason: Reason, message: string): asserts condition {
  if (!condition) throw new Refusal(reason, message);
}
