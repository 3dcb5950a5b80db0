import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import uPlot from "uplot";
import { en as words } from "@ostrakon/locales/bench";
import { median, type Row } from "./measure.js";
import { formatMs } from "./table.js";

/** Okabe and Ito's, which stay apart for colour-blind readers. */
const COLOURS = ["#d55e00", "#0072b2", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#8c8c8c"];
const DASHES = [[], [8, 5], [2, 4]];
// eslint-disable-next-line @typescript-eslint/no-unsafe-enum-assignment -- uPlot's enum exists only in its types.
const LOGARITHMIC: uPlot.Scale.Distr = 3;

const seriesOf = ({ contender, part }: Row): string => (part ? `${contender}, ${part}` : contender);

function draw(holder: HTMLElement, rows: readonly Row[], work: string): uPlot {
  const sizes = [...new Set(rows.map((row) => Number(row.work)))].sort((a, b) => a - b);
  const names = [...new Set(rows.map(seriesOf))];
  const parts = [...new Set(rows.map(({ part }) => part))];
  const values = names.map((name) =>
    sizes.map((size) => {
      const row = rows.find((each) => seriesOf(each) === name && each.work === size);
      return row ? Math.max(median(row.samples), 0.01) : null;
    }),
  );
  const style = getComputedStyle(holder);
  const line = { stroke: style.getPropertyValue("--line"), width: 1 };
  const axis = { stroke: style.color, grid: line, ticks: line };
  const series = names.map((label, i): uPlot.Series => {
    const [colour, dash] =
      parts.length > 1 ? [Math.floor(i / parts.length), i % parts.length] : [i, Math.floor(i / COLOURS.length)];
    const stroke = COLOURS[colour % COLOURS.length];
    return {
      label,
      stroke,
      width: 2,
      dash: DASHES[dash % DASHES.length],
      points: { show: true, size: 7, fill: stroke },
    };
  });
  const options: uPlot.Options = {
    width: holder.clientWidth,
    height: 340,
    scales: {
      x: { time: false, distr: LOGARITHMIC, range: [sizes[0] / 1.3, sizes[sizes.length - 1] * 1.3] },
      y: { distr: LOGARITHMIC },
    },
    axes: [
      { ...axis, label: work, splits: sizes, filter: (_, splits) => splits },
      {
        ...axis,
        size: 76,
        values: (_, splits) => splits.map((ms: number | null) => (ms === null ? "" : formatMs(ms))),
      },
    ],
    legend: {
      live: false,
      markers: {
        dash: (_, i) => ["solid", "dashed", "dotted"][DASHES.findIndex((dash) => dash === series[i - 1]?.dash)],
      },
    },
    cursor: { show: false },
    series: [{}, ...series],
  };
  return new uPlot(options, [sizes, ...values], holder);
}

/** Median time against size, both on logarithmic scales. The table beside it has the same figures. */
export function LineChart({ rows, work }: { rows: readonly Row[]; work: string }): JSX.Element {
  const holder = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const element = holder.current;
    const measured = rows.filter(({ samples }) => samples.length > 0);
    if (!element || measured.length === 0) return undefined;
    const chart = draw(element, measured, work);
    const resizing = new ResizeObserver(() => {
      chart.setSize({ width: element.clientWidth, height: chart.height });
    });
    resizing.observe(element);
    return () => {
      resizing.disconnect();
      chart.destroy();
    };
  }, [rows, work]);
  return <div ref={holder} class="plot" role="img" aria-label={words.results.chart({ work: work.toLowerCase() })} />;
}
