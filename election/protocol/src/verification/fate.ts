/** What became of a ballot. */
import type { Messages } from "@ostrakon/locales/fates";
import type { BallotTrace } from "../board/state.js";
import type { Manifest } from "../manifest/manifest.js";
import { traitsOf } from "../schemes/traits.js";

export interface Fate {
  /** The catalogue `fates` explains each. */
  readonly standing: keyof Messages;
  readonly tracker: string;
  /** The ballot's position on the board. For a ballot that is not there, the position that its receipt promised. */
  readonly position?: number;
  readonly time?: string;
  readonly replacedAt?: number;
}

export function fateOf(manifest: Manifest, tracker: string, trace: BallotTrace | undefined): Fate {
  if (!trace) return { standing: "unknown", tracker };
  const { ballot, time, confirmation, successor } = trace;
  const standing = successor
    ? "replaced"
    : traitsOf(manifest).hasReturnCodes && !confirmation
      ? "unconfirmed"
      : "counts";
  return { standing, tracker, position: ballot.position, time, replacedAt: successor?.position };
}

/** Whether the board has the ballot, just as the box promised. */
export const isKept = ({ standing }: Fate): boolean => ["counts", "replaced", "unconfirmed"].includes(standing);

export const provesCheating = ({ standing }: Fate): boolean => standing === "missing" || standing === "rewritten";
