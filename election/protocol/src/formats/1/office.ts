/** The office's messages in format 1, where no voter leaves the roll, and the office names those who decrypt. */
import * as z from "zod/mini";
import { MAX_ROLL_CHANGES, OFFICE_SHAPES, rollCredential } from "../../board/office-messages.js";
import { checkExtension, checkGuardians, checkOpening, officeRule, pages } from "../../board/rules/office.js";
import { checkRoll } from "../../board/rules/roll.js";
import { demandPhase, electionOf } from "../../board/rules/rule.js";
import type { EntryRef } from "../../board/step.js";
import { listOf, whole } from "../../encoding/shapes.js";
import { demand } from "../../refusal.js";
import { traitsOf } from "../../schemes/traits.js";
import { tallyKindOf } from "./tallies.js";

const guardians = officeRule(OFFICE_SHAPES.guardians, (state, body, time) => {
  demand(state.guardians.length === 0, "duplicate", "The guardians have been appointed already.");
  return checkGuardians(state, body, time);
});

const rollShape = z.extend(z.omit(OFFICE_SHAPES.roll, { removed: true }), {
  replaced: listOf(z.strictObject({ voter: whole(1), credential: rollCredential }), 0, MAX_ROLL_CHANGES),
});

const roll = officeRule(rollShape, (state, body, time) => {
  const effect = checkRoll(state, body, time);
  for (const { voter } of traitsOf(state.setup.manifest).hasReturnCodes ? body.replaced : [])
    demand(!state.voterAt(voter)?.ballot, "already-sent", `Voter ${voter} has sent a ballot, and gets no new sheet.`);
  return effect;
});

const close = officeRule(z.omit(OFFICE_SHAPES.close, { previous: true }), (state) => {
  demandPhase(state, "open");
  return {
    apply: ({ hash }) => Object.assign(state, { phase: "closed", closedBoard: hash }),
    deed: { kind: "close", due: state.closes },
  };
});

/** A new round takes the place of one that has stalled. */
const round = officeRule(OFFICE_SHAPES.round, (state, { board, quorum }) => {
  const needed = state.setup.manifest.guardians.quorum;
  demandPhase(state, "closed");
  // Without this, a box could play the office's messages again on a board with a ballot less, and have both decrypted.
  demand(board === state.closedBoard, "mismatch", "The office began this round for another closed board.");
  const rising = quorum.every((guardian, i) => i === 0 || guardian > quorum[i - 1]);
  demand(rising && quorum.length >= needed, "mismatch", `A round lists at least ${needed} guardians, in rising order.`);
  for (const guardian of quorum) {
    demand(state.attested.has(guardian), "out-of-turn", `Guardian ${guardian} has not signed the closed board.`);
  }
  function apply({ hash }: EntryRef): void {
    const ballots = state.groups.map(({ group, turnout }) => ({ group, size: turnout })).filter(({ size }) => size > 0);
    const { orderedKeys: guardianKeys, castWeight } = state;
    const Tally = tallyKindOf(state.setup.manifest);
    state.tally = new Tally({ id: hash, quorum, election: electionOf(state), guardianKeys, ballots, castWeight });
  }
  return { apply, deed: { kind: "round", quorum } };
});

export const officeRules = {
  guardians,
  roll,
  pages,
  open: officeRule(OFFICE_SHAPES.open, checkOpening),
  extension: officeRule(OFFICE_SHAPES.extension, checkExtension),
  close,
  round,
};
