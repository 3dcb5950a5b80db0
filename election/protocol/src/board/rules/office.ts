/** What the rules for the office's messages have in common, in every format. */
import type * as z from "zod/mini";
import { fingerprintOf } from "../../election.js";
import { parse } from "../../encoding/shapes.js";
import { demand } from "../../refusal.js";
import type { Deed } from "../changes.js";
import { OFFICE_SHAPES, type OfficeBody, type OfficeKind } from "../office-messages.js";
import { pagesDigest } from "../page-files.js";
import type { ElectionState } from "../state.js";
import type { Step } from "../step.js";
import { demandPhase, electionOf, type Rule } from "./rule.js";

export interface Effect extends Partial<Step> {
  /** What goes into the public log of changes. */
  readonly deed?: Deed;
}

/** Refuses by throwing, and otherwise says what the message does once it is on the board. */
export type OfficeCheck<Kind extends OfficeKind> = (
  state: ElectionState,
  body: OfficeBody<Kind>,
  time: string,
) => Effect;

export function officeRule<Body extends { sequence: number }>(
  shape: z.ZodMiniType<Body>,
  check: (state: ElectionState, body: Body, time: string) => Effect,
): Rule {
  return (state, json, time) => {
    const body = parse(shape, json, "The office's message");
    const expected = state.officeMessages + 1;
    demand(body.sequence === expected, "out-of-turn", `The office's next message is number ${expected}.`);
    const effect = check(state, body, time);
    return {
      ...effect,
      apply(entry) {
        state.officeMessages++;
        effect.apply?.(entry);
        if (effect.deed) state.logChange({ position: entry.position, time, ...effect.deed });
      },
    };
  };
}

export const allDifferent = (items: readonly unknown[]): boolean => new Set(items).size === items.length;

export const checkGuardians: OfficeCheck<"guardians"> = (state, { keys, names }) => {
  const { count } = state.setup.manifest.guardians;
  demand(
    keys.length === count && names.length === count && allDifferent(keys),
    "mismatch",
    `The manifest calls for ${count} different guardians.`,
  );
  return {
    apply() {
      state.appoint(keys, names);
    },
  };
};

export const checkOpening: OfficeCheck<"open"> = (state, { fingerprint }) => {
  demandPhase(state, "setup");
  demand(fingerprint === fingerprintOf(electionOf(state)), "mismatch", "The office saw another election key.");
  demand(state.confirmed.size === state.guardians.length, "out-of-turn", "Not every guardian has confirmed the key.");
  const { group, keys } = electionOf(state);
  demand(!keys.some((key) => group.equals(key, group.identity)), "foreign-element", "The key would hide nothing.");
  demand(state.eligibleCount > 0, "out-of-turn", "The roll is empty.");
  return { apply: () => (state.phase = "open"), deed: { kind: "open", voters: state.eligibleCount } };
};

export const checkExtension: OfficeCheck<"extension"> = (state, { closes }, time) => {
  demandPhase(state, "setup", "open");
  demand(time < state.endOfVoting, "closed", "The closing time has passed, so it can no longer be moved.");
  demand(closes > state.closes, "mismatch", "An extension must move the closing time later.");
  // The manifest still shows the first closing time, so an extension is logged even before the opening.
  return { apply: () => (state.closes = closes), deed: { kind: "extension", from: state.closes, to: closes } };
};

/** The log of changes is all that the state keeps of a list of pages. */
export const pages = officeRule(OFFICE_SHAPES.pages, (state, { files }) => {
  demandPhase(state, "setup", "open", "closed");
  const [digest, replaces] = [pagesDigest(files), state.rareChanges.findLast((each) => each.kind === "pages")?.digest];
  demand(digest !== replaces, "duplicate", "These pages are the recorded ones already.");
  return { deed: { kind: "pages", digest, files: files.length, ...(replaces && { replaces }) } };
});
