import { ed25519 } from "@noble/curves/ed25519.js";
import { p256, p384, p521 } from "@noble/curves/nist.js";
import * as asn1 from "../encoding/asn1.js";
import { KeystoreError, unsupported } from "../errors.js";
import { HASHES, SIGNATURE_HASHES, type SignatureHash } from "../hashes.js";
import { ED25519_OID, publicParts, type PublicKey } from "../keys/keys.js";
import { rsaPublic } from "../keys/rsa-arithmetic.js";
import { verifyScheme, type RsaScheme } from "../keys/rsa-signatures.js";

/** A certificate or a revocation list, as far as its signature goes. */
export interface Signed {
  readonly signed: Uint8Array;
  readonly algorithm: asn1.Algorithm;
  readonly signature: Uint8Array;
}

type AlgorithmFault = "weak-algorithm" | "unsupported-algorithm";
export type SignatureFault = AlgorithmFault | "bad-signature";

const [PKCS1, ECDSA] = ["1.2.840.113549.1.1", "1.2.840.10045.4"];
const [PSS, MGF1] = [`${PKCS1}.10`, `${PKCS1}.8`];
type HashTable = Partial<Record<string, SignatureHash>>;
const RSA_HASHES: HashTable = { [`${PKCS1}.11`]: "sha256", [`${PKCS1}.12`]: "sha384", [`${PKCS1}.13`]: "sha512" };
const ECDSA_HASHES: HashTable = { [`${ECDSA}.3.2`]: "sha256", [`${ECDSA}.3.3`]: "sha384", [`${ECDSA}.3.4`]: "sha512" };
/** RSA with MD2, MD4, MD5, SHA-1 (twice) and SHA-224; ECDSA with SHA-1 and SHA-224; DSA with SHA-1. */
const WEAK_SIGNATURES = [
  ...[2, 3, 4, 5, 14].map((arc) => `${PKCS1}.${arc}`),
  ...["1.3.14.3.2.29", `${ECDSA}.1`, `${ECDSA}.3.1`, "1.2.840.10040.4.3"],
];
const CURVES: Partial<Record<string, typeof p256>> = {
  "1.2.840.10045.3.1.7": p256,
  "1.3.132.0.34": p384,
  "1.3.132.0.35": p521,
};

/** RFC 4055, 3.1. */
function pssScheme(parameters: asn1.Field): RsaScheme | "weak-algorithm" {
  const members = asn1.children(parameters);
  const [hashField, mask, salt, trailer] = [0, 1, 2, 3].map((number) => {
    const field = asn1.takeOptional(members, asn1.constructedTag(number));
    return field && asn1.explicit(field, number);
  });
  asn1.noneLeft(members);
  const id = hashField ? asn1.algorithm(hashField).id : HASHES.sha1.oid;
  if (id === HASHES.sha1.oid || id === HASHES.sha224.oid) return "weak-algorithm";
  const hash = SIGNATURE_HASHES.find((name) => HASHES[name].oid === id);
  const mgf = asn1.algorithm(mask);
  if (
    !hash ||
    mgf.id !== MGF1 ||
    asn1.algorithm(mgf.parameters).id !== id ||
    (trailer && asn1.natural(trailer) !== 1n)
  ) {
    throw unsupported("This form of RSA-PSS");
  }
  return { padding: "pss", hash, saltLength: salt ? Number(asn1.natural(salt)) : 20 };
}

function curveOf(parameters: asn1.Field): typeof p256 {
  const curve = CURVES[asn1.oid(parameters)];
  if (!curve) throw unsupported("This curve");
  return curve;
}

function check({ algorithm, signed, signature }: Signed, issuerKey: PublicKey): boolean | AlgorithmFault {
  const { id } = algorithm;
  if (WEAK_SIGNATURES.includes(id)) return "weak-algorithm";
  const { type, parameters, key } = publicParts(issuerKey.spki);
  if (type === "other") return "unsupported-algorithm";
  const [rsaHash, ecdsaHash] = [RSA_HASHES[id], ECDSA_HASHES[id]];
  if (rsaHash || id === PSS) {
    const scheme = rsaHash ? ({ padding: "pkcs1", hash: rsaHash } as const) : pssScheme(algorithm.parameters);
    if (scheme === "weak-algorithm") return scheme;
    return type === "rsa" && verifyScheme(rsaPublic(issuerKey), scheme, signed, signature);
  }
  if (ecdsaHash) {
    if (type !== "ec") return false;
    const digest = HASHES[ecdsaHash].digest(signed);
    // Authorities do not normalise s, so noble's default would refuse half of all certificates.
    return curveOf(parameters).verify(signature, digest, key, { prehash: false, lowS: false, format: "der" });
  }
  if (id !== ED25519_OID) return "unsupported-algorithm";
  if (type !== "ed25519" || signature.length !== 64 || key.length !== 32) return false;
  return ed25519.verify(signature, signed, key, { zip215: false });
}

function asFault(error: unknown): AlgorithmFault {
  if (!(error instanceof KeystoreError)) throw error;
  return error.code === "weak-key" ? "weak-algorithm" : "unsupported-algorithm";
}

/** What keeps this from being the issuer's signature, if anything. */
export function signatureFault(item: Signed, issuerKey: PublicKey): SignatureFault | undefined {
  try {
    const result = check(item, issuerKey);
    if (typeof result === "string") return result;
    return result ? undefined : "bad-signature";
  } catch (error) {
    return asFault(error);
  }
}

/** Passes only keys whose strength is known. So `verifyRsa` never throws on the RSA key of a valid certificate. */
export function keyFault(key: PublicKey): AlgorithmFault | undefined {
  try {
    if (key.type === "rsa") rsaPublic(key);
    if (key.type === "ec") curveOf(publicParts(key.spki).parameters);
    return key.type === "other" ? "unsupported-algorithm" : undefined;
  } catch (error) {
    return asFault(error);
  }
}
