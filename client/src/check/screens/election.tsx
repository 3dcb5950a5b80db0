import type { JSX } from "preact";
import type { CheckedBallot } from "@ostrakon/protocol/verification";
import { Facts } from "../../ui/facts.js";
import { Translated } from "../../ui/translated.js";
import type { Check } from "../check.js";
import { words } from "../words.js";
import { ComparisonForm } from "./comparison-form.js";

/** Which election the booth encrypted for, with a form that compares it with the invitation. */
export function Election({ check, ballot }: { check: Check; ballot: CheckedBallot }): JSX.Element {
  const { manifest, boxUrl, fingerprint } = ballot;
  const hasCodes = manifest.credentials.some(({ kind }) => kind === "code");

  async function compare(field: HTMLInputElement): Promise<void> {
    await check.compare(field.value);
    // Clear the field, since a voting link holds the voter's code.
    if (check.comparison.value?.found !== "unreadable") field.value = "";
  }

  return (
    <section id="election" class="card">
      <h2>3. {words.election}</h2>
      <Facts
        facts={[
          [words.title, <Translated key="title" manifest={manifest} text={manifest.title} />],
          [words.address, <code key="address">{boxUrl}</code>],
          // In fours, as on a voter's sheet.
          [words.fingerprint, <code key="fingerprint">{fingerprint.match(/.{4}/g)?.join(" ")}</code>],
        ]}
      />
      <h3>{words.compareHeading}</h3>
      <ComparisonForm
        id="invitation"
        label={words.invitation}
        hint={hasCodes ? words.invitationHint : undefined}
        button={words.compare}
        answer={check.comparison.value}
        messages={words.comparisons}
        compare={compare}
      />
    </section>
  );
}
