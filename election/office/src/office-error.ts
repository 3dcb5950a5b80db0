import type { Receipt } from "@ostrakon/protocol";
import type { Outcome } from "@ostrakon/transport";

/** The officer's step cannot be taken. The message says why, and what to do. */
export class OfficeError extends Error {
  override readonly name = "OfficeError";
}

/** The ballot box said no, so the step has surely not been taken. */
export class BoxRefusal extends OfficeError {}

/** The ballot box has lost something, and the officer may close the board without it. */
export class Loss extends OfficeError {}

/** The office's copy of the board has them. */
export class LostBallots extends Loss {}

/** The office has no copy of the closed board, and has not had it counted. */
export class LostClose extends Loss {}

/** The box has the board of a close that the office had given up, and the office has had no other counted. */
export class FirstCloseBack extends Loss {}

/** The ballot box has lost one of the office's messages, and refuses it now. */
export class LostForGood extends Loss {
  constructor(kind: string, detail: string) {
    super(
      `The ballot box has lost the office's ${kind} message, and no longer takes it. ${detail} Its operator should restore a later backup, or a copy of the board. If there is none, the board can be closed as it is: ostrakon election close --accept-loss`,
    );
  }
}

/** The receipt, for a sender who has no use for a refusal. */
export function demandAccepted(outcome: Outcome): Receipt {
  if (!outcome.accepted) throw new BoxRefusal(`The ballot box refused (${outcome.reason}): ${outcome.detail}`);
  return outcome.receipt;
}
