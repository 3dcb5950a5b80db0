/** Majority judgment: how each option was graded, from the best grade on. */
import type { JSX } from "preact";
import { numberInWords } from "@ostrakon/intl";
import { en as outcomeWords } from "@ostrakon/locales/outcome";
import { en } from "@ostrakon/locales/result-chart";
import type { Contest, GradesTabulation, Text } from "@ostrakon/protocol";
import { Figures } from "./result-figures.js";
import { CandidateName, StandingName, withIndices, type ChartProps } from "./result-names.js";
import { translate, Translated } from "./translated.js";

const words = en.grades;

type GradesProps = ChartProps & { readonly tabulation: GradesTabulation };

/** The best first. A better grade has a darker shade, which also prints in black and white. */
const scaleOf = ({ grades = [] }: Contest): { name: Text; grade: number; shade: number }[] =>
  grades.map((name, grade) => ({ name, grade, shade: 0.06 + (0.94 * grade) / (grades.length - 1) })).reverse();

export function GradesChart(props: GradesProps): JSX.Element {
  const { manifest, contest, tabulation, titleId } = props;
  const scale = scaleOf(contest);
  return (
    <>
      <table class="chart grades" aria-labelledby={titleId}>
        <thead>
          <tr>
            <th scope="col">{outcomeWords.option}</th>
            <th scope="col">{outcomeWords["majority-grade"]}</th>
          </tr>
        </thead>
        <tbody>
          {withIndices(props).map(([standing, j]) => (
            <tr key={j}>
              <th scope="row">
                <StandingName manifest={manifest} standing={standing} />
                <div class="spread" aria-hidden="true">
                  {scale.map(({ grade, shade }) => {
                    const votes = tabulation.grades[j][grade];
                    return votes > 0 && <div key={grade} class="shade" style={{ flexGrow: votes, "--shade": shade }} />;
                  })}
                  <div class="line" />
                </div>
              </th>
              <td>
                {scale.map(
                  ({ name, grade }) =>
                    grade === tabulation.medians[j] && <Translated key={grade} manifest={manifest} text={name} />,
                )}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <p class="key swatches" aria-hidden="true">
        {scale.map(({ name, grade, shade }) => (
          <span key={grade} class="shade" style={{ "--shade": shade }}>
            <Translated manifest={manifest} text={name} />
          </span>
        ))}
        <span class="line">{words.middle}</span>
      </p>
    </>
  );
}

export function GradesWorking(props: GradesProps): JSX.Element {
  const { manifest, contest, tabulation, titleId } = props;
  const scale = scaleOf(contest);
  return (
    <Figures
      titleId={titleId}
      foldedAs={en.exactFigures}
      legend={words.key}
      mark={words.isMajority}
      columns={scale.map(({ name }) => ({ heading: translate(manifest, name) }))}
      rows={withIndices(props).map(([standing, j]) => ({
        name: <CandidateName manifest={manifest} {...standing} />,
        cells: scale.map(({ grade }) => numberInWords(tabulation.grades[j][grade])),
        isMarked: (column) => scale[column].grade === tabulation.medians[j],
      }))}
    />
  );
}
