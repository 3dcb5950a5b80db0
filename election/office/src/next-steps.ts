/** What the officer does next. It follows from the election's state, whichever step was the last. */
import type { Status } from "@ostrakon/protocol";
import { compareClocks } from "./clocks.js";
import type { OfficeContext } from "./context.js";
import { findRoundSteps } from "./format-1/rounds.js";
import { linksOf } from "./links.js";
import { isListFitting } from "./refitting.js";
import { TAKING_OVER } from "./taking-over.js";

export type NextStep =
  | {
      readonly kind:
        "correct-clock" | "import-voters" | "open" | "start" | "remind" | "close" | "export-record" | "finish";
    }
  /** Only format 1 has the first two. */
  | { readonly kind: "begin-tally" | "restart-tally" | "await-count" }
  /** The closing time has passed before the opening. */
  | { readonly kind: "update" }
  /** Taking the team from that folder was interrupted. */
  | { readonly kind: "take-over"; readonly folder: string }
  | { readonly kind: "appoint-guardians"; readonly count: number; readonly link: string }
  | {
      readonly kind: "await-guardians";
      readonly task: "make-key" | "roll-call" | "attest" | "decrypt" | "open-names";
      readonly names: string[];
    }
  /** The result waits for the office to merge what was written in these contests. */
  | { readonly kind: "merge-write-ins"; readonly contests: string[] }
  /** `count` voters have no code or link yet. `byMail` says whether any of them has an address. */
  | { readonly kind: "deliver-codes"; readonly count: number; readonly byMail: boolean };

const awaitedIn = ({ guardians }: Status): string[] => guardians.flatMap(({ name, awaited }) => (awaited ? name : []));

/** Whether every guardian has confirmed the key. Those who are still awaited then owe only the roll call. */
async function isKeyMade({ box, manifest, signer }: OfficeContext, status: Status): Promise<boolean> {
  const appointed = signer.appointment?.receipt.position;
  if (manifest.format === 1 || !status.guardiansFixed || appointed === undefined) return false;
  let confirmations = 0;
  for await (const line of box.board(manifest.id)(appointed))
    if (line.includes('"kind":"guardian-confirmation"')) confirmations++;
  return confirmations === status.guardians.length;
}

async function findSetUpSteps(context: OfficeContext, status: Status): Promise<NextStep[]> {
  const { manifest, store, signer } = context;
  const folder = await store.readSetting<string | null>(TAKING_OVER);
  if (folder) return [{ kind: "take-over", folder }];
  if (status.now >= status.closes && manifest.format !== 1 && !signer.has("roll")) return [{ kind: "update" }];
  if (status.guardians.length === 0)
    return [{ kind: "appoint-guardians", count: manifest.guardians.count, link: linksOf(context).guardian }];
  const names = awaitedIn(status);
  const hasList = (await store.readLastPosition()) > 0 && (await isListFitting(context));
  const own: NextStep = { kind: hasList ? "open" : "import-voters" };
  if (names.length === 0) return [own];
  return [{ kind: "await-guardians", task: (await isKeyMade(context, status)) ? "roll-call" : "make-key", names }, own];
}

async function findVotingSteps(context: OfficeContext, { now, closes, awaitsStart }: Status): Promise<NextStep[]> {
  if (now >= closes || context.signer.has("stop")) return [{ kind: "close" }];
  const without = await context.store.countWithoutCode();
  const start: NextStep[] = awaitsStart ? [{ kind: "start" }] : [];
  if (without.count === 0) return awaitsStart ? start : [{ kind: "remind" }, { kind: "close" }];
  return [{ kind: "deliver-codes", ...without }, ...start];
}

/** Whether enough guardians have signed the closed board for any of them to decrypt. */
export const isAttested = ({ manifest }: OfficeContext, { guardians }: Status): boolean =>
  guardians.filter(({ attested }) => attested).length >= manifest.guardians.quorum;

function findCountingSteps(context: OfficeContext, status: Status): NextStep[] {
  const names = awaitedIn(status);
  if (context.manifest.format === 1) return findRoundSteps(context, status, names);
  if (status.spellings) return [{ kind: "merge-write-ins", contests: Object.keys(status.spellings) }];
  if (names.length === 0) return [{ kind: "await-count" }];
  if (status.opened) return [{ kind: "await-guardians", task: "open-names", names }];
  return [{ kind: "await-guardians", task: isAttested(context, status) ? "decrypt" : "attest", names }];
}

/** The first step is due now. A second one follows it, or can be taken meanwhile. */
export async function findNextSteps(context: OfficeContext, status: Status): Promise<NextStep[]> {
  if (status.phase === "counted" || status.phase === "cancelled")
    return [{ kind: "export-record" }, { kind: "finish" }];
  if (compareClocks(context, status)) return [{ kind: "correct-clock" }];
  if (status.phase === "setup") return findSetUpSteps(context, status);
  return status.phase === "open" ? findVotingSteps(context, status) : findCountingSteps(context, status);
}
