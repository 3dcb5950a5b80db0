import { ceremonyFingerprint, type Status } from "@ostrakon/protocol";
import { compareClocks } from "./clocks.js";
import { fetchStatus, type OfficeContext } from "./context.js";
import { linksOf, type Links } from "./links.js";
import { findNextSteps, type NextStep } from "./next-steps.js";
import { problemOf } from "./office-error.js";
import { auditCeremony } from "./opening.js";
import { reconcileIfNeeded } from "./reconcile.js";

type FromBox = "phase" | "now" | "closes" | "voters" | "turnout" | "groups" | "guardians" | "counts";

/** Where an election stands. */
export interface Overview extends Readonly<Pick<Status, FromBox>> {
  readonly id: string;
  /** The phase in more detail. */
  readonly state:
    "setup" | "clock-wrong" | "not-begun" | "voting" | "ended" | "closed" | "decrypting" | "counted" | "cancelled";
  readonly opens: string;
  readonly boxUrl: string;
  readonly links: Links;
  /** The key ceremony's fingerprint, from when the key is made until the opening, to compare with each guardian's. */
  readonly ceremony?: string;
  /** The election's fingerprint, from the opening on. */
  readonly fingerprint?: string;
  /** The hash of the board at the close. */
  readonly closedBoard?: string;
  readonly next: NextStep[];
}

function stateOf({ phase, now, closes, quorum, clockInDoubt }: Status, opens: string): Overview["state"] {
  if (phase === "closed" && quorum) return "decrypting";
  if (phase !== "open") return phase;
  if (clockInDoubt) return "clock-wrong";
  return now < opens ? "not-begun" : now < closes ? "voting" : "ended";
}

/** The overview after a step, which has reconciled with the box already. */
export async function fetchOverview(context: OfficeContext, known?: Status): Promise<Overview> {
  const status = known ?? (await fetchStatus(context));
  const { phase, now, closes, voters, turnout, groups, guardians, counts } = status;
  const { manifest, boxUrl, signer } = context;
  return {
    id: manifest.id,
    phase,
    state: stateOf(status, manifest.opens),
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
  const hasKey = status.phase === "setup" && status.keys;
  const ceremony = hasKey ? ceremonyFingerprint(await auditCeremony(context)) : undefined;
  return { ...(await fetchOverview(context, status)), ceremony };
}
