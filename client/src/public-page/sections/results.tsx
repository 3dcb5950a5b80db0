import type { JSX } from "preact";
import { en as outcomeWords } from "@ostrakon/locales/outcome";
import { en } from "@ostrakon/locales/public";
import { ResultChart } from "../../ui/result-chart.js";
import { translate } from "../../ui/translated.js";
import { statementOf } from "../verification/statement.js";
import { Downloads } from "./downloads.js";
import { Card, PrintButton, type SectionProps } from "./parts.js";

const words = en.result;

function AwaitedMerge({ shown: { manifest, report } }: SectionProps): JSX.Element | null {
  const { spellings = {}, phase } = report;
  const waiting = manifest.contests.filter(({ id }) => Object.hasOwn(spellings, id));
  if (phase !== "closed" || waiting.length === 0) return null;
  return (
    <Card id="result" title={words.title}>
      <p class="notice">
        {outcomeWords["awaits-merge"]({ titles: waiting.map(({ title }) => translate(manifest, title)) })}
      </p>
    </Card>
  );
}

export function Results(props: SectionProps): JSX.Element | null {
  const { page, shown } = props;
  const { manifest, report } = shown;
  const { counts } = report;
  if (!counts) return <AwaitedMerge {...props} />;
  const exposed = page.lookUp.exposed.value;
  const verdict = page.verification.verdict.value;
  const tone = exposed ? "bad" : ((verdict && statementOf(verdict, report, exposed)?.tone) ?? "plain");
  const findings = { ...report, counts };
  const rankings = tone === "good" && verdict?.name === "checked" ? verdict.rankings : undefined;
  return (
    <Card id="result" title={words.title}>
      <p class={`standing ${tone}`}>{words[tone]}</p>
      {manifest.contests.map((contest) => (
        <ResultChart key={contest.id} manifest={manifest} contest={contest} findings={findings} />
      ))}
      <Downloads manifest={manifest} findings={findings} rankings={rankings} />
      <PrintButton />
    </Card>
  );
}
