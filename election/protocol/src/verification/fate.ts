/** What became of a ballot. */
import type { Messages } from "@ostrakon/locales/fates";
import type { BallotTrace } from "../board/traces.js";
import { traitsOf } from "../schemes/traits.js";
import type { Ledger } from "./ledger.js";

export interface Fate {
  /** The catalogue `fates` explains each. */
  readonly standing: keyof Messages;
  readonly tracker: string;
  /** The ballot's position on the board. For a ballot that is not there, the position that its receipt promised. */
  readonly position?: number;
  readonly time?: string;
  readonly replacedAt?: number;
  readonly annulledAt?: number;
}

export function fateOf(
  { manifest, isCancelled }: Pick<Ledger, "manifest" | "isCancelled">,
  tracker: string,
  trace: BallotTrace | undefined,
): Fate {
  if (!trace) return { standing: "unknown", tracker };
  const { ballot, time, confirmation, successor, annulment } = trace;
  const places = { position: ballot.position, time, replacedAt: successor?.position, annulledAt: annulment?.position };
  const isUnconfirmed = traitsOf(manifest).hasReturnCodes && !confirmation;
  const standing = successor
    ? "replaced"
    : annulment
      ? "annulled"
      : isUnconfirmed
        ? "unconfirmed"
        : isCancelled
          ? "cancelled"
          : "counts";
  return { standing, tracker, ...places };
}

/** Whether the board has the ballot, just as the box promised. */
export const isKept = ({ standing }: Fate): boolean =>
  ["counts", "replaced", "unconfirmed", "annulled", "cancelled"].includes(standing);

export const provesCheating = ({ standing }: Fate): boolean => standing === "missing" || standing === "rewritten";
