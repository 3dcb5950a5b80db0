/** What a team's ceremony has beyond the shared steps: appointing anew, and showing that a key is still at hand. */
import * as z from "zod/mini";
import { OFFICE_SHAPES } from "../../board/office-messages.js";
import { checkConfirmation } from "../../board/rules/ceremony.js";
import { allDifferent, checkGuardians, officeRule } from "../../board/rules/office.js";
import { demandPhase } from "../../board/rules/rule.js";
import { isRecent } from "../../ceremony/awaited.js";
import { namingSender } from "../../ceremony/naming.js";
import { CLOCK_TOLERANCE_MS } from "../../clock.js";
import { hex32, instant, parse, whole } from "../../encoding/shapes.js";
import { demand } from "../../refusal.js";
import { demandOwnKeys, manifestOf } from "./roles.js";

/** Marks that turn the direction of text, with which one name can be made to look like another. */
export const DIRECTION_MARKS = /[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]/;

/** Names with the same result count as equal. It rests on no version of Unicode. */
export const foldName = (name: string): string =>
  name.replace(/[\s\u00ad\u200b-\u200d\u2060]/g, "").replace(/[A-Z]/g, (letter) => letter.toLowerCase());

export const guardians = officeRule(OFFICE_SHAPES.guardians, (state, body, time) => {
  const { keys, names } = body;
  demandPhase(state, "setup");
  demand(state.shares.size === 0, "duplicate", "A guardian has dealt shares, so no others can be appointed.");
  const effect = checkGuardians(state, body, time);
  demandOwnKeys(manifestOf(state), keys);
  const isOnRoll = keys.some((key) => state.lastHolderOf(key) !== undefined || state.hasConfirmationKey(key));
  demand(!isOnRoll, "duplicate", "A guardian's key is on the roll.");
  demand(!names.some((name) => DIRECTION_MARKS.test(name)), "malformed", "A name has a mark that turns its direction.");
  demand(allDifferent(names.map(foldName)), "duplicate", "Two guardians have the same name.");
  return effect;
});

/** One wrong clock would otherwise answer the roll call for years. */
function demandPast(guardian: number, stated: string, time: string): void {
  const isPast = Date.parse(stated) - Date.parse(time) <= CLOCK_TOLERANCE_MS;
  demand(isPast, "out-of-turn", `Guardian ${guardian} states a time that has not come.`);
}

const presenceShape = z.strictObject({ guardian: whole(1), time: instant });

export const guardianConfirmation = namingSender((state, json, time) => {
  const body = parse(z.extend(presenceShape, { ceremony: hex32 }), json, "A guardian's confirmation");
  const step = checkConfirmation(state, body.guardian, body.ceremony);
  demandPast(body.guardian, body.time, time);
  return {
    apply(entry) {
      step.apply(entry);
      state.presences.set(body.guardian, body.time);
    },
  };
});

/** With the limit on its age, this keeps a guardian from filling the board. */
const PRESENCE_GAP_MS = 24 * 3_600_000;

/** The guardian has loaded their key. */
export const presence = namingSender((state, json, time) => {
  const { guardian, time: stated } = parse(presenceShape, json, "A guardian's presence");
  demandPhase(state, "setup", "open", "closed");
  // The close names the entry before it. A box that could slip one in would get the office to sign a second close.
  demand(state.phase !== "open" || !state.stop, "out-of-turn", "The office is closing the board.");
  const before = state.presences.get(guardian);
  demand(before, "out-of-turn", `Guardian ${guardian} has not confirmed the key.`);
  const isNew = Date.parse(stated) - Date.parse(before) >= PRESENCE_GAP_MS;
  demand(isNew, "duplicate", `Guardian ${guardian} was present less than a day before.`);
  demandPast(guardian, stated, time);
  demand(isRecent(stated, time), "out-of-turn", `Guardian ${guardian}'s presence is too old to answer a roll call.`);
  return { apply: () => state.presences.set(guardian, stated) };
});
