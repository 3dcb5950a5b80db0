import type { JSX } from "preact";
import { en } from "@ostrakon/locales/public";
import { Facts } from "../../ui/facts.js";
import { fillSlot, SLOT } from "../../ui/slot.js";
import { Translated } from "../../ui/translated.js";
import { isDraft, isFinal, momentsOf, phaseOf } from "../timeline.js";
import { PrintButton, StatementBox, Time, type Fact, type SectionProps } from "./parts.js";

const words = en.overview;

export function Overview({ page, shown }: SectionProps): JSX.Element {
  const { manifest, report, now } = shown;
  const reason = report.cancellation?.reason;
  const time = (instant: string): JSX.Element => <Time manifest={manifest} instant={instant} />;
  const facts = momentsOf(shown).map(({ label, when, note }): Fact => [
    words.moments[label],
    <>
      {"instant" in when ? time(when.instant) : words.awaits[when.awaits]}{" "}
      {note && <span class="badge">{words.notes[note]}</span>}
    </>,
  ]);
  if (!isFinal(report)) facts.push([words.clock, time(now)]);
  if (manifest.contact) facts.push([words.contact, <bdi>{manifest.contact}</bdi>]);
  return (
    <div class="overview">
      {page.match === "different" && (
        <div role="alert">
          <StatementBox
            tone="bad"
            headline={words.otherElection}
            details={[words.otherElectionCause, isDraft(shown) ? words.otherDraftAdvice : words.otherElectionAdvice]}
          />
        </div>
      )}
      <p class="phase">
        <span class="paper-only">{en.minutes.title} · </span>
        {words.phases[phaseOf(shown)]}
      </p>
      <h1>
        <Translated manifest={manifest} text={manifest.title} />
      </h1>
      {manifest.description && (
        <p class="prose screen-only">
          <Translated manifest={manifest} text={manifest.description} />
        </p>
      )}
      <Facts facts={facts} />
      {isDraft(shown) && <p class="notice">{words.draft}</p>}
      {report.phase === "cancelled" && (
        <div class="notice">
          <p>
            <strong>{words.cancellation.headline}</strong> {words.cancellation.detail}
          </p>
          {reason && <p>{fillSlot(words.cancellation.reason({ reason: SLOT }), <bdi>{reason}</bdi>)}</p>}
          <PrintButton />
        </div>
      )}
    </div>
  );
}
