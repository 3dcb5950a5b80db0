import type { JSX } from "preact";
import { en } from "@ostrakon/locales/public";
import { Facts } from "../../ui/facts.js";
import { fillSlot, SLOT } from "../../ui/slot.js";
import { Card, HashWithNote, Time, type SectionProps } from "./parts.js";

const words = en.pages;

export function Pages({ shown: { manifest, report } }: SectionProps): JSX.Element | null {
  const lists = report.changes.filter((change) => change.kind === "pages");
  const latest = lists.at(-1);
  if (!latest) return null;
  const { digest, files, time } = latest;
  const recorded = fillSlot(words.recorded({ files, time: SLOT }), <Time manifest={manifest} instant={time} />);
  return (
    <Card id="pages" title={words.title}>
      <p class="soft screen-only">{fillSlot(words.introduction({ command: SLOT }), <code>ostrakon monitor</code>)}</p>
      <Facts
        facts={[
          [words.digest, <HashWithNote hash={digest} note={recorded} />],
          [words.changes, lists.length === 1 ? words.unchanged : words.changed({ count: lists.length - 1 })],
        ]}
      />
    </Card>
  );
}
