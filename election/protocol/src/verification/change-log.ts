import type { Problem as Sentence } from "@ostrakon/locales/changes";
import type { Change } from "../board/changes.js";
import { credentialKindNameOf } from "../credentials/credential-kind.js";
import type { Manifest } from "../manifest/manifest.js";

function explainRollChange(change: Extract<Change, { kind: "roll" }>, manifest: Manifest): Sentence[] {
  const sentences: Sentence[] = [];
  if (change.added > 0)
    sentences.push({ code: change.weight === change.added ? "voters-added" : "weighted-voters-added", params: change });
  if (change.replaced > 0)
    sentences.push({
      code: credentialKindNameOf(manifest) === "certificate" ? "identities-replaced" : "codes-replaced",
      params: change,
    });
  if (change.hadVoted > 0) sentences.push({ code: "had-voted", params: change });
  return sentences.length > 0 ? sentences : [{ code: "roll-unchanged", params: {} }];
}

/** Chooses the sentences of the catalogue `changes` that say what the office did. They do not say when. */
export function explainChange(change: Change, manifest: Manifest, guardianNames: readonly string[]): Sentence[] {
  const zoned = (instant: string) => ({ instant, timeZone: manifest.timezone });
  switch (change.kind) {
    case "open":
      return [{ code: "opened", params: change }];
    case "roll":
      return explainRollChange(change, manifest);
    case "extension":
      return [{ code: "extended", params: { from: zoned(change.from), to: zoned(change.to) } }];
    case "pages":
      return [{ code: change.replaces ? "pages-changed" : "pages-recorded", params: change }];
    case "close":
      return change.time < change.due
        ? [{ code: "closed-early", params: { due: zoned(change.due) } }]
        : [{ code: "closed", params: {} }];
    case "round": {
      // A log that is shown on the box's word may name a guardian who does not exist.
      const names = change.quorum.map((guardian) => guardianNames.at(guardian - 1) ?? `#${guardian}`);
      return [{ code: "decryption-requested", params: { names } }];
    }
  }
}
