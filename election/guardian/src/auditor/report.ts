/** Where an election stands for one guardian. */
import { awaitedGuardians, ceremonyFingerprint, fingerprintOf } from "@ostrakon/protocol";
import type { Board, ClockDisagreement, Counts, ElectionState, GroupTurnout, Manifest } from "@ostrakon/protocol";
import { writeGuardianCard } from "../card.js";
import type { GuardianProfile } from "../key-holder.js";
import type { Notice } from "../messages.js";
import { periodOf, type Progress } from "./progress.js";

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
  | "counted";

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
  readonly progress: Progress;
  /** Others must act, and then this guardian may be needed again. */
  readonly waiting: boolean;
  readonly guardians: readonly { readonly name: string; readonly own: boolean; readonly awaited: boolean }[];
  readonly warnings: readonly Notice[];
  /** Present until the guardians are appointed. */
  readonly card?: string;
  /** Present once this guardian has confirmed the key. */
  readonly fingerprints?: { readonly ceremony: string; readonly election: string };
  /** This guardian has signed the closed board. */
  readonly signed: boolean;
  /** Taken from the board that this guardian has checked, and not from the box's status. */
  readonly result?: { readonly counts: Counts; readonly groups: readonly GroupTurnout[]; readonly summary: Notice };
}

function stageOf({ phase, guardians, confirmed, tally }: ElectionState, progress: Progress): ElectionStage {
  const period = periodOf(progress);
  if (phase === "counted") return phase;
  if (phase === "closed") return tally ? "decrypting" : "signed";
  if (phase === "open") return ({ before: "scheduled", during: "open", after: "ended" } as const)[period];
  if (period === "after") return "never-opened";
  if (guardians.length === 0) return "unappointed";
  return confirmed.size < guardians.length ? "ceremony" : "ready";
}

function factsOf(stage: ElectionStage, state: ElectionState, own: number): Notice {
  const { timezone: timeZone, guardians, opens } = state.setup.manifest;
  const awaited = awaitedGuardians(state).map((each) => state.guardianNames[each - 1]);
  const params = {
    opens: { instant: opens, timeZone },
    closes: { instant: state.closes, timeZone },
    awaited,
    awaitsBox: awaited.length === 0,
    quorum: guardians.quorum,
    hasQuorum: state.attested.size >= guardians.quorum,
    isInRound: state.tally?.round.quorum.includes(own) ?? false,
  };
  return stage === "unappointed" || stage === "counted" ? { code: stage, params: {} } : { code: stage, params };
}

/** `now` is the time by the ballot box's clock. */
export function reportOf(
  { state, length }: Board,
  profile: GuardianProfile,
  { now, warnings, obstacle }: { now: string; warnings: readonly Notice[]; obstacle?: Obstacle },
): GuardianReport {
  const { phase, closes, counts, groups, turnout, voters, invalid = 0 } = state;
  const { manifest } = state.setup;
  const progress = { phase, opens: manifest.opens, closes, now, entries: length };
  const own = state.guardians.indexOf(profile.key) + 1;
  const stage = obstacle?.code ?? stageOf(state, progress);
  const awaited = awaitedGuardians(state);
  const ceremony = state.confirmed.has(own) ? ceremonyFingerprint(state) : undefined;
  const summary: Notice = { code: "result-checked", params: { turnout, voters: voters.length, invalid } };
  return {
    manifest,
    stage,
    next: obstacle ?? factsOf(stageOf(state, progress), state, own),
    progress,
    waiting: AWAITING_OTHERS.includes(stage),
    guardians: state.guardianNames.map((name, i) => ({ name, own: i + 1 === own, awaited: awaited.includes(i + 1) })),
    warnings,
    card: stage === "unappointed" ? writeGuardianCard(profile, profile.election) : undefined,
    fingerprints: ceremony && state.election ? { ceremony, election: fingerprintOf(state.election) } : undefined,
    signed: state.attested.has(own),
    result: counts && { counts, groups, summary },
  };
}
