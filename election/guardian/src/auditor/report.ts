/** Where an election stands for one guardian. */
import { awaitedGuardians, cardScopeOf, ceremonyFingerprint, fingerprintOf, withdrawnIn } from "@ostrakon/protocol";
import type { Board, ClockDisagreement, ElectionState, Findings, Manifest } from "@ostrakon/protocol";
import { writeGuardianCard } from "../card.js";
import type { GuardianProfile } from "../key-holder.js";
import type { Notice } from "../messages.js";
import { periodOf, type Progress } from "./progress.js";
import { outlookOf, stepsOf, type GuardianStep } from "./steps.js";

type ElectionStage =
  | "unappointed"
  | "ceremony"
  | "ready"
  | "never-opened"
  | "scheduled"
  | "open"
  | "ended"
  | "signed"
  | "decrypting"
  | "counted"
  | "cancelled";

/** Why a guardian does not act although it is its turn. */
export type Obstacle =
  | { readonly code: "unapproved" | "needs-round"; readonly params: Record<string, never> }
  | { readonly code: "clocks-disagree"; readonly params: ClockDisagreement };

type Stage = ElectionStage | Obstacle["code"];

const AWAITING_OTHERS: readonly Stage[] = ["unappointed", "ceremony", "ended", "signed", "decrypting", "needs-round"];

export interface GuardianReport {
  readonly manifest: Manifest;
  /** The catalogue has a headline for each stage. */
  readonly stage: Stage;
  /** The stage's facts: who is awaited, and what happens next. */
  readonly next: Notice;
  readonly steps: readonly GuardianStep[];
  /** That the guardian may leave, and what they will be called back for. Absent while something keeps them from their turn. */
  readonly outlook?: Notice;
  readonly progress: Progress;
  /** Others must act, and then this guardian may be needed again. */
  readonly waiting: boolean;
  readonly guardians: readonly { readonly name: string; readonly own: boolean; readonly awaited: boolean }[];
  readonly warnings: readonly Notice[];
  /** Present until the guardians are appointed. */
  readonly card?: string;
  /** Present once this guardian has confirmed the key. The election's is absent while a draft can change it. */
  readonly fingerprints?: { readonly ceremony: string; readonly election?: string };
  /** This guardian has signed the closed board. */
  readonly signed: boolean;
  /** Taken from the board that this guardian has checked, and not from the box's status. */
  readonly result?: Findings & { readonly summary: Notice };
}

function stageOf(state: ElectionState, progress: Progress): ElectionStage {
  const { phase, setup, guardians, confirmed, attested, tally } = state;
  const period = periodOf(progress);
  if (phase === "counted" || phase === "cancelled") return phase;
  if (phase === "closed") return tally && attested.size >= setup.manifest.guardians.quorum ? "decrypting" : "signed";
  if (phase === "open") return ({ before: "scheduled", during: "open", after: "ended" } as const)[period];
  if (period === "after") return "never-opened";
  if (guardians.length === 0) return "unappointed";
  return confirmed.size < guardians.length ? "ceremony" : "ready";
}

function factsOf(stage: ElectionStage, state: ElectionState, own: number, now: string): Notice {
  const { timezone: timeZone, guardians, opens, format } = state.setup.manifest;
  const awaited = awaitedGuardians(state, now).map((each) => state.guardianNames[each - 1]);
  const params = {
    opens: { instant: opens, timeZone },
    closes: { instant: state.endOfVoting, timeZone },
    awaited,
    awaitsBox: awaited.length === 0,
    quorum: guardians.quorum,
    hasQuorum: state.attested.size >= guardians.quorum,
    onCue: state.awaitsStart,
    awaitsMerge: state.tally?.writeIns?.unmerged !== undefined,
    opensNames: state.tally?.writeIns?.state !== undefined,
    hasRounds: format === 1,
    isInRound: state.tally?.quorum?.includes(own) ?? true,
  };
  const isPlain = stage === "unappointed" || stage === "open" || stage === "counted" || stage === "cancelled";
  return isPlain ? { code: stage, params: {} } : { code: stage, params };
}

/** `now` is the time by the ballot box's clock. */
export function reportOf(
  { state, length }: Board,
  profile: GuardianProfile,
  { now, warnings, obstacle }: { now: string; warnings: readonly Notice[]; obstacle?: Obstacle },
): GuardianReport {
  const { phase, awaitsStart, counts, withheld, accepted, details, lot, groups, turnout, invalid = 0 } = state;
  const closes = phase === "open" ? state.endOfVoting : state.closes;
  const { manifest } = state.setup;
  const progress = { phase, awaitsStart, opens: manifest.opens, closes, now, entries: length };
  const own = state.guardians.indexOf(profile.key) + 1;
  const stage = obstacle?.code ?? stageOf(state, progress);
  const awaited = awaitedGuardians(state, now);
  const ceremony = state.confirmed.has(own) ? ceremonyFingerprint(state) : undefined;
  const isFinal = manifest.format === 1 || phase !== "setup";
  const summary: Notice = { code: "result-checked", params: { turnout, voters: state.eligibleCount, invalid } };
  return {
    manifest,
    stage,
    next: obstacle ?? factsOf(stageOf(state, progress), state, own, now),
    steps: stepsOf(state, own),
    outlook: obstacle ? undefined : outlookOf(state, own, now),
    progress,
    waiting: AWAITING_OTHERS.includes(stage) && !state.tally?.writeIns?.unmerged,
    guardians: state.guardianNames.map((name, i) => ({ name, own: i + 1 === own, awaited: awaited.includes(i + 1) })),
    warnings,
    card: stage === "unappointed" ? writeGuardianCard(profile, cardScopeOf(state.setup)) : undefined,
    fingerprints: ceremony
      ? { ceremony, election: isFinal && state.election ? fingerprintOf(state.election) : undefined }
      : undefined,
    signed: state.attested.has(own),
    result: counts && {
      counts,
      withheld,
      accepted,
      details,
      lot,
      withdrawn: withdrawnIn(state.changes),
      groups,
      summary,
    },
  };
}
