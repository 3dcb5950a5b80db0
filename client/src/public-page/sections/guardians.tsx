import type { JSX } from "preact";
import { en } from "@ostrakon/locales/public";
import type { Report } from "@ostrakon/protocol/verification";
import { Card, type SectionProps } from "./parts.js";

const words = en.guardians;

function roleOf({ phase, quorum, guardians }: Report, index: number): keyof typeof words.roles {
  const { awaited, attested } = guardians[index];
  const decrypts = quorum?.includes(index + 1);
  if (phase === "setup") return awaited ? "awaitedAtCeremony" : "atCeremony";
  if (phase === "open") return "holdsKey";
  if (phase === "counted" && decrypts) return "decrypted";
  if (decrypts) return awaited ? "awaitedForDecrypting" : "decrypting";
  if (attested) return "signed";
  return phase === "counted" ? "absent" : "notSigned";
}

export function Guardians({ shown: { manifest, report } }: SectionProps): JSX.Element {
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
              <bdi>{name}</bdi> <span class="soft">{words.roles[roleOf(report, i)]}</span>
            </li>
          ))}
        </ol>
      )}
    </Card>
  );
}
