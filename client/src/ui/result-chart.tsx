import type { JSX } from "preact";
import { describe, numberInWords } from "@ostrakon/intl";
import { en as words } from "@ostrakon/locales/outcome";
import { blankOf, contestKindOf, explainOutcome, formatShare, outcomeOf } from "@ostrakon/protocol";
import type { Contest, Findings, Manifest, Standing } from "@ostrakon/protocol";
import { OptionName } from "./options.js";
import { translate, Translated } from "./translated.js";

/** Beyond this many rows, the options without a vote are only counted. */
const MAX_ROWS_WITH_ZEROS = 12;

interface ResultChartProps {
  readonly manifest: Manifest;
  readonly contest: Contest;
  readonly findings: Findings;
}

/** A bar chart that is also a table, so that a screen reader gets the same, and the outcome in words. */
export function ResultChart({ manifest, contest, findings }: ResultChartProps): JSX.Element {
  const result = outcomeOf(manifest, contest, findings);
  const { standings, base, blank = 0 } = result;
  // The isolates keep a right-to-left name from reordering the sentence around it.
  const [decision, ...basis] = explainOutcome(manifest, contest, result, (text) => {
    const name = translate(manifest, text);
    return /[\u0590-\u08ff\ufb1d-\ufefc\p{Bidi_Control}]/u.test(name) ? `\u2068${name}\u2069` : name;
  }).map((paragraph) => paragraph.map((sentence) => describe(words, sentence)).join(" "));
  const shown = standings.length > MAX_ROWS_WITH_ZEROS ? standings.filter(({ votes }) => votes > 0) : standings;
  const most = Math.max(1, blank, ...standings.map(({ votes }) => votes));
  const hasSeats = contestKindOf(contest).method !== "motion";
  const blankOption = result.withheld ? undefined : blankOf(contest);
  const title = <Translated manifest={manifest} text={contest.title} />;

  const row = ({ option, votes, outcome }: Standing): JSX.Element => (
    <tr key={option.id}>
      <th scope="row">
        <OptionName manifest={manifest} option={option} />{" "}
        {hasSeats && outcome === "won" && <span class="badge good">{words["badge-won"]}</span>}
        {hasSeats && outcome === "tied" && <span class="badge">{words["badge-tied"]}</span>}
        {outcome === "withdrawn" && <span class="badge">{words["badge-withdrawn"]}</span>}
        <div class={`bar ${outcome}`} style={{ inlineSize: `${(100 * votes) / most}%` }} />
      </th>
      <td class="number">{numberInWords(votes)}</td>
      <td class="number soft">{option.blank && base.of === "votes" ? "" : formatShare(votes, base.total)}</td>
    </tr>
  );

  return (
    <div class="result">
      {result.withheld ? (
        <p class="caption">{title}</p>
      ) : (
        <table class="chart">
          <caption>{title}</caption>
          <tbody>
            {shown.map(row)}
            {blankOption && row({ option: blankOption, votes: blank, outcome: "lost" })}
          </tbody>
        </table>
      )}
      {shown.length < standings.length && (
        <p class="soft">{words["options-without-votes"]({ count: standings.length - shown.length })}</p>
      )}
      <p class="outcome">{decision}</p>
      <p class="soft">{basis.join(" ")}</p>
    </div>
  );
}
