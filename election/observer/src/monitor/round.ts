import { pagesDigest, Refusal, type PageLink, type Setup } from "@ostrakon/protocol";
import { UnavailableError } from "@ostrakon/transport";
import { BoxClient } from "@ostrakon/transport/http";
import type { Build } from "./build.js";
import type { Difference } from "./difference.js";
import { listDifference, recordedList, setupIn } from "./recorded-list.js";
import { findDifferences, visitPages } from "./served-pages.js";
import { Visitor } from "./visitor.js";

/** What one look at a box found. */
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

interface BoardFindings {
  setup?: Setup;
  digest?: string;
  difference?: Difference;
  outage?: UnavailableError;
}

async function askBoard(box: BoxClient, link: PageLink, build: Build): Promise<BoardFindings> {
  let setup: Setup | undefined;
  try {
    const status = await box.status(link.electionId);
    if (!status) throw new UnavailableError(`The ballot box at ${link.boxUrl} has no election ${link.electionId}.`);
    setup = setupIn(status, link);
    const list = await recordedList(box, setup);
    // Links with a fingerprint are made at the opening, so with one the box cannot plead that it is too early.
    if (!list && status.phase === "setup" && link.fingerprint === undefined) return { setup };
    return { setup, digest: list && pagesDigest(list), difference: listDifference(build, list) };
  } catch (error) {
    if (error instanceof UnavailableError) return { setup, outage: error };
    if (!(error instanceof Refusal)) throw error;
    return { setup, difference: { kind: setup ? "board" : "election", message: error.message } };
  }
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
    const board = isWorthAsking ? await askBoard(new BoxClient(link.boxUrl, visitor.fetch), link, build) : {};
    const differences = [board.difference ?? [], findDifferences(visit, board.setup?.manifest)].flat();
    const outage = (visit.outage ?? board.outage)?.message;
    const verdict = differences.length > 0 ? "differs" : outage || !isWorthAsking ? "unusable" : "same";
    return { time, verdict, build: build.digest, board: board.digest, files: visit.served.length, differences, outage };
  } finally {
    stop?.removeEventListener("abort", leave);
    leave();
  }
}
