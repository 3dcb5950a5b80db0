import { FORMAT, type Manifest2 } from "@ostrakon/protocol";

type Given = "id" | "keys" | "trial" | "codeService" | "team";

/** An election as its file describes it: a manifest without what is settled when it goes onto a box. */
export type Draft = Omit<Manifest2, Given | "format">;

export const manifestOf = (draft: Draft, given: Pick<Manifest2, Given>): Manifest2 => ({
  ...draft,
  ...given,
  format: FORMAT,
});

const NO_KEY = "0".repeat(64);
/** Stand for what a box settles, so that a draft can be checked as a manifest. */
export const PLACEHOLDERS = {
  id: "0".repeat(32),
  trial: false,
  keys: { office: NO_KEY, box: NO_KEY },
  team: { office: NO_KEY, keys: 2, expires: new Date(0).toISOString(), consent: NO_KEY + NO_KEY },
};
