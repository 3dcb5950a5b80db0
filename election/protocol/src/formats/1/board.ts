/** The messages of record format 1, and the rule that each follows. */
import * as z from "zod/mini";
import { attestation } from "../../board/rules/attestation.js";
import { ballotRule, confirmation } from "../../board/rules/ballot.js";
import { checkConfirmation, guardianKey, guardianShares } from "../../board/rules/ceremony.js";
import { checkSettings } from "../../board/rules/manifest.js";
import { result } from "../../board/rules/result.js";
import { electionOf, type Rule } from "../../board/rules/rule.js";
import { tallyRule } from "../../board/rules/tally.js";
import { namingSender } from "../../ceremony/naming.js";
import { fingerprintOf } from "../../election.js";
import { hex32, parse, whole } from "../../encoding/shapes.js";
import type { MessageKind } from "../../message.js";
import { demand } from "../../refusal.js";
import type { BoardFormat } from "../format.js";
import { officeRules } from "./office.js";
import { tallyKindOf } from "./tallies.js";

const MAX_CASTS = 20;

const confirmationShape = z.strictObject({ guardian: whole(1), fingerprint: hex32, ceremony: hex32 });

const guardianConfirmation = namingSender((state, json) => {
  const { guardian, fingerprint, ceremony } = parse(confirmationShape, json, "A guardian's confirmation");
  const step = checkConfirmation(state, guardian, ceremony);
  demand(
    fingerprint === fingerprintOf(electionOf(state)),
    "mismatch",
    `Guardian ${guardian} saw another election key.`,
  );
  return step;
});

const RULES: Readonly<Partial<Record<MessageKind, Rule>>> = {
  manifest: ({ setup }) => ({ verify: ({ engine }) => checkSettings(engine, setup), apply: () => undefined }),
  ...officeRules,
  "guardian-key": guardianKey,
  "guardian-shares": guardianShares,
  "guardian-confirmation": guardianConfirmation,
  ballot: ballotRule(({ casts }) => {
    demand(casts < MAX_CASTS, "too-many-votes", `A credential may cast at most ${MAX_CASTS} ballots.`);
  }),
  confirmation,
  attestation,
  result,
};

export const board1: BoardFormat = {
  ruleFor: (election, kind) => (tallyKindOf(election).messageKinds.includes(kind) ? tallyRule(kind) : RULES[kind]),
};
