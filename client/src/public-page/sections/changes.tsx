import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { describe, numberInWords } from "@ostrakon/intl";
import { en as changeWords } from "@ostrakon/locales/changes";
import { explainChange } from "@ostrakon/protocol";
import { Card, Time, type SectionProps } from "./parts.js";

/** Beyond this, the log would push the rest of the page out of reach. Paper always has all of it. */
const SHOWN_AT_FIRST = 8;

export function Changes({ shown: { manifest, report } }: SectionProps): JSX.Element | null {
  const [unfolded, setUnfolded] = useState(false);
  const { changes, guardians } = report;
  if (changes.length === 0) return null;
  const names = guardians.map(({ name }) => name);
  const folded = unfolded ? 0 : Math.max(0, changes.length - SHOWN_AT_FIRST);
  return (
    <Card id="changes" title="What the office did">
      <p class="soft screen-only">
        From the opening on, every step of the election&apos;s office is signed, and stays on the board for all to see.
      </p>
      {changes.length > SHOWN_AT_FIRST && (
        <button
          type="button"
          class="plain"
          aria-expanded={unfolded}
          onClick={() => {
            setUnfolded(!unfolded);
          }}
        >
          {unfolded ? "Show only the latest steps" : `Show all ${numberInWords(changes.length)} steps`}
        </button>
      )}
      <ol class="log">
        {changes.map((change, i) => (
          <li key={change.position} class={i < folded ? "paper-only" : undefined}>
            <span class="soft small">
              <Time manifest={manifest} instant={change.time} />, entry {change.position}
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
