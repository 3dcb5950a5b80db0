/** The messages of record format 2, and the rule that each follows. */
import { attestation } from "../../board/rules/attestation.js";
import { ballotRule, confirmation } from "../../board/rules/ballot.js";
import { guardianKey, guardianShares } from "../../board/rules/ceremony.js";
import { pages } from "../../board/rules/office.js";
import { result } from "../../board/rules/result.js";
import { demandPhase, type Rule } from "../../board/rules/rule.js";
import { tallyRule } from "../../board/rules/tally.js";
import type { MessageKind } from "../../message.js";
import { demand } from "../../refusal.js";
import type { BoardFormat } from "../format.js";
import { guardianConfirmation, guardians, presence } from "./ceremony.js";
import { close, confirmations, stop, waiver } from "./closing.js";
import { cancel, notice, withdrawal } from "./corrections.js";
import { draft, manifest } from "./drafts.js";
import { extension, open, roll, start } from "./opening.js";
import { demandNotRevoked, revocations } from "./revocations.js";
import { interimRule, merge } from "./write-ins.js";

const FREE_CASTS = 20;
const CAST_GAP_MINUTES = 5;

/** A rate keeps one voter from filling the board, and still lets nobody use a voter's ballots up for good. */
const ballot = ballotRule(({ casts, castAt = "" }, time) => {
  demand(
    casts < FREE_CASTS || Date.parse(time) - Date.parse(castAt) >= CAST_GAP_MINUTES * 60_000,
    "too-many-votes",
    `After ${FREE_CASTS} ballots, a credential may cast one every ${CAST_GAP_MINUTES} minutes.`,
  );
}, demandNotRevoked);

const inSetUp =
  (rule: Rule): Rule =>
  (state, body, time) => {
    demandPhase(state, "setup");
    return rule(state, body, time);
  };

const RULES: Readonly<Partial<Record<MessageKind, Rule>>> = {
  manifest,
  draft,
  guardians,
  "guardian-key": inSetUp(guardianKey),
  "guardian-shares": inSetUp(guardianShares),
  "guardian-confirmation": inSetUp(guardianConfirmation),
  presence,
  roll,
  pages,
  open,
  start,
  ballot,
  confirmation,
  extension,
  withdrawal,
  notice,
  cancel,
  revocations,
  stop,
  confirmations,
  waiver,
  close,
  attestation,
  shuffle: tallyRule("shuffle"),
  blinding: tallyRule("blinding"),
  decryption: tallyRule("decryption"),
  "write-ins": interimRule("write-ins"),
  spellings: interimRule("spellings"),
  merge,
  result,
};

export const board2: BoardFormat = { ruleFor: (_, kind) => RULES[kind] };
