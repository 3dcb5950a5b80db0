import type { JSX } from "preact";
import { en } from "@ostrakon/locales/public";
import { Facts } from "../../ui/facts.js";
import { Translated } from "../../ui/translated.js";
import type { Shown } from "../status-poller.js";
import { StatementBox, Time, type Fact, type SectionProps } from "./parts.js";

const words = en.overview;

function phaseOf({ report: { phase, closes }, manifest, now }: Shown): keyof typeof words.phases {
  if (phase !== "open") return phase;
  if (now < manifest.opens) return "notBegun";
  return now < closes ? "open" : "ended";
}

interface Moment {
  readonly label: string;
  readonly instant: string;
  readonly note?: string;
}

/** When voting begins and ends, each labelled in the past or the present tense. */
function momentsOf({ manifest, report, now }: Shown): Moment[] {
  const timeOf = (kind: string): string | undefined => report.changes.find((change) => change.kind === kind)?.time;
  // Voting begins once the time has come and the office has opened. It ends at the closing time, or at an earlier close.
  const begins = [manifest.opens, timeOf("open") ?? ""].sort()[1];
  const ends = [report.closes, timeOf("close") ?? report.closes].sort()[0];
  if (report.phase === "setup") {
    return [
      { label: words.plannedBeginning, instant: begins },
      { label: words.plannedEnd, instant: ends },
    ];
  }
  const isPast = (instant: string): boolean => instant <= now || report.phase !== "open";
  if (isPast(ends) && ends <= begins) {
    return [
      { label: words.plannedBeginning, instant: manifest.opens },
      { label: words.closedBeforeBeginning, instant: ends },
    ];
  }
  const note = ends < report.closes ? words.closedEarly : ends > manifest.closes ? words.extended : undefined;
  return [
    { label: isPast(begins) ? words.began : words.begins, instant: begins },
    { label: isPast(ends) ? words.ended : words.ends, instant: ends, note },
  ];
}

export function Overview({ page, shown }: SectionProps): JSX.Element {
  const { manifest, report, now } = shown;
  const time = (instant: string): JSX.Element => <Time manifest={manifest} instant={instant} />;
  const facts = momentsOf(shown).map(({ label, instant, note }): Fact => [
    label,
    <>
      {time(instant)} {note && <span class="badge">{note}</span>}
    </>,
  ]);
  if (!report.counts) facts.push([words.clock, time(now)]);
  if (manifest.contact) facts.push([words.contact, <bdi>{manifest.contact}</bdi>]);
  return (
    <div class="overview">
      {page.match === "different" && (
        <div role="alert">
          <StatementBox
            tone="bad"
            headline={words.otherElection}
            details={[words.otherElectionCause, words.otherElectionAdvice]}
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
    </div>
  );
}
