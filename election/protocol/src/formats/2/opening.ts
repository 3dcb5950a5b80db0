/** Who may vote and when: the roll, the opening, the start and extensions. */
import { OFFICE_SHAPES, type OfficeBody } from "../../board/office-messages.js";
import { checkExtension, checkOpening, officeRule } from "../../board/rules/office.js";
import { checkRoll, voterNumbered } from "../../board/rules/roll.js";
import { demandPhase } from "../../board/rules/rule.js";
import type { ElectionState } from "../../board/state.js";
import { absentGuardians } from "../../ceremony/awaited.js";
import { demand } from "../../refusal.js";
import type { Weighted } from "../../secrecy/weights.js";
import { findEndangeredContests } from "../../secrecy/withholding.js";
import { demandCurrentLists } from "./revocations.js";
import { demandOwnKeys, manifestOf } from "./roles.js";

function demandCountable(state: ElectionState, roll: () => readonly Weighted[]): void {
  const manifest = manifestOf(state);
  const contest = manifest.maxWeight > 1 ? findEndangeredContests(manifest, roll()).at(0) : undefined;
  demand(!contest, "revealing-weights", `With these weights, "${contest?.id ?? ""}" might have to be withheld.`);
}

function demandWithinTerm(state: ElectionState, closes: string): void {
  demand(closes <= manifestOf(state).team.expires, "mismatch", "The election would close after its team's term.");
}

function demandNewKeys(state: ElectionState, { added, replaced }: OfficeBody<"roll">): void {
  const issued = [...added, ...replaced].map(({ credential }) => credential);
  const [keys, confirming] = [
    issued.map(({ key }) => key),
    issued.flatMap(({ sheet }) => sheet?.confirmationKey ?? []),
  ];
  demandOwnKeys(manifestOf(state), [...state.guardians, ...keys, ...confirming]);
  const isKnown =
    [...keys, ...confirming].some((key) => state.hasConfirmationKey(key)) ||
    confirming.some((key) => state.lastHolderOf(key));
  demand(!isKnown, "duplicate", "The key of a confirmation code may be on the roll only once.");
}

export const roll = officeRule(OFFICE_SHAPES.roll, (state, body, time) => {
  const { added, removed = [] } = body;
  const effect = checkRoll(state, body, time);
  demandNewKeys(state, body);
  if (state.phase === "open" && added.length + removed.length > 0) {
    const leaving = removed.map((number) => ({ ...voterNumbered(state, number), count: -1 }));
    demandCountable(state, () => [...state.eligibleWeights, ...leaving, ...added]);
  }
  return effect;
});

export const open = officeRule(OFFICE_SHAPES.open, (state, body, time) => {
  const effect = checkOpening(state, body, time);
  demandWithinTerm(state, state.closes);
  const absent = absentGuardians(state, time);
  demand(absent.length === 0, "out-of-turn", `Guardian ${absent.join(", ")} must answer the roll call first.`);
  demandCountable(state, () => state.eligibleWeights);
  demandCurrentLists(state, time);
  return effect;
});

export const start = officeRule(OFFICE_SHAPES.start, (state, _, time) => {
  demandPhase(state, "open");
  demand(state.awaitsStart, "out-of-turn", "The election does not wait for a start.");
  demand(time < state.endOfVoting, "closed", "The closing time has passed.");
  return { deed: { kind: "start" } };
});

export const extension = officeRule(OFFICE_SHAPES.extension, (state, body, time) => {
  const effect = checkExtension(state, body, time);
  demandWithinTerm(state, body.closes);
  return effect;
});
