import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { describe } from "@ostrakon/intl";
import { en as changeWords } from "@ostrakon/locales/changes";
import { en } from "@ostrakon/locales/public";
import { explainChange } from "@ostrakon/protocol/verification";
import { fillSlot, SLOT } from "../../ui/slot.js";
import { Card, Time, type SectionProps } from "./parts.js";

const words = en.changes;

/** A longer log would push the rest of the page out of reach. The printed minutes always have all of it. */
const SHOWN_AT_FIRST = 8;

export function Changes({ shown: { manifest, report } }: SectionProps): JSX.Element | null {
  const [unfolded, setUnfolded] = useState(false);
  const { changes, guardians } = report;
  if (changes.length === 0) return null;
  const names = guardians.map(({ name }) => name);
  const folded = unfolded ? 0 : Math.max(0, changes.length - SHOWN_AT_FIRST);
  return (
    <Card id="changes" title={words.title}>
      <p class="soft screen-only">{words.introduction}</p>
      {changes.length > SHOWN_AT_FIRST && (
        <button
          type="button"
          class="plain"
          aria-expanded={unfolded}
          onClick={() => {
            setUnfolded(!unfolded);
          }}
        >
          {unfolded ? words.showLatest : words.showAll({ count: changes.length })}
        </button>
      )}
      <ol class="log">
        {changes.map((change, i) => (
          <li key={change.position} class={i < folded ? "paper-only" : undefined}>
            <span class="soft small">
              {fillSlot(
                words.when({ time: SLOT, position: change.position }),
                <Time manifest={manifest} instant={change.time} />,
              )}
            </span>
            {explainChange(change, manifest, names)
              .map((sentence) => describe(changeWords, sentence))
              .join(" ")}
          </li>
        ))}
      </ol>
    </Card>
  );
}
