/** A table of figures that may be wider than the page. A screen scrolls it, and on paper it goes on in further blocks. */
import type { ComponentChildren, JSX } from "preact";
import { useId } from "preact/hooks";
import { en as outcomeWords } from "@ostrakon/locales/outcome";

export interface Column {
  readonly heading: string;
  /** What a screen reader says after a heading that is only a number. */
  readonly name?: string;
}

export interface FigureRow {
  readonly name: ComponentChildren;
  readonly cells: readonly string[];
  readonly isMarked?: (column: number) => boolean;
}

interface FiguresProps {
  readonly titleId: string;
  /** What the figures are. */
  readonly legend: string;
  readonly columns: readonly Column[];
  readonly rows: readonly FigureRow[];
  /** What a screen reader says after a marked figure. */
  readonly mark?: string;
}

/** About how many digits fit on A4 or Letter beside the names. */
const DIGITS_ON_PAPER = 80;

function Block({ columns, rows, mark, from, to }: FiguresProps & { from: number; to: number }): JSX.Element {
  return (
    <table>
      <thead>
        <tr>
          <th scope="col">{outcomeWords.option}</th>
          {columns.slice(from, to).map(({ heading, name }, i) => (
            <th key={i} scope="col" class="number" title={name}>
              <bdi>{heading}</bdi>
              {name && <span class="unseen"> {name}</span>}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ name, cells, isMarked }, r) => {
          const own = cells.slice(from, to);
          if (own.every((cell) => cell === "")) return null;
          return (
            <tr key={r}>
              <th scope="row">{name}</th>
              {own.map((cell, i) => (
                <td key={i} class="number">
                  {isMarked?.(from + i) ? (
                    <strong>
                      {cell}
                      <span class="unseen"> {mark}</span>
                    </strong>
                  ) : (
                    cell
                  )}
                </td>
              ))}
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

/** With `foldedAs`, a screen shows only that label until it is opened. */
export function Figures({ foldedAs, ...props }: FiguresProps & { foldedAs?: string }): JSX.Element {
  const { titleId, legend, columns, rows } = props;
  const legendId = useId();
  const texts = [...columns.map(({ heading }) => heading.slice(0, 12)), ...rows.flatMap(({ cells }) => cells)];
  const widest = texts.reduce((most, { length }) => Math.max(most, length), 0);
  const blocks = Math.ceil(columns.length / Math.floor(DIGITS_ON_PAPER / (widest + 2)));
  const size = Math.ceil(columns.length / blocks);
  const onScreen = (
    <>
      <p class="key" id={legendId}>
        {legend}
      </p>
      <div class="figures" role="group" aria-labelledby={`${titleId} ${legendId}`} tabIndex={0}>
        <Block {...props} from={0} to={columns.length} />
      </div>
    </>
  );
  return (
    <>
      <div class="on-screen">
        {foldedAs ? (
          <details>
            <summary>{foldedAs}</summary>
            {onScreen}
          </details>
        ) : (
          onScreen
        )}
      </div>
      <div class="on-paper figures">
        {foldedAs && <p class="part">{foldedAs}</p>}
        <p class="key">{legend}</p>
        {Array.from({ length: blocks }, (_, b) => (
          <Block key={b} {...props} from={b * size} to={(b + 1) * size} />
        ))}
      </div>
    </>
  );
}
