/** What RFC 5280, 6.1 asks of a path besides its signatures. The trusted certificate is held to it too. */
import type { Certificate, Decoded } from "./certificate.js";
import { purposeName, type KeyUsage } from "./extensions.js";
import { keyFault } from "./issuer-signature.js";
import { permits } from "./name-constraints.js";
import { sameName } from "./names.js";

/** Why {@link validateChain} refused a certificate. The manual page on keystores explains each. */
export type ChainRefusalReason =
  | "untrusted"
  | "bad-signature"
  | "expired"
  | "not-yet-valid"
  | "not-a-ca"
  | "path-length"
  | "key-usage"
  | "extended-key-usage"
  | "name-constraints"
  | "unknown-critical-extension"
  | "weak-algorithm"
  | "unsupported-algorithm"
  | "too-complex";

/** Options of {@link validateChain}. */
export interface ChainOptions {
  /** The authorities to trust. There is no built-in list. Never take these from whoever sent the certificate. */
  readonly trusted: readonly Certificate[];
  /** Certificates that may help to build the chain, in any order. At most 32; none is trusted for being here. */
  readonly intermediates?: readonly Certificate[];
  /** The moment at which all of the chain must be valid. */
  readonly at: Date;
  /** Usages that the certificate must all allow. One without the extension allows any. */
  readonly keyUsage?: readonly KeyUsage[];
  /** Purposes, named as in {@link Certificate.extendedKeyUsage}, that the certificate and its issuers must allow. */
  readonly extendedKeyUsage?: readonly string[];
}

/** What {@link validateChain} found. */
export type ChainOutcome =
  | {
      /** The certificate is accepted. */
      readonly valid: true;
      /** From the certificate up to the trusted one. */
      readonly chain: readonly Certificate[];
    }
  | {
      /** The certificate is refused. */
      readonly valid: false;
      /** Why. */
      readonly reason: ChainRefusalReason;
      /** The member of the chain that is at fault. */
      readonly certificate: Certificate;
    };

type Fault = ChainRefusalReason | undefined;

export const refusal = (reason: ChainRefusalReason, { certificate }: Decoded): ChainOutcome => ({
  valid: false,
  reason,
  certificate,
});

/** An authority that changes its key issues a certificate to itself, which limits on depth and names pass over. */
const isSelfIssued = ({ subject, issuer }: Decoded): boolean => sameName(subject, issuer);

function ownFault({ certificate, extensions }: Decoded, { at, extendedKeyUsage = [] }: ChainOptions): Fault {
  if (at < certificate.notBefore) return "not-yet-valid";
  // The last second is valid to its end.
  if (at.getTime() >= certificate.notAfter.getTime() + 1000) return "expired";
  if (extensions.hasUnknownCritical) return "unknown-critical-extension";
  const purposes = extensions.extendedKeyUsage ?? ["any"];
  if (!purposes.includes("any") && !extendedKeyUsage.every((purpose) => purposes.includes(purposeName(purpose)))) {
    return "extended-key-usage";
  }
  return keyFault(certificate.publicKey);
}

function usageFault({ extensions: { keyUsage } }: Decoded, needed: readonly KeyUsage[] = []): Fault {
  return keyUsage && !needed.every((usage) => keyUsage.includes(usage)) ? "key-usage" : undefined;
}

function authorityFault(authority: Decoded, authoritiesBelow: readonly Decoded[]): Fault {
  const { isAuthority, pathLength = Infinity } = authority.extensions;
  if (!isAuthority) return "not-a-ca";
  if (authoritiesBelow.filter((below) => !isSelfIssued(below)).length > pathLength) return "path-length";
  return usageFault(authority, ["keyCertSign"]);
}

function nameFault({ subject, extensions }: Decoded, above: readonly Decoded[]): Fault {
  const allows = ({ extensions: { nameConstraints } }: Decoded) =>
    !nameConstraints || permits(nameConstraints, subject, extensions.alternativeNames);
  return above.every(allows) ? undefined : "name-constraints";
}

/** Judges a path that runs from the certificate to a trusted one, and whose signatures hold. */
export function judgePath(path: readonly Decoded[], options: ChainOptions): ChainOutcome {
  for (let i = path.length - 1; i >= 0; i--) {
    const member = path[i];
    const fault =
      (i === 0 ? usageFault(member, options.keyUsage) : authorityFault(member, path.slice(1, i))) ??
      ownFault(member, options) ??
      (i > 0 && isSelfIssued(member) ? undefined : nameFault(member, path.slice(i + 1)));
    if (fault) return refusal(fault, member);
  }
  return { valid: true, chain: path.map(({ certificate }) => certificate) };
}
