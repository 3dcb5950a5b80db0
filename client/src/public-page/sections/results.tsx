import type { JSX } from "preact";
import { ResultChart } from "../../ui/result-chart.js";
import { statementOf } from "../verification/statement.js";
import { Card, type SectionProps } from "./parts.js";

const STANDING = {
  good: "This browser has verified the result.",
  plain: "As the ballot box reports it. This browser has not verified it.",
  bad: "A check in this browser has FAILED. Read its verdict below before you rely on this result.",
};

export function Results({ page, shown: { manifest, report } }: SectionProps): JSX.Element | null {
  const { counts, groups } = report;
  if (!counts) return null;
  const exposed = page.lookUp.exposed.value;
  const verdict = page.verification.verdict.value;
  const tone = exposed ? "bad" : ((verdict && statementOf(verdict, report, exposed)?.tone) ?? "plain");
  return (
    <Card id="result" title="Result">
      <p class={`standing ${tone}`}>{STANDING[tone]}</p>
      {manifest.contests.map((contest) => (
        <ResultChart key={contest.id} manifest={manifest} contest={contest} counts={counts} groups={groups} />
      ))}
      <div class="actions screen-only">
        <button
          type="button"
          onClick={() => {
            print();
          }}
        >
          Print the minutes
        </button>
      </div>
    </Card>
  );
}
