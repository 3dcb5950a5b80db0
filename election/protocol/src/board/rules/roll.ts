/** Changes to the roll: voters are removed, then added, and then given new credentials. */
import { MAX_TOTAL_WEIGHT } from "../../manifest/limits.js";
import { demand } from "../../refusal.js";
import { traitsOf } from "../../schemes/traits.js";
import type { Deed } from "../changes.js";
import type { OfficeBody } from "../office-messages.js";
import type { Voter } from "../roll.js";
import type { ElectionState } from "../state.js";
import { allDifferent, type OfficeCheck } from "./office.js";
import { demandPhase } from "./rule.js";

const MAX_VOTERS = 1_000_000;

const weightOf = (voters: readonly { weight: number }[]): number => voters.reduce((sum, { weight }) => sum + weight, 0);

export function voterNumbered(state: ElectionState, number: number): Voter {
  const voter = state.voterAt(number);
  demand(voter && !voter.isRemoved, "mismatch", `There is no voter ${number}.`);
  return voter;
}

function demandFitCredentials(state: ElectionState, body: OfficeBody<"roll">, leaving: ReadonlySet<number>): void {
  const { manifest } = state.setup;
  const { hasReturnCodes } = traitsOf(manifest);
  const issued = [...body.added, ...body.replaced].map((change) => change.credential);
  // A voter whose weight or group is corrected keeps their code or certificate. A sheet's table holds for one ballot only.
  const isFree = (key: string): boolean => {
    const holder = state.lastHolderOf(key);
    return (
      !holder || (!hasReturnCodes && holder.credential === key && (holder.isRemoved || leaving.has(holder.number)))
    );
  };
  const keys = issued.map(({ key }) => key);
  demand(allDifferent(keys) && keys.every(isFree), "duplicate", "A credential may be on the roll only once.");
  const kindsFit = issued.every((each) => manifest.credentials.some(({ kind }) => kind === each.kind));
  demand(kindsFit, "wrong-credential-kind", "The manifest does not allow this kind of credential.");
  const sheetsFit = issued.every(({ sheet }) => (sheet !== undefined) === hasReturnCodes);
  demand(sheetsFit, "mismatch", "A credential has a code sheet if, and only if, the election has return codes.");
}

function demandFitNewcomers(state: ElectionState, added: OfficeBody<"roll">["added"], leavingWeight: number): void {
  const { voterGroups, maxWeight } = state.setup.manifest;
  const groups = new Set(voterGroups.map(({ id }) => id));
  for (const { weight, group } of added) {
    demand(weight <= maxWeight, "mismatch", `The manifest allows no weight above ${maxWeight}.`);
    demand(groups.has(group), "mismatch", "A voter's group is not in the manifest.");
  }
  const total = state.totalWeight - leavingWeight + weightOf(added);
  demand(total <= MAX_TOTAL_WEIGHT, "mismatch", `The weights may add up to ${MAX_TOTAL_WEIGHT} at most.`);
  demand(state.lastNumber + added.length <= MAX_VOTERS, "mismatch", `A roll has at most ${MAX_VOTERS} voters.`);
}

export const checkRoll: OfficeCheck<"roll"> = (state, body) => {
  const { added, removed = [] } = body;
  const { hasReturnCodes } = traitsOf(state.setup.manifest);
  demandPhase(state, "setup", "open");
  const leavers = removed.map((number) => voterNumbered(state, number));
  const leaving = new Set(removed);
  demand(leaving.size === removed.length, "duplicate", "A voter can be removed only once.");
  demandFitCredentials(state, body, leaving);
  demandFitNewcomers(state, added, weightOf(leavers));
  const replaced = body.replaced.map(({ voter: number, credential, annul }) => {
    const voter = voterNumbered(state, number);
    demand(!leaving.has(number), "mismatch", `Voter ${number} is removed, and gets no new credential.`);
    const keepsSheet = hasReturnCodes && voter.ballot?.counts && !annul;
    demand(!keepsSheet, "already-sent", `Voter ${number} has confirmed a ballot, and gets no new sheet beside it.`);
    // A ballot can be confirmed only with the sheet that it was sent under.
    return { voter, credential, annuls: annul ?? hasReturnCodes };
  });

  const losing = [...leavers, ...replaced.flatMap(({ voter, annuls }) => (annuls ? voter : []))];
  const annulled = new Set(losing.flatMap(({ number, ballot }) => (ballot?.counts ? number : []))).size;
  const deed: Deed = {
    kind: "roll",
    added: added.length,
    weight: weightOf(added),
    replaced: replaced.length,
    hadVoted: replaced.filter(({ voter }) => voter.ballot?.counts).length,
    ...(leaving.size > 0 && { removed: leaving.size, removedWeight: weightOf(leavers) }),
    ...(annulled > 0 && { annulled }),
  };
  return {
    deed: state.phase === "setup" ? undefined : deed,
    apply(entry) {
      for (const number of leaving) state.removeVoter(number, entry);
      for (const { credential, weight, group } of added)
        state.addVoter({ credential: credential.key, sheet: credential.sheet, weight, group });
      for (const { voter, credential, annuls } of replaced) {
        if (annuls) state.annulBallot(voter.number, entry);
        state.replaceCredential(voter.number, credential.key, credential.sheet);
      }
    },
  };
};
