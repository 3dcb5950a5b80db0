import type { ComponentChildren, JSX } from "preact";
import { counted, numberInWords } from "@ostrakon/intl";
import { formatShare, type GroupTurnout } from "@ostrakon/protocol";
import { Facts } from "../../ui/facts.js";
import { Translated } from "../../ui/translated.js";
import { Card, type SectionProps } from "./parts.js";

const Part = ({ part, total }: { part: number; total: number }): JSX.Element => (
  <>
    <span>{numberInWords(part)}</span> <span>of {numberInWords(total)}</span>{" "}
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
          <th scope="col">Group</th>
          <th scope="col">Voted</th>
          {weighted && <th scope="col">By weight</th>}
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
  const { phase, closes, voters, turnout, groups, unconfirmed, invalid } = shown.report;
  const sum = (field: "weight" | "castWeight"): number => groups.reduce((total, row) => total + row[field], 0);
  const weighted = sum("weight") !== voters;
  const facts: [string, ComponentChildren][] = [];
  if (weighted) facts.push(["By weight", <Part key="weight" part={sum("castWeight")} total={sum("weight")} />]);
  if (invalid !== undefined) facts.push(["Invalid ballots", numberInWords(invalid)]);
  if (unconfirmed !== undefined) facts.push(["Sent, but not confirmed", numberInWords(unconfirmed)]);
  return (
    <Card id="turnout" title="Turnout">
      {voters === 0 ? (
        <p>The roll has no voters yet.</p>
      ) : (
        <>
          <p class="figure">
            <strong>{formatShare(turnout, voters)}</strong> {numberInWords(turnout)} of{" "}
            {counted(voters, "eligible voter")} voted{phase === "open" && shown.now < closes && " so far"}.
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
