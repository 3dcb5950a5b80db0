import * as z from "zod/mini";
import { countsShape, type Counts } from "../../choices.js";
import { canonicalJson } from "../../encoding/canonical.js";
import { hex32, parse, whole } from "../../encoding/shapes.js";
import type { Manifest } from "../../manifest/manifest.js";
import { demand } from "../../refusal.js";
import { acceptedShape } from "../../secrecy/shapes.js";
import { detailsShape } from "../../tally/details.js";
import type { Tally } from "../../tally/tally.js";
import type { ElectionState } from "../state.js";
import { demandPhase, type Rule } from "./rule.js";

/** All of it is held against what the count gives. */
const resultShape = z.object({
  counts: countsShape,
  accepted: z.optional(acceptedShape),
  invalid: z.optional(whole(0)),
  details: z.optional(detailsShape),
  lot: z.optional(hex32),
});

/** The tally, if it awaits neither a guardian nor the office, and there is no result yet. It is then the box's turn. */
export const finishedTally = ({ phase, tally }: ElectionState): Tally | undefined =>
  phase === "closed" && tally?.awaited().length === 0 && !tally.writeIns?.unmerged ? tally : undefined;

function demandSameCounts({ contests, languages: [language] }: Manifest, stated: Counts, actual: Counts): void {
  for (const { id, title, options } of contests.filter((contest) => Object.hasOwn(actual, contest.id))) {
    for (const option of options) {
      const votes = actual[id][option.id];
      const claimed =
        Object.hasOwn(stated, id) && Object.hasOwn(stated[id], option.id) ? stated[id][option.id] : "nothing";
      demand(
        claimed === votes,
        "wrong-result",
        `The count is wrong. For "${option.name[language]}" in "${title[language]}" the result says ${claimed}, and the ballots give ${votes}.`,
      );
    }
  }
}

export const result: Rule = (state, json) => {
  const stated = parse(resultShape, json, "The result");
  demandPhase(state, "closed");
  demand(!state.tally?.writeIns?.unmerged, "out-of-turn", "The office has not merged the names that were written in.");
  const tally = finishedTally(state);
  demand(tally, "out-of-turn", "The result has no proof: no quorum of guardians has finished decrypting.");
  return {
    async verify(tools) {
      const actual = await tally.result(tools);
      demandSameCounts(state.setup.manifest, stated.counts, actual.counts);
      demand(
        canonicalJson(json) === canonicalJson(actual),
        "wrong-result",
        "The result is not what the guardians proved.",
      );
    },
    apply() {
      state.phase = "counted";
      state.counts = stated.counts;
      state.accepted = stated.accepted;
      state.invalid = stated.invalid;
      state.details = stated.details;
      state.lot = stated.lot;
    },
  };
};
