/** What the officer does next. It follows from the election's state, whichever step was the last. */
import type { Status } from "@ostrakon/protocol";
import { compareClocks } from "./clocks.js";
import type { OfficeContext } from "./context.js";
import { needsCode } from "./delivery/standing.js";
import { linksOf } from "./links.js";
import { readMembers } from "./members.js";

export type NextStep =
  | { readonly kind: "correct-clock" | "import-voters" | "open" | "remind" | "close" | "export-record" }
  /** `restart-tally` is for when an awaited guardian cannot come, and others could take the place. */
  | { readonly kind: "begin-tally" | "restart-tally" | "await-count" }
  | { readonly kind: "appoint-guardians"; readonly count: number; readonly link: string }
  | { readonly kind: "await-guardians"; readonly task: "make-key" | "attest" | "decrypt"; readonly names: string[] }
  /** `count` voters have no code or link yet. `byMail` says whether any of them has an address. */
  | { readonly kind: "deliver-codes"; readonly count: number; readonly byMail: boolean };

const awaitedIn = ({ guardians }: Status): string[] => guardians.flatMap(({ name, awaited }) => (awaited ? name : []));

async function findSetUpSteps(context: OfficeContext, status: Status): Promise<NextStep[]> {
  const { manifest, store } = context;
  if (status.guardians.length === 0)
    return [{ kind: "appoint-guardians", count: manifest.guardians.count, link: linksOf(context).guardian }];
  const names = awaitedIn(status);
  const own: NextStep = { kind: (await store.readVoters()).length > 0 ? "open" : "import-voters" };
  return names.length > 0 ? [{ kind: "await-guardians", task: "make-key", names }, own] : [own];
}

async function findVotingSteps(context: OfficeContext, { now, closes }: Status): Promise<NextStep[]> {
  if (now >= closes) return [{ kind: "close" }];
  const without = (await readMembers(context)).filter(needsCode);
  if (without.length === 0) return [{ kind: "remind" }, { kind: "close" }];
  return [{ kind: "deliver-codes", count: without.length, byMail: without.some(({ listed }) => listed.email) }];
}

function findCountingSteps({ manifest }: OfficeContext, status: Status): NextStep[] {
  const { count, quorum } = manifest.guardians;
  const names = awaitedIn(status);
  if (!status.quorum) {
    const isReady = status.guardians.filter(({ attested }) => attested).length >= quorum;
    return [...(isReady ? [] : [{ kind: "await-guardians", task: "attest", names } as const]), { kind: "begin-tally" }];
  }
  if (names.length === 0) return [{ kind: "await-count" }];
  const waiting: NextStep = { kind: "await-guardians", task: "decrypt", names };
  return count > quorum ? [waiting, { kind: "restart-tally" }] : [waiting];
}

/** The first step is due now. A second one follows it, or can be taken meanwhile. */
export async function findNextSteps(context: OfficeContext, status: Status): Promise<NextStep[]> {
  if (status.phase === "counted") return [{ kind: "export-record" }];
  if (compareClocks(context, status)) return [{ kind: "correct-clock" }];
  if (status.phase === "setup") return findSetUpSteps(context, status);
  return status.phase === "open" ? findVotingSteps(context, status) : findCountingSteps(context, status);
}
