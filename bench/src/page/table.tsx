import type { JSX } from "preact";
import { en as words } from "@ostrakon/locales/bench";
import { median, type Row } from "./measure.js";

export function formatMs(ms: number): string {
  const [value, unit] = ms >= 1000 ? [ms / 1000, "s"] : ms >= 1 ? [ms, "ms"] : [ms * 1000, "µs"];
  return `${Number(value.toPrecision(3))} ${unit}`;
}

const labelOf = ({ work, part }: Row): string => (part ? `${work}: ${part}` : String(work));

/** Rows on the same work stand together, each with a bar to the scale of the slowest. */
function Group({ rows }: { rows: readonly Row[] }): JSX.Element {
  const medians = rows.filter(({ samples }) => samples.length > 0).map(({ samples }) => median(samples));
  const [fastest, slowest] = [Math.min(...medians), Math.max(...medians)];
  return (
    <tbody>
      {rows.map((row, i) => {
        const { contender, samples, note } = row;
        const middle = median(samples);
        return (
          <tr key={contender}>
            {i === 0 && (
              <th scope="rowgroup" rowSpan={rows.length}>
                {labelOf(row)}
              </th>
            )}
            <td class="contender">{contender}</td>
            {samples.length === 0 ? (
              <td colSpan={5} class="failed">
                {words.results.failed({ note })}
              </td>
            ) : (
              <>
                <td class="number">{formatMs(middle)}</td>
                <td class="number soft">
                  {words.results.between({ least: formatMs(samples[0]), most: formatMs(samples[samples.length - 1]) })}
                </td>
                <td class="number">{fastest > 0 ? `${(middle / fastest).toFixed(1)}×` : ""}</td>
                <td class="bars" aria-hidden="true">
                  <div
                    class={middle === fastest ? "bar won" : "bar"}
                    style={{ inlineSize: `${(100 * middle) / slowest}%` }}
                  />
                </td>
                <td class="soft">
                  {[words.results.correct({ count: samples.length }), note].filter(Boolean).join(", ")}
                </td>
              </>
            )}
          </tr>
        );
      })}
    </tbody>
  );
}

export function ResultTable({ rows, work }: { rows: readonly Row[]; work: string }): JSX.Element {
  return (
    <div class="scrolls" role="region" aria-label={words.results.title} tabIndex={0}>
      <table class="results">
        <thead>
          <tr>
            <th scope="col">{work}</th>
            <th scope="col">{words.results.contender}</th>
            {[words.results.median, words.results.range, words.results.ratio].map((heading) => (
              <th key={heading} scope="col" class="number">
                {heading}
              </th>
            ))}
            <td class="bars" aria-hidden="true" />
            <th scope="col">{words.results.runs}</th>
          </tr>
        </thead>
        {[...new Set(rows.map(labelOf))].map((label) => (
          <Group key={label} rows={rows.filter((row) => labelOf(row) === label)} />
        ))}
      </table>
    </div>
  );
}
