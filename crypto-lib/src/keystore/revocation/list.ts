/** Certificate revocation lists, RFC 5280, 5. */
import { equalBytes } from "@noble/ciphers/utils.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { decodeCertificate, type Certificate } from "../certificates/certificate.js";
import { signatureFault, type SignatureFault, type Signed } from "../certificates/issuer-signature.js";
import { readName, sameName, type DistinguishedName, type Name } from "../certificates/names.js";
import { readTime } from "../certificates/times.js";
import * as asn1 from "../encoding/asn1.js";
import { oneDerBlock } from "../encoding/pem.js";
import { malformed, unsupported } from "../errors.js";
import { isRevoking, readListExtensions, readNumberBytes } from "./list-extensions.js";

/** What an authority's list says. It is only a claim until `findSignerFault` finds nothing. */
export interface RevocationList {
  readonly der: Uint8Array;
  readonly issuer: DistinguishedName;
  /** A list of version 1 has none, and OpenSSL writes those unless it is given a `crlnumber` file. */
  readonly number?: bigint;
  readonly thisUpdate: Date;
  readonly nextUpdate: Date;
  /** The DER of its issuing distribution point. It takes the place only of a list with the same one. */
  readonly scope?: Uint8Array;
  /** The certificates that are revoked or on hold, in the list's order, spelled like a certificate's `serialNumber`. */
  readonly serialNumbers: readonly string[];
  /** The parts that only `findSignerFault` needs. */
  readonly seal: Signed & { readonly issuer: Name };
}

export type SignerFault = "other-issuer" | "not-a-ca" | "key-usage" | SignatureFault;

function readEntry(entry: asn1.Node): string[] {
  const members = asn1.fields(entry, 2, 3);
  const serialNumber = bytesToHex(readNumberBytes(members[0]));
  readTime(members[1]);
  return isRevoking(members.at(2)) ? [serialNumber] : [];
}

function decodeList(der: Uint8Array): RevocationList {
  const [body, outerAlgorithm, signature] = asn1.fields(asn1.parseDer(der), 3);
  const members = asn1.children(body);
  // A certificate has its dates in a sequence, and three or four fields before that.
  if (members.length >= 6 && members.slice(2, 5).every(({ constructed }) => constructed))
    throw malformed("This is a certificate, and not a revocation list.");
  const version = asn1.takeOptional(members, asn1.TAG.integer);
  if (version && asn1.natural(version) !== 1n) throw unsupported("This version of revocation list");
  if (members.length < 3) throw malformed("The list lacks a field.");
  const [innerAlgorithm, issuerName, thisUpdate, ...tail] = members;
  // Only the inner one is signed.
  if (!equalBytes(asn1.encode(innerAlgorithm), asn1.encode(outerAlgorithm)))
    throw malformed("The list names two signature algorithms.");
  // Nobody could tell when such a list is out of date.
  if (tail.at(0)?.constructed !== false) throw unsupported("A list that names no next update");
  const nextUpdate = tail.shift();
  const entries = asn1.takeOptional(tail, asn1.TAG.sequence);
  const extensions = asn1.takeOptional(tail, asn1.constructedTag(0));
  asn1.noneLeft(tail);
  const issuer = readName(issuerName);
  return {
    der: new Uint8Array(der),
    issuer: issuer.shown,
    ...readListExtensions(extensions && asn1.explicit(extensions, 0)),
    thisUpdate: readTime(thisUpdate),
    nextUpdate: readTime(nextUpdate),
    serialNumbers: entries ? asn1.children(entries).flatMap(readEntry) : [],
    seal: {
      issuer,
      signed: asn1.encode(body),
      algorithm: asn1.algorithm(innerAlgorithm),
      signature: asn1.bitString(signature),
    },
  };
}

/**
 * Reads exactly one list, in DER or PEM. Other text and other blocks are passed over.
 * @throws KeystoreError with `malformed`, `limit-exceeded`, or `unsupported` for a list that is partial or indirect.
 */
export function parseRevocationList(input: Uint8Array | string): RevocationList {
  return decodeList(oneDerBlock(input, ["X509 CRL"]));
}

/** What keeps the list from being this authority's own, if anything. Whether to trust the authority is for `validateChain`. */
export function findSignerFault({ seal }: RevocationList, authority: Certificate): SignerFault | undefined {
  const { subject, extensions, certificate } = decodeCertificate(authority.der);
  if (!sameName(subject, seal.issuer)) return "other-issuer";
  const fault = signatureFault(seal, certificate.publicKey);
  if (fault) return fault;
  if (!extensions.isAuthority) return "not-a-ca";
  return extensions.keyUsage?.includes("cRLSign") === false ? "key-usage" : undefined;
}
