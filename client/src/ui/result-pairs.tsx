/** Schulze's method: each two options head to head, and the chains that resolve a cycle. */
import type { JSX } from "preact";
import { numberInWords } from "@ostrakon/intl";
import { en } from "@ostrakon/locales/result-chart";
import { nameOf, type SchulzeTabulation } from "@ostrakon/protocol";
import { Figures } from "./result-figures.js";
import { namingFor, StandingName, withIndices, type ChartProps } from "./result-names.js";

const words = en.pairs;

type PairsProps = ChartProps & { readonly tabulation: SchulzeTabulation };
type MatrixProps = ChartProps & { matrix: SchulzeTabulation["pairs"]; legend: string; foldedAs?: string };

function Matrix({ matrix, legend, foldedAs, ...props }: MatrixProps): JSX.Element {
  const { manifest, titleId } = props;
  const naming = namingFor(manifest);
  const running = withIndices(props).filter(([{ outcome }]) => outcome !== "withdrawn");
  const columns = running.map(([standing], place) => ({ heading: `${place + 1}.`, name: nameOf(standing, naming) }));
  const rows = running.map(([standing, i], place) => ({
    name: (
      <>
        <span class="soft">{columns[place].heading}</span> <StandingName manifest={manifest} standing={standing} />
      </>
    ),
    cells: running.map(([, j]) => (i === j ? "–" : numberInWords(matrix[i][j]))),
    isMarked: (column: number) => matrix[i][running[column][1]] > matrix[running[column][1]][i],
  }));
  return <Figures {...{ titleId, legend, foldedAs, columns, rows }} mark={words.win} />;
}

export const PairsChart = ({ tabulation, ...props }: PairsProps): JSX.Element => (
  <Matrix {...props} matrix={tabulation.pairs} legend={words.key} />
);

export function PairsWorking({ tabulation: { pairs, strengths }, ...props }: PairsProps): JSX.Element | null {
  // Unless a chain settles a draw or runs against a win, the pairs say it all.
  const matters = strengths.some((row, i) => row.some((strength, j) => strength > 0 && pairs[i][j] <= pairs[j][i]));
  return matters ? (
    <Matrix {...props} matrix={strengths} legend={words.strengthsKey} foldedAs={words.strengths} />
  ) : null;
}
