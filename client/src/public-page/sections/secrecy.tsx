import type { JSX } from "preact";
import { en } from "@ostrakon/locales/public";
import { tallyOf, type Contest, type Manifest } from "@ostrakon/protocol";
import { translate } from "../../ui/translated.js";
import { Card, type SectionProps } from "./parts.js";

const words = en.secrecy;

/** A sentence for each thing that is decrypted. It names its contests, unless it holds for all. */
function publishedIn(manifest: Manifest): string[] {
  const isPublished = (contest: Contest): boolean => tallyOf(manifest, contest) === "shuffled";
  const rules: [string, (contest: Contest) => boolean][] = [
    [words.published.sums, (contest) => !isPublished(contest)],
    [words.published.shuffled, isPublished],
    [words.published.rankings, (contest) => isPublished(contest) && contest.type === "ranked"],
    [words.published.names, ({ writeIns }) => writeIns !== undefined],
  ];
  return rules.flatMap(([rule, holds]) => {
    const titles = manifest.contests.filter(holds).map(({ title }) => translate(manifest, title));
    if (titles.length === 0) return [];
    return titles.length === manifest.contests.length ? rule : words.forContests({ rule, titles });
  });
}

/** What the election's own rules let the guardians decrypt. Format 1 has no such rules. */
export function Secrecy({ shown: { manifest, report } }: SectionProps): JSX.Element | null {
  if (manifest.format === 1 || report.phase === "cancelled") return null;
  const { minimumBallots, weightedTotals, maxWeight, contests } = manifest;
  const { withheld = {}, counts } = report;
  // With a minimum of one ballot, every ballot covers its own weight.
  const weights = weightedTotals === "always" || minimumBallots === 1 ? words.anyWeights : words.coveredWeights;
  // Once there is a result, that says it for each contest.
  const titles = counts
    ? []
    : contests.filter(({ id }) => Object.hasOwn(withheld, id)).map(({ title }) => translate(manifest, title));
  return (
    <Card id="secrecy" title={words.title}>
      <ul class="rules">
        {publishedIn(manifest).map((rule) => (
          <li key={rule}>{rule}</li>
        ))}
        <li>{words.minimum({ minimumBallots })}</li>
        {maxWeight > 1 && <li>{weights}</li>}
      </ul>
      {titles.length > 0 && <p class="notice">{words.withheld({ titles })}</p>}
    </Card>
  );
}
