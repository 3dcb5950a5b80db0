import type { Problem as Sentence } from "@ostrakon/locales/changes";
import type { Change } from "../board/changes.js";
import { credentialKindNameOf } from "../credentials/credential-kind.js";
import type { Manifest } from "../manifest/manifest.js";

function explainRollChange(change: Extract<Change, { kind: "roll" }>, manifest: Manifest): Sentence[] {
  const sentences: Sentence[] = [];
  const { removed, removedWeight: weight = 0, annulled } = change;
  if (removed) sentences.push({ code: "voters-removed", params: { removed, weighted: weight !== removed, weight } });
  if (change.added > 0)
    sentences.push({ code: change.weight === change.added ? "voters-added" : "weighted-voters-added", params: change });
  if (change.replaced > 0)
    sentences.push({
      code: credentialKindNameOf(manifest) === "certificate" ? "identities-replaced" : "codes-replaced",
      params: change,
    });
  if (change.hadVoted > 0) sentences.push({ code: "had-voted", params: change });
  if (annulled) sentences.push({ code: "ballots-annulled", params: { annulled } });
  return sentences.length > 0 ? sentences : [{ code: "roll-unchanged", params: {} }];
}

/** Chooses the sentences of the catalogue `changes` that say what the office did. They do not say when. */
export function explainChange(change: Change, manifest: Manifest, guardianNames: readonly string[]): Sentence[] {
  const zoned = (instant: string) => ({ instant, timeZone: manifest.timezone });
  const [language] = manifest.languages;
  switch (change.kind) {
    case "open":
      return [{ code: "opened", params: change }];
    case "roll":
      return explainRollChange(change, manifest);
    case "extension":
      return [{ code: "extended", params: { from: zoned(change.from), to: zoned(change.to) } }];
    case "pages":
      return [{ code: change.replaces ? "pages-changed" : "pages-recorded", params: change }];
    case "start":
      return [{ code: "started", params: {} }];
    case "withdrawal": {
      // A log that is shown on the box's word may name an option that does not exist.
      const contest = manifest.contests.find(({ id }) => id === change.contest);
      const option = contest?.options.find(({ id }) => id === change.option);
      const params = {
        contest: contest?.title[language] ?? change.contest,
        option: option?.name[language] ?? change.option,
      };
      return [{ code: "option-withdrawn", params }];
    }
    case "notice":
      return [{ code: "notice-given", params: { text: change.text[language] } }];
    case "cancel":
      return [{ code: "cancelled", params: { hasReason: change.reason !== undefined, reason: change.reason ?? "" } }];
    case "revocations": {
      const { number, issued, revoked, annulled } = change;
      const params = { numbered: number !== undefined, number: number ?? "", issued: zoned(issued), revoked };
      const published: Sentence = { code: "revocations-published", params };
      return annulled ? [published, { code: "ballots-annulled", params: { annulled } }] : [published];
    }
    case "stop":
      return [{ code: "stopped-early", params: { due: zoned(change.due) } }];
    case "waiver":
      return [{ code: "list-waived", params: {} }];
    case "close":
      return change.time < change.due && manifest.format === 1
        ? [{ code: "closed-early", params: { due: zoned(change.due) } }]
        : [{ code: "closed", params: {} }];
    case "merge": {
      const contest = manifest.contests.find(({ id }) => id === change.contest)?.title[language] ?? change.contest;
      return [{ code: "spellings-merged", params: { ...change, contest } }];
    }
    case "round": {
      // A log that is shown on the box's word may name a guardian who does not exist.
      const names = change.quorum.map((guardian) => guardianNames.at(guardian - 1) ?? `#${guardian}`);
      return [{ code: "decryption-requested", params: { names } }];
    }
  }
}
