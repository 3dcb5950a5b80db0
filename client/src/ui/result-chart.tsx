import type { JSX } from "preact";
import { useId } from "preact/hooks";
import { explainOutcome, outcomeOf, type Contest, type Findings, type Manifest } from "@ostrakon/protocol";
import { Bars } from "./result-bars.js";
import { GradesChart, GradesWorking } from "./result-grades.js";
import { namingFor, paragraphText, type ChartProps } from "./result-names.js";
import { PairsChart, PairsWorking } from "./result-pairs.js";
import { RoundsChart, RoundsWorking } from "./result-rounds.js";
import { Translated } from "./translated.js";

interface ResultChartProps {
  readonly manifest: Manifest;
  readonly contest: Contest;
  readonly findings: Findings;
}

/** What stands before the outcome, and what explains it afterwards. */
function partsOf(props: ChartProps): { chart?: JSX.Element; working?: JSX.Element } {
  const { verdict, standings, tabulation } = props.outcome;
  if (standings.length === 0) return {};
  // The rounds name winners, which a contest that decides nothing must not seem to have.
  if (tabulation && "rounds" in tabulation && verdict === "ranked" && tabulation.rounds.length > 0) {
    const own = { ...props, tabulation };
    return { chart: <RoundsChart {...own} />, working: <RoundsWorking {...own} /> };
  }
  if (tabulation?.method === "schulze" && verdict !== "no-votes") {
    const own = { ...props, tabulation };
    return { chart: <PairsChart {...own} />, working: <PairsWorking {...own} /> };
  }
  if (tabulation?.method === "majority-judgment" && verdict !== "no-votes") {
    const own = { ...props, tabulation };
    return { chart: <GradesChart {...own} />, working: <GradesWorking {...own} /> };
  }
  return { chart: <Bars {...props} /> };
}

/** A contest's result: its chart, its outcome in words, and how the count came to that. */
export function ResultChart({ manifest, contest, findings }: ResultChartProps): JSX.Element {
  const titleId = useId();
  const outcome = outcomeOf(manifest, contest, findings);
  const { decision, warning, basis, notes } = explainOutcome(manifest, contest, outcome, namingFor(manifest));
  const { chart, working } = partsOf({ manifest, contest, outcome, titleId });
  // Above the outcome, the last round's sentence would be taken for the whole result.
  const hasRounds = chart?.type === RoundsChart;
  return (
    <div class={working ? "result long" : "result"}>
      <p class="caption" id={titleId}>
        <Translated manifest={manifest} text={contest.title} />
      </p>
      {!hasRounds && chart}
      <p class="outcome">{paragraphText(decision)}</p>
      {warning.length > 0 && <p class="notice">{paragraphText(warning)}</p>}
      <p class="basis soft">{basis.map(paragraphText).join(" ")}</p>
      {hasRounds && chart}
      {notes.map((note, i) => (
        <p key={i} class="note">
          {paragraphText(note)}
        </p>
      ))}
      {working}
    </div>
  );
}
