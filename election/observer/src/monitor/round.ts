import type { PageLink } from "@ostrakon/protocol";
import { BoxClient } from "@ostrakon/transport/http";
import type { Build } from "./build.js";
import type { Difference } from "./difference.js";
import { compareBoard } from "./recorded-list.js";
import { findDifferences, visitPages } from "./served-pages.js";
import { Visitor } from "./visitor.js";

/** The result of one comparison of a box with this machine's build. */
export interface MonitorRound {
  readonly time: string;
  /** A difference outweighs an outage, or a box could hide one behind the other. */
  readonly verdict: "same" | "differs" | "unusable";
  /** The digest of this machine's build, and of the board's list. */
  readonly build: string;
  readonly board?: string;
  /** How many answers were compared. A file that two pages load counts twice. */
  readonly files: number;
  readonly differences: readonly Difference[];
  /** Why not everything could be compared. */
  readonly outage?: string;
}

/** Compares what a box serves for an election, and what its board records, with `build`. `stop` cuts that short. */
export async function monitorRound(link: PageLink, build: Build, stop?: AbortSignal): Promise<MonitorRound> {
  const time = new Date().toISOString();
  const visitor = new Visitor(link.boxUrl);
  const leave = visitor.leave.bind(visitor);
  stop?.addEventListener("abort", leave);
  try {
    const visit = await visitPages(visitor, link, build);
    const isWorthAsking = visit.served.length > 0 && !stop?.aborted;
    const board = isWorthAsking ? await compareBoard(new BoxClient(link.boxUrl, visitor.fetch), link, build) : {};
    const differences = [board.difference ?? [], findDifferences(visit, board.setup?.manifest)].flat();
    const outage = (visit.outage ?? board.outage)?.message;
    const verdict = differences.length > 0 ? "differs" : outage || !isWorthAsking ? "unusable" : "same";
    const files = new Set(visit.served.map(({ path }) => path)).size;
    return { time, verdict, build: build.digest, board: board.digest, files, differences, outage };
  } finally {
    stop?.removeEventListener("abort", leave);
    leave();
  }
}
