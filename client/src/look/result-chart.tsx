import type { JSX } from "preact";
import { standingsOf, type Contest, type Counts, type Manifest } from "@ostrakon/protocol";
import { Translated } from "./translated.js";

/** Beyond this many rows, the options without a vote are only counted. */
const MAX_ROWS_WITH_ZEROS = 12;

/** A bar chart that is also a table, so that a screen reader gets the same. */
export function ResultChart({
  manifest,
  contest,
  counts,
}: {
  manifest: Manifest;
  contest: Contest;
  counts: Counts;
}): JSX.Element {
  const standings = standingsOf(contest, counts);
  const shown = standings.length > MAX_ROWS_WITH_ZEROS ? standings.filter(({ votes }) => votes > 0) : standings;
  const most = Math.max(1, standings[0].votes);
  return (
    <>
      <table class="chart">
        <caption>
          <Translated manifest={manifest} text={contest.title} />
        </caption>
        <tbody>
          {shown.map(({ option, votes, outcome }) => (
            <tr key={option.id}>
              <th scope="row">
                <Translated manifest={manifest} text={option.name} />{" "}
                {outcome === "won" && <span class="badge good">Wins</span>}
                {outcome === "tied" && <span class="badge">Tied</span>}
              </th>
              <td aria-hidden="true">
                <div class={`bar ${outcome}`} style={{ inlineSize: `${(100 * votes) / most}%` }} />
              </td>
              <td class="number">{votes.toLocaleString()}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {shown.length < standings.length && <p class="soft">{standings.length - shown.length} options got no vote.</p>}
    </>
  );
}
