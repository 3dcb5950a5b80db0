import type { JSX } from "preact";
import { en } from "@ostrakon/locales/public";
import { OptionName } from "../../ui/options.js";
import { Translated } from "../../ui/translated.js";
import { Card, Time, type SectionProps } from "./parts.js";

const words = en.notices;

/** The office's corrections to a ballot whose text cannot change. */
export function Notices({ shown: { manifest, report } }: SectionProps): JSX.Element | null {
  const { notices = [], withdrawn = [] } = report;
  const options = manifest.contests.flatMap((contest) =>
    contest.options
      .filter(({ id }) => withdrawn.some((each) => each.contest === contest.id && each.option === id))
      .map((option) => ({ contest, option })),
  );
  if (notices.length + options.length === 0) return null;
  return (
    <Card id="notices" title={words.title}>
      <ul class="notices">
        {notices.map(({ time, text }, i) => (
          <li key={i}>
            <p class="soft small">
              <Time manifest={manifest} instant={time} />
            </p>
            <p class="prose">
              <Translated manifest={manifest} text={text} />
            </p>
          </li>
        ))}
        {options.map(({ contest, option }) => (
          <li key={`${contest.id}/${option.id}`}>
            <p class="soft small">
              <Translated manifest={manifest} text={contest.title} />
            </p>
            <p>
              <OptionName manifest={manifest} option={option} /> <span class="badge">{words.withdrawn}</span>{" "}
              <span class="soft">{words.cannotWin}</span>
            </p>
          </li>
        ))}
      </ul>
    </Card>
  );
}
