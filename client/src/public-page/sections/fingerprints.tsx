import type { JSX } from "preact";
import { en } from "@ostrakon/locales/public";
import { Facts } from "../../ui/facts.js";
import { isDraft } from "../timeline.js";
import { Card, HashWithNote, type Fact, type SectionProps } from "./parts.js";

const words = en.fingerprints;

export function Fingerprints({ page: { match }, shown }: SectionProps): JSX.Element | null {
  const { fingerprint, report } = shown;
  if (!fingerprint) return null;
  const tone = match === "same" ? "good" : match === "different" ? "bad" : "plain";
  const note = isDraft(shown) && match === "not-given" ? words.ofDraft : words.matches[match];
  const facts: Fact[] = [[words.election, <HashWithNote hash={fingerprint} tone={tone} note={note} />]];
  if (report.closedBoard)
    facts.push([words.closedBoard, <HashWithNote hash={report.closedBoard} note={words.closedBoardMeaning} />]);
  return (
    <Card id="identity" title={words.title}>
      <Facts facts={facts} />
    </Card>
  );
}
