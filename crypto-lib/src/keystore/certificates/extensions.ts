/** RFC 5280, 4.2. */
import { bytesToHex } from "@noble/hashes/utils.js";
import * as asn1 from "../encoding/asn1.js";
import { fromBinary } from "../encoding/binary-strings.js";
import { malformed } from "../errors.js";
import { checkLimit, LIMITS } from "../limits.js";
import { readNameConstraints, type NameConstraints } from "./name-constraints.js";
import { readGeneralName, type GeneralName } from "./names.js";

/** What a certificate's key may be used for, by its name in RFC 5280. */
export type KeyUsage =
  | "digitalSignature"
  | "nonRepudiation"
  | "keyEncipherment"
  | "dataEncipherment"
  | "keyAgreement"
  | "keyCertSign"
  | "cRLSign"
  | "encipherOnly"
  | "decipherOnly";

/** In the order of their bits. */
export const KEY_USAGES: readonly KeyUsage[] = [
  "digitalSignature",
  "nonRepudiation",
  "keyEncipherment",
  "dataEncipherment",
  "keyAgreement",
  "keyCertSign",
  "cRLSign",
  "encipherOnly",
  "decipherOnly",
];

export const PURPOSE_NAMES: ReadonlyMap<string, string> = new Map([
  ["2.5.29.37.0", "any"],
  ["1.3.6.1.5.5.7.3.1", "serverAuth"],
  ["1.3.6.1.5.5.7.3.2", "clientAuth"],
  ["1.3.6.1.5.5.7.3.3", "codeSigning"],
  ["1.3.6.1.5.5.7.3.4", "emailProtection"],
  ["1.3.6.1.5.5.7.3.8", "timeStamping"],
  ["1.3.6.1.5.5.7.3.9", "OCSPSigning"],
]);

export const purposeName = (id: string): string => PURPOSE_NAMES.get(id) ?? id;

export interface Extensions {
  isAuthority: boolean;
  pathLength?: number;
  keyUsage?: KeyUsage[];
  extendedKeyUsage?: string[];
  alternativeNames: GeneralName[];
  nameConstraints?: NameConstraints;
  keyId?: string;
  issuerKeyId?: string;
  /** Whether an extension has to be obeyed and is not understood here. */
  hasUnknownCritical: boolean;
}

function readBasicConstraints(node: asn1.Node): Partial<Extensions> {
  const members = asn1.children(node);
  const [flag, length] = [asn1.takeOptional(members, asn1.TAG.boolean), asn1.takeOptional(members, asn1.TAG.integer)];
  asn1.noneLeft(members);
  return { isAuthority: flag ? asn1.boolean(flag) : false, pathLength: length && Number(asn1.natural(length)) };
}

function readKeyUsage(node: asn1.Node): KeyUsage[] {
  const bytes = fromBinary(asn1.content(node, asn1.TAG.bits));
  if (bytes.length === 0 || bytes[0] > 7) throw malformed("The certificate's key usage is damaged.");
  const bits = 8 * (bytes.length - 1) - bytes[0];
  return KEY_USAGES.filter((_, i) => i < bits && (bytes[1 + (i >> 3)] & (0x80 >> (i & 7))) !== 0);
}

function readAlternativeNames(node: asn1.Node): GeneralName[] {
  const names = asn1.children(node);
  checkLimit(names.length, LIMITS.names, "alternative names");
  return names.map(readGeneralName);
}

function readIssuerKeyId(node: asn1.Node): string | undefined {
  const id = asn1.takeOptional(asn1.children(node), asn1.primitiveTag(0));
  return id && bytesToHex(asn1.octets(id, asn1.primitiveTag(0)));
}

const READERS: Partial<Record<string, (node: asn1.Node) => Partial<Extensions>>> = {
  "2.5.29.14": (node) => ({ keyId: bytesToHex(asn1.octets(node)) }),
  "2.5.29.15": (node) => ({ keyUsage: readKeyUsage(node) }),
  "2.5.29.17": (node) => ({ alternativeNames: readAlternativeNames(node) }),
  "2.5.29.19": readBasicConstraints,
  "2.5.29.30": (node) => ({ nameConstraints: readNameConstraints(node) }),
  // Certificate policies. No policy is asked for, so any will do...
  "2.5.29.32": () => ({}),
  // ...unless policy constraints say otherwise. Passing over them, critical or not, would widen an authority's reach.
  "2.5.29.36": () => ({ hasUnknownCritical: true }),
  "2.5.29.35": (node) => ({ issuerKeyId: readIssuerKeyId(node) }),
  "2.5.29.37": (node) => ({ extendedKeyUsage: asn1.children(node).map(asn1.oid).map(purposeName) }),
};

export function readExtensions(list: readonly asn1.Node[]): Extensions {
  const extensions: Extensions = { isAuthority: false, alternativeNames: [], hasUnknownCritical: false };
  const seen = new Set<string>();
  for (const extension of list) {
    const members = asn1.fields(extension, 2, 3);
    const id = asn1.oid(members[0]);
    // Two readers could each believe a different copy.
    if (seen.has(id)) throw malformed(`The certificate has the extension ${id} twice.`);
    seen.add(id);
    const critical = members.length === 3 && asn1.boolean(members[1]);
    const value = asn1.octets(members.at(-1));
    const read = READERS[id];
    if (read) Object.assign(extensions, read(asn1.parseBer(value)));
    else if (critical) extensions.hasUnknownCritical = true;
  }
  return extensions;
}
