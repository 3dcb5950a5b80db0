/** A count in rounds: a chart that a reader can step through, a sentence for each round, and the exact figures. */
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { en as outcomeWords } from "@ostrakon/locales/outcome";
import { en } from "@ostrakon/locales/result-chart";
import { explainRounds, figuresOf, finalRoundOf, formatVotes, nameOf, unitsOf } from "@ostrakon/protocol";
import type { RoundsTabulation, Standing } from "@ostrakon/protocol";
import { OptionName } from "./options.js";
import { Figures } from "./result-figures.js";
import { CandidateName, namingFor, OutcomeBadge, paragraphText, withIndices, type ChartProps } from "./result-names.js";

const words = en.rounds;

type RoundsProps = ChartProps & { readonly tabulation: RoundsTabulation };

function sentencesOf({ manifest, contest, tabulation }: RoundsProps): string[] {
  const naming = namingFor(manifest);
  const names = contest.options.map((option) => nameOf({ option }, naming));
  return explainRounds(tabulation, names).map(paragraphText);
}

function Stepper({ at, count, go }: { at: number; count: number; go: (round: number) => void }): JSX.Element {
  const step = (to: number, label: string, arrow: string): JSX.Element => (
    <button
      type="button"
      aria-label={label}
      aria-disabled={to < 0 || to >= count}
      onClick={() => {
        go(Math.max(0, Math.min(count - 1, to)));
      }}
    >
      {arrow}
    </button>
  );
  return (
    <div class="stepper">
      {step(at - 1, words.previous, "‹")}
      <input
        type="range"
        min={1}
        max={count}
        value={at + 1}
        aria-label={words.choose}
        onInput={({ currentTarget }) => {
          go(currentTarget.valueAsNumber - 1);
        }}
      />
      {step(at + 1, words.next, "›")}
    </div>
  );
}

/** An option's votes in the last of these rounds, in a piece for each round that brought some. */
function Gains({ totals, quota, scale }: { totals: readonly number[]; quota: number; scale: number }): JSX.Element {
  // Votes that have since been passed on are not drawn.
  const kept = totals.map((_, i) => Math.min(...totals.slice(i)));
  const share = (votes: number): string => `${(100 * votes) / scale}%`;
  return (
    <div class="gains" aria-hidden="true">
      {kept.map((votes, i) => {
        const gain = i === 0 ? votes : votes - kept[i - 1];
        if (gain === 0) return null;
        return (
          <div key={i} class={i === 0 ? "first" : "gained"} style={{ inlineSize: share(gain) }}>
            {i > 0 && <span>{words.short({ round: i + 1 })}</span>}
          </div>
        );
      })}
      <div class="line" style={{ insetInlineStart: share(quota) }} />
    </div>
  );
}

interface FateProps extends Pick<Standing, "outcome"> {
  readonly tabulation: RoundsTabulation;
  readonly j: number;
  readonly at: number;
}

/** What has become of option `j` by round `at`. */
function Fate({ tabulation, outcome, j, at }: FateProps): JSX.Element {
  const rounds = tabulation.rounds.slice(0, at + 1);
  const won = 1 + rounds.findIndex(({ elected, remaining }) => elected.includes(j) || remaining.includes(j));
  const out = 1 + rounds.findIndex(({ excluded }) => excluded.includes(j));
  if (won > 0) return <span class="badge good">{words.won({ round: won })}</span>;
  if (out > 0 && outcome === "lost") return <span class="fate">{words.excluded({ round: out })}</span>;
  const isOver = rounds.length === tabulation.rounds.length;
  return <OutcomeBadge outcome={isOver || outcome === "withdrawn" ? outcome : "lost"} />;
}

