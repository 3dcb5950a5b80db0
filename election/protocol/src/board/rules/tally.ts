import { namingSender } from "../../ceremony/naming.js";
import type { MessageKind } from "../../message.js";
import { demand } from "../../refusal.js";
import { notForThisRound } from "../../tally/round.js";
import { demandPhase, type Rule } from "./rule.js";

/** A guardian's message in a round of decrypting is for the round's tally to examine. */
export const tallyRule = (kind: MessageKind): Rule =>
  namingSender((state, body) => {
    demandPhase(state, "closed");
    demand(state.tally, "out-of-turn", notForThisRound((body as { guardian: number }).guardian));
    return state.tally.examine(kind, body);
  });
