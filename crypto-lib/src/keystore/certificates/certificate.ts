import { equalBytes } from "@noble/ciphers/utils.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import * as asn1 from "../encoding/asn1.js";
import { fromBinary } from "../encoding/binary-strings.js";
import { derBlocks, oneDerBlock } from "../encoding/pem.js";
import { malformed, unsupported } from "../errors.js";
import { readPublicKey, type PublicKey } from "../keys/keys.js";
import { checkLimit, LIMITS } from "../limits.js";
import { readExtensions, type Extensions, type KeyUsage } from "./extensions.js";
import type { Signed } from "./issuer-signature.js";
import { readName, type DistinguishedName, type Name } from "./names.js";
import { readTime } from "./times.js";

/** An X.509 certificate, as plain data. What it says is only a claim until {@link validateChain} accepts it. */
export interface Certificate {
  /** The whole certificate. The other fields are read from this. */
  readonly der: Uint8Array;
  /** SHA-256 of `der`, in lower-case hex. */
  readonly fingerprint: string;
  /** The bytes of the serial number, in lower-case hex. A zero byte leads if the next has its top bit set. */
  readonly serialNumber: string;
  /** Who holds the key. */
  readonly subject: DistinguishedName;
  /** Who signed the certificate. */
  readonly issuer: DistinguishedName;
  /** The first second of validity. */
  readonly notBefore: Date;
  /** The last second of validity. */
  readonly notAfter: Date;
  /** The subject's key. */
  readonly publicKey: PublicKey;
  /** Whether its basic constraints let it issue certificates. */
  readonly isAuthority: boolean;
  /** How many authorities may follow below it, if that is limited. */
  readonly pathLength?: number;
  /** Undefined if the certificate does not restrict it. */
  readonly keyUsage?: readonly KeyUsage[];
  /**
   * Each is `serverAuth`, `clientAuth`, `codeSigning`, `emailProtection`, `timeStamping`, `OCSPSigning`, `any` or an
   * OID. Undefined if the certificate does not restrict it.
   */
  readonly extendedKeyUsage?: readonly string[];
  /** The subject's alternative names of these three types. */
  readonly alternativeNames: readonly { readonly type: "email" | "dns" | "uri"; readonly value: string }[];
}

/** A certificate, with the parts that only validation needs. */
export interface Decoded extends Signed {
  readonly certificate: Certificate;
  readonly subject: Name;
  readonly issuer: Name;
  readonly extensions: Extensions;
}

/** What follows the public key. */
function readTail(members: asn1.Node[], version: bigint): Extensions {
  for (const uniqueId of [1, 2]) asn1.takeOptional(members, asn1.primitiveTag(uniqueId));
  const list = version === 2n ? asn1.takeOptional(members, asn1.constructedTag(3)) : undefined;
  asn1.noneLeft(members);
  return readExtensions(list ? asn1.children(asn1.explicit(list, 3)) : []);
}

/** RFC 5280, 4.1. forge's own reader takes RSA keys only. */
export function decodeCertificate(der: Uint8Array): Decoded {
  checkLimit(der.length, LIMITS.certificateBytes, "bytes in a certificate");
  const [body, outerAlgorithm, signature] = asn1.fields(asn1.parseDer(der), 3);
  const members = asn1.fields(body, 6, 10);
  const versionField = asn1.takeOptional(members, asn1.constructedTag(0));
  const version = versionField ? asn1.natural(asn1.explicit(versionField, 0)) : 0n;
  if (version > 2n) throw unsupported("This version of X.509");
  if (members.length < 6) throw malformed("The certificate lacks a field.");
  const [serial, innerAlgorithm, issuerName, validity, subjectName, key, ...tail] = members;
  // Only the inner one is signed.
  if (!equalBytes(asn1.encode(innerAlgorithm), asn1.encode(outerAlgorithm))) {
    throw malformed("The certificate names two signature algorithms.");
  }
  const [subject, issuer] = [readName(subjectName), readName(issuerName)];
  const [notBefore, notAfter] = asn1.fields(validity, 2).map(readTime);
  const extensions = readTail(tail, version);
  const certificate: Certificate = {
    der: new Uint8Array(der),
    fingerprint: bytesToHex(sha256(der)),
    serialNumber: bytesToHex(fromBinary(asn1.content(serial, asn1.TAG.integer))),
    subject: subject.shown,
    issuer: issuer.shown,
    notBefore,
    notAfter,
    publicKey: readPublicKey(key),
    isAuthority: extensions.isAuthority,
    pathLength: extensions.pathLength,
    keyUsage: extensions.keyUsage,
    extendedKeyUsage: extensions.extendedKeyUsage,
    alternativeNames: extensions.alternativeNames.flatMap((name) =>
      "text" in name ? [{ type: name.form, value: name.text }] : [],
    ),
  };
  const algorithm = asn1.algorithm(innerAlgorithm);
  const signed = asn1.encode(body);
  return { certificate, subject, issuer, extensions, signed, algorithm, signature: asn1.bitString(signature) };
}

const LABELS = ["CERTIFICATE", "X509 CERTIFICATE"];

/**
 * Reads exactly one certificate, in DER or PEM.
 * @throws {@link KeystoreError} with `malformed`, `unsupported` or `limit-exceeded`.
 */
export function parseCertificate(input: Uint8Array | string): Certificate {
  return decodeCertificate(oneDerBlock(input, LABELS)).certificate;
}

/**
 * Reads all the certificates of a PEM file in order, or one in DER. Other text and other blocks are passed over.
 * @throws {@link KeystoreError} with `malformed`, also if there is none, `unsupported` or `limit-exceeded`.
 */
export function parseCertificates(input: Uint8Array | string): Certificate[] {
  return derBlocks(input, LABELS).map((der) => decodeCertificate(der).certificate);
}
