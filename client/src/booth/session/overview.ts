import type { Manifest, Status } from "@ostrakon/protocol";
import type { Overview } from "./api.js";

/** Boxes that share a database each go by their own clock, so another may still be taking ballots. */
const CLOCK_MARGIN_MS = 10_000;

/** By the box's clock. The device's own may be wrong, and is never asked. */
function votingAt({ phase, now, closes }: Status, { opens }: Manifest): Overview["voting"] {
  if (phase === "closed" || phase === "counted" || now >= closes) return "closed";
  return phase === "open" && now >= opens ? "open" : "not-open";
}

/** No ballot will be stored any more. */
const isFinal = ({ closedBoard, ballotsPending, now, closes }: Status): boolean =>
  closedBoard !== undefined || (!ballotsPending && Date.parse(now) - Date.parse(closes) >= CLOCK_MARGIN_MS);

export const overviewOf = (status: Status, manifest: Manifest): Overview => ({
  manifest,
  closes: status.closes,
  voting: votingAt(status, manifest),
  opensInMs: Date.parse(manifest.opens) - Date.parse(status.now),
  isFinal: isFinal(status),
});
