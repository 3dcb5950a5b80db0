/** What the officer should know about an election's authorities. */
import { certificatePolicyOf, loadCertificateRules } from "@ostrakon/protocol";
import type { Draft } from "../election-file/draft.js";
import { problem, type InputProblem } from "../file-problem.js";

export interface Authority {
  readonly name: string;
  /** SHA-256, as `openssl x509 -fingerprint -sha256` gives it, in lower case and without colons. */
  readonly fingerprint: string;
  readonly validFrom: string;
  readonly validUntil: string;
}

/** The list is empty if voters have codes. */
export async function readAuthorities(draft: Pick<Draft, "credentials">): Promise<Authority[]> {
  const policy = certificatePolicyOf(draft);
  if (!policy) return [];
  return (await loadCertificateRules())
    .readAuthorities(policy)
    .map(({ subject, fingerprint, notBefore, notAfter }) => ({
      name: subject.text,
      fingerprint,
      validFrom: notBefore.toISOString(),
      validUntil: notAfter.toISOString(),
    }));
}

/** Warns of each authority that is not valid for the whole voting period. */
export async function findAuthorityWarnings(
  election: Pick<Draft, "opens" | "closes" | "timezone" | "credentials">,
  now: Date,
): Promise<InputProblem[]> {
  const { opens, closes, timezone: timeZone } = election;
  const warnings: InputProblem[] = [];
  for (const { name, validFrom, validUntil } of await readAuthorities(election)) {
    if (validFrom > opens && validFrom > now.toISOString())
      warnings.push(problem("authority-valid-late", { name, validFrom: { instant: validFrom, timeZone } }));
    if (validUntil < closes)
      warnings.push(problem("authority-expires-early", { name, validUntil: { instant: validUntil, timeZone } }));
  }
  return warnings;
}
