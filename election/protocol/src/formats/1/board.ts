/** The messages of record format 1: who signs each kind, and which rule it follows. */
import * as z from "zod/mini";
import { attestation } from "../../board/rules/attestation.js";
import { ballot, confirmation } from "../../board/rules/ballot.js";
import { guardianConfirmation, guardianKey, guardianShares } from "../../board/rules/ceremony.js";
import { manifest } from "../../board/rules/manifest.js";
import { isOfficeMessage, officeRules } from "../../board/rules/office.js";
import { result } from "../../board/rules/result.js";
import type { Rule } from "../../board/rules/rule.js";
import { tallyRule } from "../../board/rules/tally.js";
import { hex32, parse, whole } from "../../encoding/shapes.js";
import type { MessageKind } from "../../message.js";
import { demand } from "../../refusal.js";
import { tallyKindOf } from "../../tally/tallies.js";
import type { BoardFormat } from "../format.js";

const RULES: Readonly<Partial<Record<MessageKind, Rule>>> = {
  manifest,
  ...officeRules,
  "guardian-key": guardianKey,
  "guardian-shares": guardianShares,
  "guardian-confirmation": guardianConfirmation,
  ballot,
  confirmation,
  attestation,
  result,
};

const ofVoter = z.object({ credential: hex32 });
const ofGuardian = z.object({ guardian: whole(1) });

export const board1: BoardFormat = {
  // This reads one field at most, since anybody can send a body.
  authorOf(state, { kind, body }) {
    const { setup, guardians } = state;
    const { keys } = setup.manifest;
    if (kind === "manifest" || isOfficeMessage(kind)) return keys.office;
    if (kind === "result") return keys.box;
    if (kind === "confirmation") {
      const sheet = state.voterWith(parse(ofVoter, body, "The confirmation").credential)?.sheet;
      demand(sheet, "unknown-credential", "The roll has no code sheet for this credential.");
      return sheet.confirmationKey;
    }
    const { guardian } = parse(ofGuardian, body, "A guardian's message");
    demand(guardian <= guardians.length, "out-of-turn", `The office has appointed no guardian ${guardian}.`);
    return guardians[guardian - 1];
  },

  ruleFor: (election, kind) => (tallyKindOf(election).messageKinds.includes(kind) ? tallyRule(kind) : RULES[kind]),
};
