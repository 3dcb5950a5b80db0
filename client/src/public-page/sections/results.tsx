import type { JSX } from "preact";
import { en } from "@ostrakon/locales/public";
import { ResultChart } from "../../ui/result-chart.js";
import { statementOf } from "../verification/statement.js";
import { Card, PrintButton, type SectionProps } from "./parts.js";

const words = en.result;

export function Results({ page, shown: { manifest, report } }: SectionProps): JSX.Element | null {
  const { counts } = report;
  if (!counts) return null;
  const exposed = page.lookUp.exposed.value;
  const verdict = page.verification.verdict.value;
  const tone = exposed ? "bad" : ((verdict && statementOf(verdict, report, exposed)?.tone) ?? "plain");
  return (
    <Card id="result" title={words.title}>
      <p class={`standing ${tone}`}>{words[tone]}</p>
      {manifest.contests.map((contest) => (
        <ResultChart key={contest.id} manifest={manifest} contest={contest} findings={{ ...report, counts }} />
      ))}
      <PrintButton />
    </Card>
  );
}
