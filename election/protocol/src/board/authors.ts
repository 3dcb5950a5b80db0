import * as z from "zod/mini";
import type { Message } from "../message.js";
import { demand } from "../refusal.js";
import { hex32, parse, whole } from "../shapes.js";
import { officeRules } from "./rules/office.js";
import type { ElectionState } from "./state.js";

const ofVoter = z.object({ credential: hex32 });
const ofGuardian = z.object({ guardian: whole(1) });

/** The public key that must have signed a message. It reads one field at most, since anybody can send a body. */
export function authorOf(state: ElectionState, { kind, body }: Message): string {
  const { setup, guardians } = state;
  const { keys } = setup.manifest;
  if (kind === "manifest" || kind in officeRules) return keys.office;
  if (kind === "result") return keys.box;
  if (kind === "ballot") return parse(ofVoter, body, "The ballot").credential;
  if (kind === "confirmation") {
    const sheet = state.voterWith(parse(ofVoter, body, "The confirmation").credential)?.sheet;
    demand(sheet, "unknown-credential", "The roll has no code sheet for this credential.");
    return sheet.confirmationKey;
  }
  const { guardian } = parse(ofGuardian, body, "A guardian's message");
  demand(guardian <= guardians.length, "out-of-turn", `The office has appointed no guardian ${guardian}.`);
  return guardians[guardian - 1];
}
