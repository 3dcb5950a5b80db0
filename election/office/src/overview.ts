import { ceremonyFingerprint, summarise, type Decided, type Status } from "@ostrakon/protocol";
import { findRevocationProblems } from "./certificates/revocation-lists.js";
import { compareClocks } from "./clocks.js";
import { fetchStatus, type OfficeContext } from "./context.js";
import { linksOf, type Links } from "./links.js";
import { findNextSteps, isAttested, type NextStep } from "./next-steps.js";
import { problemOf } from "./office-error.js";
import { auditCeremony } from "./opening.js";
import { reconcileIfNeeded } from "./reconcile.js";
import { fetchWithholdings, type Withholding } from "./secrecy.js";

type FromBox =
  | "phase"
  | "now"
  | "closes"
  | "voters"
  | "turnout"
  | "groups"
  | "guardians"
  | "counts"
  | "withheld"
  | "accepted"
  | "details"
  | "lot"
  | "withdrawn"
  | "notices"
  | "cancellation"
  | "awaitsStart";

/** Where an election stands. */
export interface Overview extends Readonly<Pick<Status, FromBox>> {
  readonly id: string;
  /** The phase in more detail. `stopped`: the office has ended the voting, and the board is not closed yet. */
  readonly state:
    | "setup"
    | "clock-wrong"
    | "not-begun"
    | "voting"
    | "ended"
    | "stopped"
    | "closed"
    | "decrypting"
    | "awaiting-merge"
    | "counted"
    | "cancelled";
  readonly opens: string;
  readonly boxUrl: string;
  readonly links: Links;
  /** The key ceremony's fingerprint, from when the key is made until the opening, to compare with each guardian's. */
  readonly ceremony?: string;
  /** The election's fingerprint, from the opening on. */
  readonly fingerprint?: string;
  /** The hash of the board at the close. */
  readonly closedBoard?: string;
  /** Until the close: the contests that would have no counts with the ballots so far. */
  readonly withheldIfClosed?: Withholding[];
  /** With the counts: what each contest has decided. */
  readonly outcomes?: Record<string, Decided>;
  /** When the office's folder was finished. It then has no next step. */
  readonly finished?: string;
  readonly next: NextStep[];
}

function stateOf(context: OfficeContext, status: Status): Overview["state"] {
  const { manifest, signer } = context;
  const { phase, now, closes, quorum, clockInDoubt, awaitsStart } = status;
  if (phase === "closed" && status.spellings) return "awaiting-merge";
  if (phase === "closed" && (manifest.format === 1 ? quorum : isAttested(context, status))) return "decrypting";
  if (phase !== "open") return phase;
  if (clockInDoubt) return "clock-wrong";
  if (signer.has("stop")) return "stopped";
  if (now >= closes) return "ended";
  return now < manifest.opens || awaitsStart ? "not-begun" : "voting";
}

const forecastWithholdings = async (context: OfficeContext, status: Status): Promise<Withholding[] | undefined> =>
  ["voting", "ended", "stopped"].includes(stateOf(context, status)) ? fetchWithholdings(context) : undefined;

/** The overview after a step, which has reconciled with the box already. With a `known` status it has no forecast. */
export async function fetchOverview(context: OfficeContext, known?: Status): Promise<Overview> {
  const status = known ?? (await fetchStatus(context));
  const { phase, now, closes, voters, turnout, groups, guardians, counts } = status;
  const { withheld, accepted, details, lot, withdrawn, notices, cancellation, awaitsStart } = status;
  const { manifest, boxUrl, signer } = context;
  const state = stateOf(context, status);
  return {
    id: manifest.id,
    phase,
    state,
    now,
    opens: manifest.opens,
    closes,
    voters,
    turnout,
    groups,
    guardians,
    fingerprint: signer.fingerprint,
    closedBoard: signer.closedBoard,
    counts,
    withheld,
    accepted,
    details,
    lot,
    withdrawn,
    notices,
    cancellation,
    awaitsStart,
    withheldIfClosed: known ? undefined : await forecastWithholdings(context, status),
    outcomes: counts && summarise(manifest, { ...status, counts }),
    boxUrl,
    links: linksOf(context),
    next: await findNextSteps(context, status),
  };
}

/** The overview by itself. It reconciles with the box, compares the clocks, and audits a finished key ceremony. */
export async function inspectElection(context: OfficeContext): Promise<Overview> {
  const status = await reconcileIfNeeded(context);
  const times = compareClocks(context, status);
  if (times) context.warn(problemOf("clocks-disagree", { ...times, refused: false }));
  for (const problem of await findRevocationProblems(context, status)) context.warn(problem);
  const hasKey = status.phase === "setup" && status.keys;
  const ceremony = hasKey ? ceremonyFingerprint(await auditCeremony(context)) : undefined;
  const overview = await fetchOverview(context, status);
  return { ...overview, ceremony, withheldIfClosed: await forecastWithholdings(context, status) };
}
