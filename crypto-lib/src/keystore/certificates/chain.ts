import { LIMITS } from "../limits.js";
import { decodeCertificate, type Certificate, type Decoded } from "./certificate.js";
import { KEY_USAGES, PURPOSE_NAMES } from "./extensions.js";
import { signatureFault, type SignatureFault } from "./issuer-signature.js";
import { sameName } from "./names.js";
import { judgePath, refusal, type ChainOptions, type ChainOutcome } from "./path-rules.js";

type Path = readonly Decoded[];

const idOf = ({ certificate }: Decoded): string => certificate.fingerprint;

/** Read again from the DER, so that an edited field counts for nothing; sorted, so that their order does not either. */
function decodeAll(certificates: readonly Certificate[]): Map<string, Decoded> {
  const all = certificates.map(({ der }) => decodeCertificate(der)).sort((a, b) => (idOf(a) < idOf(b) ? -1 : 1));
  return new Map(all.map((decoded) => [idOf(decoded), decoded]));
}

function mayHaveIssued(issuer: Decoded, child: Decoded): boolean {
  const { issuerKeyId, keyId } = child.extensions;
  // A root may leave out its issuer's key, which is its own. It must not pass for the child of a trusted namesake.
  const wanted = issuerKeyId ?? (sameName(child.subject, child.issuer) ? keyId : undefined);
  const offered = issuer.extensions.keyId;
  return sameName(issuer.subject, child.issuer) && (!wanted || !offered || wanted === offered);
}

/** The paths to a trusted certificate by names alone, shortest first, and whether a limit cut the search short. */
function findPaths(leaf: Decoded, trusted: Map<string, Decoded>, intermediates: Map<string, Decoded>) {
  const issuers = [...new Map([...trusted, ...intermediates]).values()];
  const paths: Path[] = [];
  const queue: Path[] = [[leaf]];
  let cutShort = false;
  for (const path of queue) {
    const top = path[path.length - 1];
    if (trusted.has(idOf(top))) {
      paths.push(path);
      continue;
    }
    for (const issuer of issuers) {
      if (!mayHaveIssued(issuer, top) || path.some((member) => idOf(member) === idOf(issuer))) continue;
      // A few certificates that all name each other make more paths than could ever be tried.
      if (path.length === LIMITS.chainLength || queue.length > LIMITS.searchSteps) cutShort = true;
      else queue.push([...path, issuer]);
    }
  }
  return { paths, cutShort };
}

/** From the top down, so that no time goes into a key that no trusted authority has vouched for. */
function brokenLink(path: Path, known: Map<string, SignatureFault | undefined>): ChainOutcome | undefined {
  for (let i = path.length - 2; i >= 0; i--) {
    const link = idOf(path[i]) + idOf(path[i + 1]);
    if (!known.has(link)) known.set(link, signatureFault(path[i], path[i + 1].certificate.publicKey));
    const fault = known.get(link);
    if (fault) return refusal(fault, path[i]);
  }
  return undefined;
}

/** An invalid date or a misspelt usage would let certificates pass unchecked. */
function checkOptions({ at, keyUsage = [], extendedKeyUsage = [] }: ChainOptions): void {
  if (!(at instanceof Date) || Number.isNaN(at.getTime())) throw new RangeError("`at` must be a valid Date.");
  if (!keyUsage.every((usage) => KEY_USAGES.includes(usage))) throw new RangeError("A key usage is unknown.");
  const names = [...PURPOSE_NAMES.values()];
  if (!extendedKeyUsage.every((purpose) => names.includes(purpose) || /^\d+(\.\d+)+$/.test(purpose))) {
    throw new RangeError("An extended key usage is neither a known name nor an OID.");
  }
}

/**
 * Looks for a chain from a certificate to a trusted one, and checks its signatures, dates, usages and constraints.
 * Where several chains exist, one valid one is enough. Revocation is not checked.
 */
export function validateChain(certificate: Certificate, options: ChainOptions): ChainOutcome {
  checkOptions(options);
  const { trusted, intermediates = [] } = options;
  const leaf = decodeCertificate(certificate.der);
  if (intermediates.length > LIMITS.intermediates) return refusal("too-complex", leaf);
  const { paths, cutShort } = findPaths(leaf, decodeAll(trusted), decodeAll(intermediates));
  const known = new Map<string, SignatureFault | undefined>();
  let signed: ChainOutcome | undefined;
  let unsigned: ChainOutcome | undefined;
  for (const path of paths) {
    const broken = brokenLink(path, known);
    const outcome = broken ?? judgePath(path, options);
    if (outcome.valid) return outcome;
    if (broken) unsigned ??= outcome;
    else signed ??= outcome;
  }
  // The fault of the real chain says more than the bad signature of a namesake.
  return signed ?? (cutShort ? refusal("too-complex", leaf) : (unsigned ?? refusal("untrusted", leaf)));
}
