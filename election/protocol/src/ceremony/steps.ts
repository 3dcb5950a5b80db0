/** Guardians take steps together: each sends one message of a kind before any sends the next kind. */
import { demand } from "../refusal.js";

/** The guardians who have sent one kind of message. */
interface Senders {
  has(guardian: number): boolean;
}

/** Those of `guardians` who have yet to take the first step that is not finished. */
export const awaitedIn = (guardians: readonly number[], steps: readonly Senders[]): number[] =>
  steps.map((sent) => guardians.filter((guardian) => !sent.has(guardian))).find(({ length }) => length > 0) ?? [];

export function demandFirstMessage(guardian: number, sent: Senders): void {
  demand(!sent.has(guardian), "duplicate", `Guardian ${guardian} has sent this kind of message already.`);
}
