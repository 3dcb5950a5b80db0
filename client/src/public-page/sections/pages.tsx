import type { JSX } from "preact";
import { counted } from "@ostrakon/intl";
import { Facts } from "../../ui/facts.js";
import { Hash } from "../../ui/hash.js";
import { Card, Time, type SectionProps } from "./parts.js";

export function Pages({ shown: { manifest, report } }: SectionProps): JSX.Element | null {
  const lists = report.changes.filter((change) => change.kind === "pages");
  const latest = lists.at(-1);
  if (!latest) return null;
  const standing = (
    <p class="standing">
      {counted(latest.files, "file")}, recorded on <Time manifest={manifest} instant={latest.time} />.
    </p>
  );
  return (
    <Card id="pages" title="The pages' code">
      <p class="soft screen-only">
        The office signed a list of the files that make up this election&apos;s pages. A page cannot vouch for itself:
        to compare what the ballot box serves with your own copy of Ostrakon, run <code>ostrakon monitor</code> with
        this page&apos;s address.
      </p>
      <Facts
        facts={[
          [
            "Digest",
            <>
              <Hash hash={latest.digest} />
              {standing}
            </>,
          ],
          [
            "Changes",
            lists.length === 1
              ? "The office has recorded none."
              : `The office has recorded ${counted(lists.length - 1, "change")}. See “What the office did”.`,
          ],
        ]}
      />
    </Card>
  );
}
