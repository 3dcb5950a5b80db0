import * as z from "zod/mini";
import { hex32, parse, whole } from "../../encoding/shapes.js";
import { demand } from "../../refusal.js";
import { demandPhase, type Rule } from "./rule.js";
import { demandFirstMessage } from "../../ceremony/steps.js";

export const attestationShape = z.strictObject({ guardian: whole(1), board: hex32, turnout: whole(0) });

/** The guardian has checked the closed board, and will decrypt no other. */
export const attestation: Rule = (state, json) => {
  const { guardian, board, turnout } = parse(attestationShape, json, "A guardian's attestation");
  demandPhase(state, "closed");
  const agrees = board === state.closedBoard && turnout === state.turnout;
  demand(agrees, "mismatch", `Guardian ${guardian} signed another closed board than this one.`);
  demandFirstMessage(guardian, state.attested);
  return { apply: () => state.attested.add(guardian) };
};
