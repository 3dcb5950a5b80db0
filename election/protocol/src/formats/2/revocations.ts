/** An authority's revocation lists, and what they mean for ballots and for the opening (docs/certificates.md). */
import { OFFICE_SHAPES } from "../../board/office-messages.js";
import { officeRule } from "../../board/rules/office.js";
import { demandPhase } from "../../board/rules/rule.js";
import type { ElectionState } from "../../board/state.js";
import type * as ListRules from "../../certificates/list-rules.js";
import { certificatePolicyOf } from "../../certificates/policy.js";
import { areValidAt, isCurrent, isFromFuture, isLater } from "../../certificates/revocation-lists.js";
import { RevocationLists, type Dependencies } from "../../certificates/revocation-lists.js";
import { demand } from "../../refusal.js";

/** The only way to the reader of lists. It is not beside `loadCertificateRules`, which the booth has. */
export const loadListRules = (): Promise<typeof ListRules> => import("../../certificates/list-rules.js");

/** Undefined where voters have codes. */
function listsIn(state: ElectionState): RevocationLists | undefined {
  const policy = certificatePolicyOf(state.setup.manifest);
  return policy && (state.revocations ??= new RevocationLists(policy));
}

export const revocations = officeRule(OFFICE_SHAPES.revocations, (state, body, time) => {
  demandPhase(state, "setup", "open");
  const lists = listsIn(state);
  demand(lists, "wrong-credential-kind", "This election takes no certificates.");
  // No list after it could be later, until that time has come.
  demand(!isFromFuture(body, time), "mismatch", "The revocation list is dated in the future.");
  const last = lists.before(body);
  demand(!last || isLater(body, last), "superseded", "The board has this revocation list, or a later one.");
  // An old list may have a hold that was lifted long ago, and an annulment is final.
  const isFresh = isCurrent(body, time) || isCurrent(body, state.endOfVoting);
  demand(isFresh, "superseded", "The revocation list is out of date.");
  // The signer chooses the list's own date.
  demand(areValidAt(body.chain, time), "untrusted-certificate", "The chain of the list's signer is not valid now.");
  demand(!lists.revokesAny(lists.dependenciesOf(body.chain)), "revoked-certificate", "The list's signer is revoked.");
  const next = lists.with(body);
  const { number, issued, serials } = body;
  const losing = state.findRevokedVoters(next, serials);
  return {
    async verify() {
      (await loadListRules()).verifyList(lists.policy, body);
    },
    apply(entry) {
      state.revocations = next;
      for (const voter of losing) state.annulBallot(voter, entry);
    },
    deed: {
      kind: "revocations",
      ...(number !== null && { number }),
      issued,
      revoked: serials.length,
      ...(losing.length > 0 && { annulled: losing.length }),
    },
  };
});

/** Refuses a ballot with these certificates if one is revoked, and gives what a later list is to be held against. */
export function demandNotRevoked(state: ElectionState, chain: readonly string[]): Dependencies | undefined {
  const lists = listsIn(state);
  if (!lists) return undefined;
  const dependencies = lists.dependenciesOf(chain);
  const revoked = lists.revokesAny(dependencies);
  demand(!revoked, "revoked-certificate", "The certificate, or one of its authorities, has been revoked.");
  return dependencies;
}

export function demandCurrentLists(state: ElectionState, time: string): void {
  const awaited = listsIn(state)?.awaitedAt(time) ?? [];
  demand(
    awaited.length === 0,
    "out-of-turn",
    "An authority names a revocation list, and the board has no current one.",
  );
}

/** How many of the ballots that count might be revoked without the board knowing, by the end of the voting. */
export const countUncheckedBallots = (state: ElectionState): number =>
  state.countUnchecked(state.revocations, state.endOfVoting);