/** The count up to round `at`. */
function Race({ at, ...props }: RoundsProps & { at: number }): JSX.Element {
  const { manifest, tabulation, titleId } = props;
  const { rounds } = tabulation;
  const last = rounds.length - 1;
  const scale = rounds.reduce((most, { totals, quota }) => Math.max(most, ...[quota, ...totals].map(Number)), 1);
  const row = ([standing, j]: readonly [Standing, number]): JSX.Element => {
    // An option that has won or left keeps the votes that it had then.
    const shown = Math.min(at, finalRoundOf(tabulation, j));
    const totals = rounds.slice(0, shown + 1).map((round) => round.totals[j]);
    const isWithdrawn = standing.outcome === "withdrawn";
    const hasWon = standing.outcome === "won" && (at === last || rounds[shown].elected.includes(j));
    return (
      <tr key={j} class={hasWon ? "won" : undefined}>
        <th scope="row">
          <div class="lane">
            <div>
              <CandidateName manifest={manifest} {...standing} />{" "}
              <Fate tabulation={tabulation} outcome={standing.outcome} j={j} at={at} />
            </div>
            {!isWithdrawn && <Gains totals={totals.map(Number)} quota={Number(rounds[shown].quota)} scale={scale} />}
          </div>
        </th>
        <td class="number">{isWithdrawn ? "–" : formatVotes(unitsOf(totals[shown]))}</td>
      </tr>
    );
  };
  return (
    <table class="chart rounds" aria-labelledby={titleId}>
      <thead>
        <tr>
          <th scope="col">{outcomeWords.option}</th>
          <th scope="col" class="number">
            {outcomeWords.votes}
          </th>
        </tr>
      </thead>
      <tbody>{withIndices(props).map(row)}</tbody>
    </table>
  );
}

export function RoundsChart(props: RoundsProps): JSX.Element {
  const { rounds, method } = props.tabulation;
  const last = rounds.length - 1;
  const [at, go] = useState(last);
  return (
    <>
      {last > 0 && (
        <div class="on-screen">
          <Stepper at={at} count={rounds.length} go={go} />
          <p class="step" aria-live="polite" aria-atomic="true">
            <strong>{words.step({ round: at + 1, rounds: rounds.length })}.</strong> {sentencesOf(props)[at]}
          </p>
        </div>
      )}
      <div class="on-screen">
        <Race {...props} at={at} />
      </div>
      {/* The minutes have the whole count, whichever round the reader has stepped to. */}
      <div class="on-paper">
        <Race {...props} at={last} />
      </div>
      <p class="key swatches" aria-hidden="true">
        <span class="first">{words.firstChoices}</span>
        {last > 0 && <span class="gained">{words.gained}</span>}
        <span class="line">{method === "irv" ? words.majority : words.quota}</span>
      </p>
      {last > 0 && <p class="key">{words.kept}</p>}
    </>
  );
}

export function RoundsWorking(props: RoundsProps): JSX.Element {
  const { manifest, contest, tabulation, titleId } = props;
  const { rounds, method } = tabulation;
  const rows = figuresOf(tabulation).map(({ option, totals }) => ({
    name: <OptionName manifest={manifest} option={contest.options[option]} />,
    cells: totals,
  }));
  return (
    <>
      <p class="part">{words.title}</p>
      <ol class="round-list">
        {sentencesOf(props).map((text, i) => (
          <li key={i}>{text}</li>
        ))}
      </ol>
      {Number(rounds.at(-1)?.exhausted) >= 0.01 && <p class="key">{outcomeWords["exhausted-key"]}</p>}
      <Figures
        titleId={titleId}
        foldedAs={en.exactFigures}
        legend={method === "irv" ? words.wholeKey : words.key}
        columns={rounds.map((_, i) => ({ heading: outcomeWords.round({ round: i + 1 }) }))}
        rows={[
          ...rows,
          { name: <em>{outcomeWords.exhausted}</em>, cells: rounds.map(({ exhausted }) => exhausted) },
          { name: <em>{method === "irv" ? words.majority : words.quota}</em>, cells: rounds.map(({ quota }) => quota) },
        ]}
      />
    </>
  );
}
