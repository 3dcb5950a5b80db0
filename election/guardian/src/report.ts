/** Where an election stands for one guardian, in the words that the command and the page both show. */
import { counted, listInWords, numberInWords, timeInWords } from "@ostrakon/intl";
import { awaitedGuardians, ceremonyFingerprint, fingerprintOf } from "@ostrakon/protocol";
import type { Board, Counts, ElectionState, GroupTurnout, Manifest } from "@ostrakon/protocol";
import { cardOf, signingKeyOf, type Identity } from "./identity.js";
import { periodOf, type Progress } from "./progress.js";

/** Why a guardian does not act although it is its turn. */
export type Obstacle = "unapproved" | "needs-round" | "clocks-disagree";
type Stage =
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
  | Obstacle;

const AWAITING_OTHERS: readonly Stage[] = ["unappointed", "ceremony", "ended", "signed", "decrypting", "needs-round"];

/** What a visit has found besides the board. */
export interface Findings {
  /** By the ballot box's clock. */
  readonly now: string;
  /** In words, if the box's clock and this device's disagree. */
  readonly clockDisagreement?: string;
  readonly warnings: readonly string[];
  readonly obstacle?: Obstacle;
}

/** From the board that this guardian has checked, and not from the box's status. */
interface VerifiedResult {
  readonly counts: Counts;
  readonly groups: readonly GroupTurnout[];
  readonly summary: string;
}

export interface GuardianReport {
  readonly manifest: Manifest;
  readonly stage: Stage;
  readonly progress: Progress;
  readonly headline: string;
  /** Who is awaited, and what happens next. */
  readonly next: string;
  /** Others must act, and then this guardian may be needed again. */
  readonly waiting: boolean;
  readonly guardians: readonly { readonly name: string; readonly own: boolean; readonly awaited: boolean }[];
  readonly warnings: readonly string[];
  /** Until the guardians are appointed. */
  readonly card?: string;
  /** Once this guardian has confirmed the key. */
  readonly fingerprints?: { readonly ceremony: string; readonly election: string };
  /** This guardian has signed the closed board. */
  readonly signed: boolean;
  readonly result?: VerifiedResult;
}

function stageOf({ phase, guardians, confirmed, tally }: ElectionState, progress: Progress): Stage {
  const period = periodOf(progress);
  if (phase === "counted") return phase;
  if (phase === "closed") return tally ? "decrypting" : "signed";
  if (phase === "open") return ({ before: "scheduled", during: "open", after: "ended" } as const)[period];
  if (period === "after") return "never-opened";
  if (guardians.length === 0) return "unappointed";
  return confirmed.size < guardians.length ? "ceremony" : "ready";
}

function wordsFor(
  stage: Stage,
  state: ElectionState,
  own: number,
  findings: Findings,
): [headline: string, next: string] {
  const { setup, guardianNames, attested, tally, closes } = state;
  const { timezone, guardians, opens } = setup.manifest;
  const names = (numbers: readonly number[]): string => listInWords(numbers.map((each) => guardianNames[each - 1]));
  const awaited = awaitedGuardians(state);
  const waitingFor = `Waiting for ${awaited.length > 0 ? names(awaited) : "the ballot box to publish the result"}.`;
  const at = (time: string): string => timeInWords(time, timezone);
  const comeBack = `Keep your key file and its password, and attend again after voting closes on ${at(closes)}.`;
  switch (stage) {
    case "unappointed":
      return ["Send your card to the officer", "The key ceremony begins once the officer has appointed all guardians."];
    case "ceremony":
      return ["The key ceremony is under way", `${waitingFor} Every guardian takes three turns.`];
    case "ready":
      return [
        "The election's key is made",
        `Compare the ceremony fingerprint before the officer opens the election. ${comeBack}`,
      ];
    case "never-opened":
      return [
        "The election was never opened",
        `Its closing time was ${at(closes)}, so nobody can vote in it. Ask the officer whether there is a new election.`,
      ];
    case "scheduled":
      return ["Voting has not begun", `It begins on ${at(opens)}. There is nothing for you to do yet. ${comeBack}`];
    case "open":
      return ["The election is open", `There is nothing for you to do yet. ${comeBack}`];
    case "ended":
      return [
        "Voting has ended",
        `It ended on ${at(closes)}. Waiting for the officer to close the board. You are then asked to sign it.`,
      ];
    case "clocks-disagree":
      return ["The clocks disagree", `Nothing was signed. ${findings.clockDisagreement ?? ""} Then try again.`];
    case "unapproved":
      return [
        "You have not agreed to decrypt",
        "Compare the closed board's hash with the officer and the other guardians, and then attend again.",
      ];
    case "signed":
      return [
        "You have signed the closed board",
        attested.size < guardians.quorum
          ? `${waitingFor} Once ${guardians.quorum} guardians have signed, the officer begins the decryption.`
          : "Waiting for the officer to begin the decryption.",
      ];
    case "decrypting":
      return [
        "The votes are being decrypted",
        tally?.round.quorum.includes(own)
          ? waitingFor
          : `${waitingFor} You are not in this round, and are needed only if it stalls.`,
      ];
    case "needs-round":
      return [
        "This round cannot be finished from here",
        "You began it on another device, or your notes are gone. Finish it where you began, or ask the officer to begin a new round. No vote is lost.",
      ];
    case "counted":
      return [
        "The votes are counted",
        "Your part is done. Once the result can no longer be challenged, delete every copy of your key file.",
      ];
  }
}

function resultOf({ counts, groups, turnout, voters, invalid }: ElectionState): VerifiedResult | undefined {
  const summary = [
    "This device has checked the result against every ballot and every proof on the board.",
    `${numberInWords(turnout)} of ${counted(voters.length, "voter")} voted.`,
    ...(invalid ? [`Ballots that were no valid vote, and count for nothing: ${numberInWords(invalid)}.`] : []),
  ].join(" ");
  return counts && { counts, groups, summary };
}

export function reportOf({ state, length }: Board, identity: Identity, findings: Findings): GuardianReport {
  const { phase, closes } = state;
  const { manifest } = state.setup;
  const { now, warnings, obstacle } = findings;
  const progress = { phase, opens: manifest.opens, closes, now, entries: length };
  const own = state.guardians.indexOf(signingKeyOf(identity).public) + 1;
  const stage = obstacle ?? stageOf(state, progress);
  const [headline, next] = wordsFor(stage, state, own, findings);
  const awaited = awaitedGuardians(state);
  const ceremony = state.confirmed.has(own) ? ceremonyFingerprint(state) : undefined;
  return {
    manifest,
    stage,
    progress,
    headline,
    next,
    waiting: AWAITING_OTHERS.includes(stage),
    guardians: state.guardianNames.map((name, i) => ({ name, own: i + 1 === own, awaited: awaited.includes(i + 1) })),
    warnings,
    card: stage === "unappointed" ? cardOf(identity) : undefined,
    fingerprints: ceremony && state.election ? { ceremony, election: fingerprintOf(state.election) } : undefined,
    signed: state.attested.has(own),
    result: resultOf(state),
  };
}
