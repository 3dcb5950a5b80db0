import type { JSX } from "preact";
import { en } from "@ostrakon/locales/public";
import type { Report } from "@ostrakon/protocol/verification";
import type { Shown } from "../status-poller.js";
import { Card, type SectionProps } from "./parts.js";

const words = en.guardians;

type Role = keyof typeof words.roles;

/** In format 1 the office names those who decrypt. */
function roleInRound({ phase, quorum, guardians }: Report, index: number): Role | undefined {
  if (!quorum?.includes(index + 1)) return undefined;
  if (phase === "counted") return "decrypted";
  return guardians[index].awaited ? "awaitedForDecrypting" : "decrypting";
}

function roleOf({ manifest, report }: Shown, index: number): Role {
  const { phase, guardians } = report;
  const { awaited, attested, decrypted } = guardians[index];
  if (phase === "cancelled") return "dismissed";
  // Those who are awaited once there is a key have to confirm it, or to show that they still have their part.
  if (phase === "setup" && manifest.format !== 1 && report.keys) return awaited ? "awaitedBeforeOpening" : "holdsKey";
  if (phase === "setup") return awaited ? "awaitedAtCeremony" : "atCeremony";
  if (phase === "open") return "holdsKey";
  const named = roleInRound(report, index);
  if (named) return named;
  if (decrypted) return awaited ? "awaitedForNames" : "decrypted";
  if (attested) return awaited ? "awaitedForCounting" : "signed";
  return phase === "counted" ? "absent" : "notSigned";
}

export function Guardians({ shown }: SectionProps): JSX.Element {
  const { manifest, report } = shown;
  const { count, quorum } = manifest.guardians;
  const rule = count === 1 ? words.alone : quorum === count ? words.all({ count }) : words.quorum({ quorum, count });
  return (
    <Card id="guardians" title={words.title}>
      <p class="soft">
        {rule} {report.guardians.length === 0 && words.nobody}
      </p>
      {report.guardians.length > 0 && (
        <ol class="guardians">
          {report.guardians.map(({ name }, i) => (
            <li key={i}>
              <bdi>{name}</bdi> <span class="soft">{words.roles[roleOf(shown, i)]}</span>
            </li>
          ))}
        </ol>
      )}
    </Card>
  );
}
