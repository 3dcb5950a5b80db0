import { SourceError } from "@ostrakon/protocol";

/** A server's refusal. Its reason is a `Reason` of the protocol, or a code of the server's own. */
export interface Refused {
  readonly accepted: false;
  readonly reason: string;
  readonly detail: string;
}

/** No answer came that could be believed. A message that was sent may or may not have been taken. */
export class UnavailableError extends SourceError {
  override readonly name = "UnavailableError";
}

/** No answer came at all, or the server was busy, so asking again may help. */
export class SilenceError extends UnavailableError {}

/** Gives the answer, and throws an `UnavailableError` if it is a refusal. */
export function demandAnswer<T extends object>(answer: T | Refused): T {
  if ("reason" in answer) throw new UnavailableError(`The server refused (${answer.reason}): ${answer.detail}`);
  return answer;
}
