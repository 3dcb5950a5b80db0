/** What has become of a voter's current code. */
import type { Delivery, DeliveryState, StoredVoter } from "../storage/schema.js";
import { refusalReasonOf } from "./refusal-reason.js";

/** A delivery's `way` is one of these two, or a numbered reminder. */
export const INVITATION = "invitation";
export const PAPER = "paper";

/** Reminders count from 1, and 0 is the invitation. */
export const wayOf = (reminder: number): string => (reminder > 0 ? `reminder ${reminder}` : INVITATION);

/** Only a refusal of the address itself keeps a voter out of later runs. */
export const isAddressRefused = (mail: Delivery | undefined): boolean =>
  mail?.state === "refused" && refusalReasonOf(mail.detail) === "recipient";

/** The server's words decide: a stored refusal that was about a quota or the sender has only put the mail off. */
const stateOf = ({ state, detail }: Delivery): DeliveryState =>
  state === "refused" && !["recipient", "unclear"].includes(refusalReasonOf(detail)) ? "deferred" : state;

/** What of a member decides their code's standing. */
interface Addressee extends Pick<StoredVoter, "listed"> {
  readonly enrolled: boolean;
  readonly withheld: boolean;
  readonly deliveries: ReadonlyMap<string, Delivery>;
}

export type CodeStanding =
  "mailed" | "on-paper" | "unsure" | "refused" | "deferred" | "waiting" | "no-address" | "withheld" | "not-on-roll";

export function standingOf({ enrolled, withheld, deliveries, listed }: Addressee): CodeStanding {
  const invitation = deliveries.get(INVITATION);
  const mail = invitation && stateOf(invitation);
  if (!enrolled) return "not-on-roll";
  if (mail === "sent") return "mailed";
  if (deliveries.has(PAPER)) return "on-paper";
  if (withheld) return "withheld";
  if (mail) return mail === "sending" ? "unsure" : mail;
  return listed.email ? "waiting" : "no-address";
}

export const needsCode = (member: Addressee): boolean =>
  !["mailed", "on-paper", "withheld"].includes(standingOf(member));
