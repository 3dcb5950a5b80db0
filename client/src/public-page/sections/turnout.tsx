import type { ComponentChildren, JSX } from "preact";
import { numberInWords } from "@ostrakon/intl";
import { en } from "@ostrakon/locales/public";
import { formatShare, type GroupTurnout } from "@ostrakon/protocol";
import { Facts } from "../../ui/facts.js";
import { Translated } from "../../ui/translated.js";
import { Card, type Fact, type SectionProps } from "./parts.js";

const words = en.turnout;

const Part = ({ part, total }: { part: number; total: number }): JSX.Element => (
  <>
    <span>{numberInWords(part)}</span> <span>{words.ofTotal({ total })}</span>{" "}
    <span class="soft">({formatShare(part, total)})</span>
  </>
);

function Groups({
  shown: { manifest, report },
  weighted,
}: Pick<SectionProps, "shown"> & { weighted: boolean }): JSX.Element {
  const nameOf = ({ group }: GroupTurnout): ComponentChildren => {
    const name = manifest.voterGroups.find(({ id }) => id === group)?.name;
    return name ? <Translated manifest={manifest} text={name} /> : <bdi>{group}</bdi>;
  };
  return (
    <table class="groups">
      <thead>
        <tr>
          <th scope="col">{words.group}</th>
          <th scope="col">{words.voted}</th>
          {weighted && <th scope="col">{words.byWeight}</th>}
        </tr>
      </thead>
      <tbody>
        {report.groups.map((row) => (
          <tr key={row.group}>
            <th scope="row">{nameOf(row)}</th>
            <td>
              <Part part={row.turnout} total={row.voters} />
            </td>
            {weighted && (
              <td>
                <Part part={row.castWeight} total={row.weight} />
              </td>
            )}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function Turnout({ shown }: SectionProps): JSX.Element {
  const { phase, closes, voters, turnout, groups, unconfirmed, invalid, changes } = shown.report;
  const sum = (field: "weight" | "castWeight"): number => groups.reduce((total, row) => total + row[field], 0);
  const weighted = sum("weight") !== voters;
  const isRunning = phase === "open" && shown.now < closes;
  const facts: Fact[] = [];
  if (weighted) facts.push([words.byWeight, <Part part={sum("castWeight")} total={sum("weight")} />]);
  const removed = changes.reduce((total, change) => total + (change.kind === "roll" ? (change.removed ?? 0) : 0), 0);
  const annulled = changes.reduce((total, change) => total + ("annulled" in change ? (change.annulled ?? 0) : 0), 0);
  if (removed > 0) facts.push([words.removed, numberInWords(removed)]);
  if (annulled > 0) facts.push([words.annulled, numberInWords(annulled)]);
  if (invalid !== undefined)
    facts.push([shown.manifest.format === 1 ? words.invalid : words.invalidAnswers, numberInWords(invalid)]);
  if (unconfirmed !== undefined) facts.push([words.unconfirmed, numberInWords(unconfirmed)]);
  return (
    <Card id="turnout" title={words.title}>
      {voters === 0 ? (
        <p>{words.noVoters}</p>
      ) : (
        <>
          <p class="figure">
            <strong>{formatShare(turnout, voters)}</strong> {words.summary({ turnout, voters, isRunning })}
          </p>
          <div class="gauge" aria-hidden="true">
            <div style={{ inlineSize: `${Math.min(100, (100 * turnout) / voters)}%` }} />
          </div>
          {facts.length > 0 && <Facts facts={facts} />}
          {groups.length > 1 && <Groups shown={shown} weighted={weighted} />}
        </>
      )}
    </Card>
  );
}
