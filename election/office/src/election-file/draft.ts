import { FORMAT, type Manifest2 } from "@ostrakon/protocol";

type Given = "id" | "keys" | "trial" | "codeService" | "team";

/** An election as its file describes it: a manifest without what is settled when it goes onto a box. */
export type Draft = Omit<Manifest2, Given | "format">;

export const manifestOf = (draft: Draft, given: Pick<Manifest2, Given>): Manifest2 => ({
  ...draft,
  ...given,
  format: FORMAT,
});
