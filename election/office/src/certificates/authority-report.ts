/** What the officer should know about an election's authorities. */
import { timeInWords } from "@ostrakon/intl";
import { certificatePolicyOf, loadCertificateRules } from "@ostrakon/protocol";
import type { Draft } from "../election-file/draft.js";

export interface Authority {
  readonly name: string;
  /** SHA-256, as `openssl x509 -fingerprint -sha256` gives it, in lower case and without colons. */
  readonly fingerprint: string;
  readonly validFrom: string;
  readonly validUntil: string;
}

/** None where voters have codes. */
export async function authoritiesIn(draft: Pick<Draft, "credentials">): Promise<Authority[]> {
  const policy = certificatePolicyOf(draft);
  if (!policy) return [];
  return (await loadCertificateRules()).authoritiesOf(policy).map(({ subject, fingerprint, notBefore, notAfter }) => ({
    name: subject.text,
    fingerprint,
    validFrom: notBefore.toISOString(),
    validUntil: notAfter.toISOString(),
  }));
}

/** Whole sentences, as those of `warningsOf`. */
export const authorityWarnings = (
  { opens, closes, timezone }: Pick<Draft, "opens" | "closes" | "timezone">,
  authorities: readonly Authority[],
  now: Date,
): string[] =>
  authorities.flatMap(({ name, validFrom, validUntil }) =>
    [
      validFrom > opens &&
        validFrom > now.toISOString() &&
        `The authority ${name} is valid only from ${timeInWords(validFrom, timezone)}, after voting opens. Until then its voters cannot vote.`,
      validUntil < closes &&
        `The authority ${name} is valid only until ${timeInWords(validUntil, timezone)}, before voting closes. After that its voters cannot vote.`,
    ].filter((warning) => warning !== false),
  );
