/** Guardians' messages wait for each other, so one who sends long proofs that fail could hold up the count for ever. */
import type { Message } from "@ostrakon/protocol";
import { HttpError } from "@ostrakon/server-kit";

/** A check that is quicker than this holds nobody up. */
const LONG_CHECK_MS = 1000;
/** So such a guardian gets at most a tenth of the box's time. */
const REST_FACTOR = 10;

const guardianOf = ({ body }: Message): unknown => (body as { guardian?: unknown } | null)?.guardian;

/** Takes messages whose author's signature and shape have been checked. Times are in milliseconds. */
export class FailedProofs {
  readonly #restUntil = new Map<unknown, number>();

  demandRested(message: Message, now: number): void {
    const left = (this.#restUntil.get(guardianOf(message)) ?? 0) - now;
    if (left <= 0) return;
    const detail = "This guardian's last proof failed after a long check. The other guardians go first.";
    throw new HttpError(503, "guardian-must-wait", detail, { retryAfterSeconds: Math.ceil(left / 1000) });
  }

  note(message: Message, begun: number, now: number): void {
    const guardian = guardianOf(message);
    if (guardian !== undefined && now - begun >= LONG_CHECK_MS)
      this.#restUntil.set(guardian, now + REST_FACTOR * (now - begun));
  }
}
