/** From the end of the voting to the close, after which the guardians count. */
import * as z from "zod/mini";
import { withdrawnIn } from "../../board/changes.js";
import { OFFICE_SHAPES } from "../../board/office-messages.js";
import { officeRule } from "../../board/rules/office.js";
import { demandPhase, electionOf, type Rule } from "../../board/rules/rule.js";
import type { ElectionState } from "../../board/state.js";
import { digestOf } from "../../encoding/canonical.js";
import { hex32, listOf, parse, whole } from "../../encoding/shapes.js";
import { demand } from "../../refusal.js";
import { traitsOf } from "../../schemes/traits.js";
import { disclosuresOf, withheldIn } from "../../secrecy/withholding.js";
import { Count } from "../../tally/count.js";
import { manifestOf } from "./roles.js";

export const MAX_LISTED_CONFIRMATIONS = 5000;

/** The box takes no ballot after this, so the office can name the last entry. */
export const stop = officeRule(OFFICE_SHAPES.stop, (state, _, time) => {
  demandPhase(state, "open");
  demand(!state.stop, "duplicate", "The voting has been stopped already.");
  return {
    apply: ({ hash }) => (state.stop = { hash, time }),
    deed: time < state.closes ? { kind: "stop", due: state.closes } : undefined,
  };
});

/** The voting is stopped, and the code service's list is neither whole nor waived. */
export const awaitsConfirmationList = ({ setup, stop, confirmationList: list, rareChanges }: ElectionState): boolean =>
  traitsOf(setup.manifest).hasReturnCodes &&
  stop !== undefined &&
  (!list || list.length < list.total) &&
  !rareChanges.some(({ kind }) => kind === "waiver");

function demandListAwaited(state: ElectionState): void {
  demandPhase(state, "open");
  demand(awaitsConfirmationList(state), "out-of-turn", "No list of confirmations is awaited.");
}

const confirmationsShape = z.strictObject({
  stop: hex32,
  from: whole(0),
  total: whole(0),
  trackers: listOf(hex32, 0, MAX_LISTED_CONFIRMATIONS),
});

/** The ballots whose voters the code service has told that their vote is cast. A box that dropped one is caught here. */
export const confirmations: Rule = (state, json) => {
  const { stop, from, total, trackers } = parse(confirmationsShape, json, "The list of confirmations");
  demandListAwaited(state);
  demand(stop === state.stop?.hash, "mismatch", "The code service was shown another end of the voting.");
  const before = state.confirmationList ?? { length: 0, total, last: "" };
  demand(from === before.length && total === before.total, "out-of-turn", "The list does not go on where it ended.");
  const length = from + trackers.length;
  const rises = trackers.every((tracker, i) => tracker > (i === 0 ? before.last : trackers[i - 1]));
  const fits = rises && length <= total && (length > from || total === 0);
  demand(fits, "malformed", "The list must rise, and have as many trackers as it says.");
  const lost = trackers.filter((tracker) => !state.traceOf(tracker)?.confirmation).length;
  demand(lost === 0, "mismatch", `The code service has stored ${lost} confirmations that this board lacks.`);
  return { apply: () => (state.confirmationList = { length, total, last: trackers.at(-1) ?? "" }) };
};

export const waiver = officeRule(OFFICE_SHAPES.waiver, (state) => {
  demandListAwaited(state);
  return { deed: { kind: "waiver" } };
});

export const close = officeRule(z.extend(OFFICE_SHAPES.close, { previous: hex32 }), (state, body) => {
  demandPhase(state, "open");
  demand(state.stop, "out-of-turn", "The voting has not been stopped.");
  demand(!awaitsConfirmationList(state), "out-of-turn", "The code service's list of confirmations is not whole.");
  // Otherwise a box could put the same close after other ballots.
  demand(body.previous === state.lastEntry, "mismatch", "The office closed another board than this one.");
  function apply(): void {
    const { eligibleWeights, votedWeights, orderedKeys: guardianKeys, attested } = state;
    const disclosures = disclosuresOf(manifestOf(state), eligibleWeights, votedWeights);
    // Not the entry's hash, which a box could vary by its time, and so split the guardians between two boards.
    const board = digestOf(body);
    const basis = { election: electionOf(state), guardianKeys, board, attested, castWeight: state.castWeight };
    const tally = new Count({
      ...basis,
      disclosures,
      groups: [...state.groups],
      withdrawn: withdrawnIn(state.rareChanges),
    });
    Object.assign(state, { phase: "closed", closedBoard: board, withheld: withheldIn(disclosures), tally });
  }
  return { apply, deed: { kind: "close", due: state.closes } };
});
