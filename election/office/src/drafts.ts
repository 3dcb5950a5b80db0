/** What the office's own messages have made of its first manifest. The box has no say in it. */
import { setUp, teamHashOf, type Manifest, type OfficeBody } from "@ostrakon/protocol";
import { acceptedIn, type Accepted, type Published } from "./outbox.js";

/** The manifest of the latest draft that is on the board. */
export function manifestInForce(first: Manifest, messages: readonly Published[]): Manifest {
  let manifest = first;
  for (const { message, receipt } of messages) {
    // No draft follows the roll. This is asked for each voter, so it must not pass over a long log.
    if (message.kind === "roll") break;
    if (receipt && message.kind === "draft") manifest = (message.body as { manifest: Manifest }).manifest;
  }
  return manifest;
}

export const isSameTeam = (a: Manifest, b: Manifest): boolean => teamHashOf(setUp(a)) === teamHashOf(setUp(b));

/** The latest appointment, unless a draft has named another team since. */
export function appointmentInForce(first: Manifest, messages: readonly Published[]): Accepted<"guardians"> | undefined {
  const appointment = acceptedIn(messages, "guardians").at(-1);
  if (!appointment) return undefined;
  const before = messages.slice(0, appointment.body.sequence);
  return isSameTeam(manifestInForce(first, before), manifestInForce(first, messages)) ? appointment : undefined;
}

/** A draft brings its own closing time, and so undoes the extensions before it. */
export function closingTimeInForce(first: Manifest, messages: readonly Published[]): string {
  const drafted = acceptedIn(messages, "draft").at(-1)?.body.sequence ?? 0;
  const extension = acceptedIn(messages.slice(drafted), "extension").at(-1);
  return extension?.body.closes ?? manifestInForce(first, messages).closes;
}

export const isSameRoster = (a: Omit<OfficeBody<"guardians">, "sequence">, b: typeof a): boolean =>
  JSON.stringify([a.keys, a.names]) === JSON.stringify([b.keys, b.names]);
