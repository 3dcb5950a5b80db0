import type { JSX } from "preact";
import { Facts } from "../../ui/facts.js";
import { Translated } from "../../ui/translated.js";
import type { Shown } from "../watch.js";
import { Finding, Time, type SectionProps } from "./parts.js";

function phaseOf({ report: { phase, closes }, manifest, now }: Shown): string {
  if (phase === "counted") return "Counted";
  if (phase === "closed") return "Closed, and being counted";
  if (phase === "setup") return "Being prepared";
  if (now < manifest.opens) return "Voting has not begun";
  return now < closes ? "Voting is open" : "Voting has ended";
}

const MISMATCH = [
  "The ballot box shows another description or another key than your link's fingerprint stands for.",
  "Do not rely on this page. Tell the election's office.",
];

interface Moment {
  readonly label: string;
  readonly instant: string;
  readonly note?: string;
}

/** When voting begins and ends, each in the tense that is true. */
function momentsOf({ manifest, report, now }: Shown): Moment[] {
  const timeOf = (kind: string): string | undefined => report.changes.find((change) => change.kind === kind)?.time;
  // Voting needs both the hour and the office's word, and ends with whichever comes first.
  const begins = [manifest.opens, timeOf("open") ?? ""].sort()[1];
  const ends = [report.closes, timeOf("close") ?? report.closes].sort()[0];
  if (report.phase === "setup") {
    return [
      { label: "Planned beginning", instant: begins },
      { label: "Planned end", instant: ends },
    ];
  }
  const isPast = (instant: string): boolean => instant <= now || report.phase !== "open";
  if (isPast(ends) && ends <= begins) {
    return [
      { label: "Planned beginning", instant: manifest.opens },
      { label: "Closed before voting began", instant: ends },
    ];
  }
  const note = ends < report.closes ? "Closed early" : ends > manifest.closes ? "Extended" : undefined;
  return [
    { label: isPast(begins) ? "Voting began" : "Voting begins", instant: begins },
    { label: isPast(ends) ? "Voting ended" : "Voting ends", instant: ends, note },
  ];
}

export function Overview({ page, shown }: SectionProps): JSX.Element {
  const { manifest, report, now } = shown;
  const time = (instant: string): JSX.Element => <Time manifest={manifest} instant={instant} />;
  return (
    <div class="overview">
      {page.match === "different" && (
        <div role="alert">
          <Finding tone="bad" headline="This is NOT the election that your link was made for." details={MISMATCH} />
        </div>
      )}
      <p class="phase">
        <span class="paper-only">Minutes · </span>
        {phaseOf(shown)}
      </p>
      <h1>
        <Translated manifest={manifest} text={manifest.title} />
      </h1>
      {manifest.description && (
        <p class="prose screen-only">
          <Translated manifest={manifest} text={manifest.description} />
        </p>
      )}
      <Facts
        facts={[
          ...momentsOf(shown).map(
            ({ label, instant, note }) =>
              [
                label,
                <>
                  {time(instant)} {note && <span class="badge">{note}</span>}
                </>,
              ] as const,
          ),
          ...(report.counts ? [] : [["The box's clock", time(now)] as const]),
          ...(manifest.contact ? [["Contact", <bdi key="contact">{manifest.contact}</bdi>] as const] : []),
        ]}
      />
    </div>
  );
}
