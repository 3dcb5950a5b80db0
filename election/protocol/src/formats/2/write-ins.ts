/** The entries between the sums and the result, where names that were written in could change an outcome. */
import { OFFICE_SHAPES } from "../../board/office-messages.js";
import { officeRule } from "../../board/rules/office.js";
import { demandPhase, type Rule } from "../../board/rules/rule.js";
import type { ElectionState } from "../../board/state.js";
import { demand } from "../../refusal.js";
import type { Interim } from "../../tally/result-body.js";
import type { WriteInCount } from "../../tally/write-in-count.js";

function writeInsOf(state: ElectionState): WriteInCount {
  demandPhase(state, "closed");
  demand(state.tally?.writeIns, "out-of-turn", "The count has not begun.");
  return state.tally.writeIns;
}

export const interimRule =
  (kind: Interim["kind"]): Rule =>
  (state, json) =>
    writeInsOf(state).examineInterim(kind, json);

export const merge = officeRule(OFFICE_SHAPES.merge, (state, body) => {
  const { contest, candidates, options, void: voided } = body;
  const apply = writeInsOf(state).examineMerge(contest, body);
  const merged = [...candidates, ...options].reduce((sum, { spellings }) => sum + spellings.length, 0);
  return { apply, deed: { kind: "merge", contest, merged, voided: voided.length } };
});
