/** What the office can do about a ballot whose text is fixed: withdraw an option, give notice, or cancel. */
import { withdrawnIn } from "../../board/changes.js";
import { OFFICE_SHAPES } from "../../board/office-messages.js";
import { officeRule } from "../../board/rules/office.js";
import { demandPhase } from "../../board/rules/rule.js";
import { candidatesOf } from "../../contests/selection.js";
import { demand } from "../../refusal.js";

/** Every booth loads them all. */
export const MAX_NOTICES = 20;

export const withdrawal = officeRule(OFFICE_SHAPES.withdrawal, (state, { contest: id, option }) => {
  demandPhase(state, "open");
  const contest = state.setup.manifest.contests.find((each) => each.id === id);
  const isCandidate = contest && candidatesOf(contest).some((each) => each.id === option);
  demand(isCandidate, "mismatch", "The manifest has no such option that could win.");
  demand(contest.type !== "yes-no", "mismatch", "Yes and no cannot be withdrawn.");
  const isRepeat = withdrawnIn(state.rareChanges).some((each) => each.contest === id && each.option === option);
  demand(!isRepeat, "duplicate", "The option has been withdrawn already.");
  return { deed: { kind: "withdrawal", contest: id, option } };
});

export const notice = officeRule(OFFICE_SHAPES.notice, (state, { text }) => {
  const { languages } = state.setup.manifest;
  demandPhase(state, "open");
  const fits = Object.hasOwn(text, languages[0]) && Object.keys(text).every((tag) => languages.includes(tag));
  demand(fits, "malformed", "A notice is in the election's first language, and perhaps in its others.");
  const count = state.rareChanges.filter(({ kind }) => kind === "notice").length;
  demand(count < MAX_NOTICES, "outside-limits", `An election has at most ${MAX_NOTICES} notices.`);
  return { deed: { kind: "notice", text } };
});

/** Not after the close, when the office could have learnt the result. */
export const cancel = officeRule(OFFICE_SHAPES.cancel, (state, { reason }) => {
  demandPhase(state, "setup", "open");
  return { apply: () => (state.phase = "cancelled"), deed: { kind: "cancel", ...(reason && { reason }) } };
});
