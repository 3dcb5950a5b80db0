/** What a certificate must be for its holder to vote. Booth, box, guardians and verifier all ask here. */
import { bytesToHex, concatBytes, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import { KeystoreError, parseCertificate, validateChain, verifyRsa } from "@ostrakon/crypto-lib/keystore";
import type { Certificate, ChainOutcome, ChainRefusalReason } from "@ostrakon/crypto-lib/keystore";
import { demand, Refusal, type Reason } from "../refusal.js";
import { credentialOfIdentity, normalIdentity } from "./identity.js";
import { MAX_CERTIFICATE_BYTES, MAX_CHAIN_LENGTH, type CertificatePolicy, type IdentityKind } from "./shapes.js";

const ATTRIBUTES: Readonly<Record<IdentityKind, string>> = {
  email: "emailAddress",
  "serial-number": "serialNumber",
  uid: "UID",
  "common-name": "CN",
};
/** The last is document signing, RFC 9336. A web server's certificate from the same authority has none of them. */
const PURPOSES = ["clientAuth", "emailProtection", "1.3.6.1.5.5.7.3.36"];

const CHAIN_REFUSALS: Partial<Record<ChainRefusalReason, [Reason, string]>> = {
  untrusted: ["untrusted-certificate", "The certificate is not from this election's authority."],
  expired: ["expired-certificate", "The certificate, or one of its authorities, had expired."],
  "not-yet-valid": ["early-certificate", "The certificate, or one of its authorities, was not valid yet."],
  "extended-key-usage": ["unfit-certificate", "The certificate is not for a person's sign-in, mail or documents."],
};

/** Runs `use`, and turns a keystore's error into a refusal with `reason`. */
function refusing<T>(reason: Reason, what: string, use: () => T): T {
  try {
    return use();
  } catch (error) {
    throw error instanceof KeystoreError ? new Refusal(reason, `${what} ${error.message}`) : error;
  }
}

export function readCertificate(hex: string): Certificate {
  const certificate = refusing("malformed", "A certificate cannot be read.", () => parseCertificate(hexToBytes(hex)));
  // The reader also takes PEM, which another verifier would not.
  demand(bytesToHex(certificate.der) === hex, "malformed", "A certificate is not in DER.");
  return certificate;
}

const known = new WeakMap<CertificatePolicy, readonly Certificate[]>();

export function readAuthorities(policy: CertificatePolicy): readonly Certificate[] {
  const authorities = known.get(policy) ?? policy.authorities.map(readCertificate);
  const mayIssue = authorities.every(({ isAuthority }) => isAuthority);
  demand(mayIssue, "unfit-certificate", "A certificate in the manifest is not that of an authority.");
  known.set(policy, authorities);
  return authorities;
}

/** The credential that a certificate claims. Refuses one that no voter could sign with, whoever issued it. */
export function readClaimedCredential(
  electionId: string,
  { identity: kind }: CertificatePolicy,
  own: Certificate,
): string {
  demand(!own.isAuthority, "unfit-certificate", "The certificate is an authority's, and not a voter's.");
  const maySign = own.keyUsage?.some((usage) => usage === "digitalSignature" || usage === "nonRepudiation") ?? true;
  demand(maySign, "unfit-certificate", "The certificate's key is not for signing.");
  demandFitKey(own);
  const stated = [
    ...own.subject.attributes.filter(({ type }) => type === ATTRIBUTES[kind]),
    ...own.alternativeNames.filter(({ type }) => type === kind),
  ];
  const [identity, ...others] = new Set(stated.map(({ value }) => normalIdentity(kind, value)));
  demand(identity && others.length === 0, "unclear-identity", `The certificate must state exactly one ${kind}.`);
  return credentialOfIdentity(electionId, kind, identity);
}

/** What a voter's key signs. A bare hash would look like the random challenge of any sign-in that uses the same key. */
export const withBallotLabel = (hash: Uint8Array): Uint8Array => concatBytes(utf8ToBytes("ostrakon ballot 1\0"), hash);

/** PKCS#1 v1.5 has one signature for each message, so nobody can make a second ballot out of a first. */
export const isSignedWith = ({ publicKey }: Certificate, hash: Uint8Array, signature: string): boolean =>
  refusing("unfit-key", "A voter's key must be RSA, of 2048 to 8192 bits.", () =>
    verifyRsa(publicKey, withBallotLabel(hash), hexToBytes(signature), { padding: "pkcs1" }),
  );

/** Verifying checks the key's kind and size before it looks at the signature. */
export function demandFitKey(own: Certificate): void {
  isSignedWith(own, new Uint8Array(), "");
}

/** Gives the chain from `own` up to an authority of the election. Refuses unless all of it is valid at `time`. */
export function demandValidChain(
  policy: CertificatePolicy,
  own: Certificate,
  intermediates: readonly Certificate[],
  time: string,
): readonly Certificate[] {
  const options = { trusted: readAuthorities(policy), intermediates, at: new Date(time) };
  const faults: Extract<ChainOutcome, { valid: false }>[] = [];
  for (const purpose of PURPOSES) {
    const outcome = validateChain(own, { ...options, extendedKeyUsage: [purpose] });
    if (outcome.valid) return outcome.chain;
    faults.push(outcome);
    // Another purpose cannot mend a chain whose signatures fail.
    if (outcome.reason === "untrusted" || outcome.reason === "bad-signature") break;
  }
  const { reason } = faults.find((fault) => fault.reason !== "extended-key-usage") ?? faults[0];
  throw new Refusal(
    ...(CHAIN_REFUSALS[reason] ?? ["untrusted-certificate", `The certificate's chain does not hold: ${reason}.`]),
  );
}

/** A chain as a ballot carries it. The manifest has its last member already. */
export function encodeChain(chain: readonly Certificate[]): string[] {
  const below = chain.slice(0, -1);
  const fits = below.length <= MAX_CHAIN_LENGTH && below.every(({ der }) => der.length <= MAX_CERTIFICATE_BYTES);
  demand(fits, "unfit-certificate", "The certificate or its chain is too long for a ballot.");
  return below.map(({ der }) => bytesToHex(der));
}
