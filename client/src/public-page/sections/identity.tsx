import type { JSX } from "preact";
import { Facts } from "../../ui/facts.js";
import { Hash } from "../../ui/hash.js";
import type { Match } from "../page.js";
import { Card, type SectionProps } from "./parts.js";

const MATCHES: Readonly<Record<Match, string>> = {
  same: "It is the one in the link to this page.",
  different: "It is NOT the one in the link to this page.",
  "cut-off": "The link to this page has only part of a fingerprint. Compare this one with your voting link's.",
  "not-given": "The link to this page has no fingerprint. Compare this one with your voting link's.",
};

export function Identity({ page: { match }, shown: { fingerprint, report } }: SectionProps): JSX.Element | null {
  if (!fingerprint) return null;
  const tone = match === "same" ? "good" : match === "different" ? "bad" : "plain";
  const hash = (value: string, note: JSX.Element): JSX.Element => (
    <>
      <Hash hash={value} />
      {note}
    </>
  );
  return (
    <Card id="identity" title="Fingerprints">
      <Facts
        facts={[
          ["Election", hash(fingerprint, <p class={`standing ${tone}`}>{MATCHES[match]}</p>)],
          ...(report.closedBoard
            ? [
                [
                  "Closed board",
                  hash(
                    report.closedBoard,
                    <p class="standing">No ballot can be added or changed after this. The guardians sign it.</p>,
                  ),
                ] as const,
              ]
            : []),
        ]}
      />
    </Card>
  );
}
