/** How far the election has come, and when its voting begins and ends. */
import type { Messages } from "@ostrakon/locales/public";
import type { Change, Manifest } from "@ostrakon/protocol";
import type { Report } from "@ostrakon/protocol/verification";

type Words = Messages["overview"];

interface Situation {
  readonly report: Pick<Report, "phase" | "closes" | "awaitsStart" | "changes" | "voters">;
  readonly manifest: Manifest;
  readonly now: string;
}

export interface Moment {
  readonly label: keyof Words["moments"];
  /** An instant, or the step of the office that is waited for. */
  readonly when: { readonly instant: string } | { readonly awaits: keyof Words["awaits"] };
  readonly note?: keyof Words["notes"];
}

/** No entry can follow. */
export const isFinal = ({ phase }: Pick<Report, "phase">): boolean => phase === "counted" || phase === "cancelled";

/** The office can still replace the election's description. */
export const isDraft = ({ manifest, report }: Pick<Situation, "manifest" | "report">): boolean =>
  manifest.format !== 1 && report.phase === "setup" && report.voters === 0;

export function phaseOf({ report: { phase, closes, awaitsStart }, manifest, now }: Situation): keyof Words["phases"] {
  if (phase !== "open") return phase;
  if (now >= closes) return "ended";
  if (awaitsStart) return "awaitsStart";
  return now < manifest.opens ? "notBegun" : "open";
}

const at = (label: Moment["label"], instant: string, note?: Moment["note"]): Moment => ({
  label,
  when: { instant },
  note,
});

function plannedBeginningOf({ manifest, report, now }: Situation): Moment {
  // Under `opens: now` and `opens: on cue`, the manifest has only the time at which the election file was read.
  const isAtOnce = manifest.format !== 1 && report.phase === "setup" && manifest.opens <= now;
  const awaits = report.awaitsStart ? "start" : isAtOnce ? "opening" : undefined;
  return awaits ? { label: "plannedBeginning", when: { awaits } } : at("plannedBeginning", manifest.opens);
}

/** Each moment is labelled in the past or the present tense. */
export function momentsOf(situation: Situation): Moment[] {
  const { manifest, report, now } = situation;
  const { phase, closes, awaitsStart, changes } = report;
  const timesOf = (...kinds: Change["kind"][]): string[] =>
    changes.flatMap(({ kind, time }) => (kinds.includes(kind) ? time : []));
  const begins = [manifest.opens, ...timesOf("open", "start")].reduce((a, b) => (a > b ? a : b));
  const [ends] = [closes, ...timesOf("stop", "close", "cancel")].sort();
  const cancelled = timesOf("cancel").at(0);
  const isPast = (instant: string): boolean => instant <= now || phase !== "open";

  const isUnopened = phase === "setup" || (phase === "cancelled" && timesOf("open").length === 0);
  const neverBegan = isUnopened || (isPast(ends) && (awaitsStart === true || ends <= begins));
  if (neverBegan && cancelled) return [at("cancelledBeforeBeginning", cancelled)];
  if (isUnopened || (awaitsStart && !neverBegan)) return [plannedBeginningOf(situation), at("plannedEnd", closes)];
  if (neverBegan) return [plannedBeginningOf(situation), at("closedBeforeBeginning", ends)];

  const beginning = at(isPast(begins) ? "began" : "begins", begins);
  if (cancelled === ends) return [beginning, at("cancelled", ends)];
  // Between an early stop and the close, `closes` is the time of the stop.
  const isEarly = ends < closes || timesOf("stop").length > 0;
  const note = isEarly ? "closedEarly" : ends > manifest.closes ? "extended" : undefined;
  return [
    beginning,
    at(isPast(ends) ? "ended" : "ends", ends, note),
    ...(cancelled ? [at("cancelled", cancelled)] : []),
  ];
}
