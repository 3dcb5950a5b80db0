import { namingSender } from "../../ceremony/naming.js";
import type { MessageKind } from "../../message.js";
import { demand } from "../../refusal.js";
import { demandPhase, type Rule } from "./rule.js";

/** A guardian's message in the count is for the tally to examine. */
export const tallyRule = (kind: MessageKind): Rule =>
  namingSender((state, body, time) => {
    demandPhase(state, "closed");
    demand(state.tally, "out-of-turn", "The office has not begun the count.");
    return state.tally.examine(kind, body, time);
  });
