import type { JSX } from "preact";
import { numberInWords } from "@ostrakon/intl";
import { en as words } from "@ostrakon/locales/outcome";
import { blankOf, contestKindOf, formatAverage, formatShare, leadingOf, type Standing } from "@ostrakon/protocol";
import { CandidateName, OutcomeBadge, type ChartProps } from "./result-names.js";

/** Beyond this many rows, the options without a vote are only counted. */
const MAX_ROWS_WITH_ZEROS = 12;

const HEADINGS = {
  irv: words["first-choices"],
  stv: words["first-choices"],
  meek: words["first-choices"],
  schulze: words["ranked-by"],
  total: words.points,
  "majority-judgment": words.points,
};

/** A bar chart of a contest's counts that is also a table, so that a screen reader gets the same. */
export function Bars({ manifest, contest, outcome, titleId }: ChartProps): JSX.Element {
  const { base, blank = 0 } = outcome;
  const { shown: standings, further } = leadingOf(outcome.standings);
  const shown = standings.length > MAX_ROWS_WITH_ZEROS ? standings.filter(({ votes }) => votes > 0) : standings;
  const blankOption = blankOf(contest);
  const most = Math.max(1, blankOption ? blank : 0, ...standings.map(({ votes }) => votes));
  const hasSeats = contestKindOf(contest).method !== "motion";
  const hasPoints = contest.type === "score";

  const row = (standing: Standing, key: number): JSX.Element => (
    <tr key={key}>
      <th scope="row">
        <CandidateName manifest={manifest} {...standing} />{" "}
        {(hasSeats || standing.outcome === "withdrawn") && <OutcomeBadge {...standing} />}
        <div class={`bar ${standing.outcome}`} style={{ inlineSize: `${(100 * standing.votes) / most}%` }} />
      </th>
      <td class="number">{numberInWords(standing.votes)}</td>
      <td class="number soft">
        {standing.option?.blank && base.of === "votes"
          ? ""
          : (hasPoints ? formatAverage : formatShare)(standing.votes, base.total)}
      </td>
    </tr>
  );

  return (
    <>
      <table class="chart" aria-labelledby={titleId}>
        {contest.method && (
          <thead>
            <tr>
              <th scope="col">{words.option}</th>
              <th scope="col" class="number">
                {HEADINGS[contest.method]}
              </th>
              <th scope="col" class="number">
                {hasPoints ? words.average : words.share}
              </th>
            </tr>
          </thead>
        )}
        <tbody>
          {shown.map(row)}
          {blankOption && row({ option: blankOption, votes: blank, outcome: "lost" }, shown.length)}
        </tbody>
      </table>
      {shown.length < standings.length && (
        <p class="soft">{words["options-without-votes"]({ count: standings.length - shown.length })}</p>
      )}
      {further.length > 0 && (
        <p class="soft">{words["further-names"]({ count: further.length, votes: further[0].votes })}</p>
      )}
    </>
  );
}
