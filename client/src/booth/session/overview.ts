import type { Manifest, Status } from "@ostrakon/protocol";
import type { Overview } from "./api.js";

/** A ballot that came just before the closing time is stored a moment after it, once its proofs are checked. */
export const LAST_BALLOTS_MS = 10_000;

/** By the box's clock. The device's own may be wrong, and is never asked. */
function votingAt({ phase, now, closes }: Status, { opens }: Manifest): Overview["voting"] {
  if (phase === "closed" || phase === "counted" || now >= closes) return "closed";
  return phase === "open" && now >= opens ? "open" : "not-open";
}

export const overviewOf = (status: Status, manifest: Manifest): Overview => ({
  manifest,
  closes: status.closes,
  voting: votingAt(status, manifest),
  opensInMs: Date.parse(manifest.opens) - Date.parse(status.now),
  isFinal: status.closedBoard !== undefined || Date.parse(status.now) - Date.parse(status.closes) >= LAST_BALLOTS_MS,
});
