import type { Manifest, Status } from "@ostrakon/protocol";
import type { Overview } from "./api.js";

/** Boxes that share a database each go by their own clock, so another may still be taking ballots. */
const CLOCK_MARGIN_MS = 10_000;

const isOver = ({ phase }: Status): boolean => phase !== "setup" && phase !== "open";

/** By the box's clock. The device's own may be wrong, and is never asked. */
function votingAt(status: Status, { opens }: Manifest): Overview["voting"] {
  const { phase, now, closes, awaitsStart } = status;
  if (isOver(status) || now >= closes) return "closed";
  return phase === "open" && now >= opens && !awaitsStart ? "open" : "not-open";
}

/** No ballot will be stored any more. */
const isFinal = ({ ballotsPending, now, closes }: Status): boolean =>
  !ballotsPending && Date.parse(now) - Date.parse(closes) >= CLOCK_MARGIN_MS;

export const overviewOf = (status: Status, manifest: Manifest): Overview => ({
  manifest,
  closes: status.closes,
  voting: votingAt(status, manifest),
  opensInMs: Date.parse(manifest.opens) - Date.parse(status.now),
  isFinal: isOver(status) || isFinal(status),
  isOver: isOver(status),
  cancellation: status.cancellation,
  news: { withdrawn: status.withdrawn ?? [], notices: status.notices ?? [] },
});
