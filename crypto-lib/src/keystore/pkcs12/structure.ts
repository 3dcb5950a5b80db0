/** RFC 7292, section 4: all that can be read without the password. */
import { bytesToHex } from "@noble/hashes/utils.js";
import { decodeCertificate, type Certificate } from "../certificates/certificate.js";
import * as asn1 from "../encoding/asn1.js";
import { malformed, unsupported } from "../errors.js";
import { HASHES } from "../hashes.js";
import { readPrivateKey, type PrivateKey } from "../keys/keys.js";
import { checkLimit, LIMITS } from "../limits.js";
import { readCost, type Charge, type Derivation } from "./derivation.js";
import { readEncrypted, type Encrypted } from "./encrypted.js";
import { ID } from "./identifiers.js";

export interface Labels {
  readonly name?: string;
  readonly localKeyId?: string;
}

export type Part =
  | { readonly kind: "key"; readonly privateKey: PrivateKey; readonly labels: Labels }
  | { readonly kind: "certificate"; readonly certificate: Certificate; readonly labels: Labels }
  | { readonly kind: "encrypted-key"; readonly encrypted: Encrypted; readonly labels: Labels }
  | { readonly kind: "encrypted-bags"; readonly encrypted: Encrypted };

export interface Mac {
  readonly key: Derivation;
  readonly tag: Uint8Array;
}

export interface Envelope {
  /** What the MAC covers. */
  readonly content: Uint8Array;
  readonly mac: Mac | undefined;
  readonly parts: readonly Part[];
}

function readLabels(attributes: asn1.Field): Labels {
  const values = new Map<string, asn1.Field>();
  for (const attribute of attributes ? asn1.children(attributes, asn1.TAG.set) : []) {
    const [id, set] = asn1.fields(attribute, 2);
    values.set(asn1.oid(id), asn1.children(set, asn1.TAG.set).at(0));
  }
  const [name, id] = [values.get(ID.friendlyName), values.get(ID.localKeyId)];
  return { name: name && asn1.content(name, asn1.TAG.bmp), localKeyId: id && bytesToHex(asn1.octets(id)) };
}

function readBag(bag: asn1.Node, charge: Charge): Part[] {
  const members = asn1.fields(bag, 2, 3);
  const value = asn1.explicit(members[1], 0);
  const labels = readLabels(members.at(2));
  switch (asn1.oid(members[0])) {
    case ID.keyBag:
      return [{ kind: "key", privateKey: readPrivateKey(value), labels }];
    case ID.shroudedKeyBag: {
      const [identifier, ciphertext] = asn1.fields(value, 2);
      return [{ kind: "encrypted-key", encrypted: readEncrypted(identifier, asn1.octets(ciphertext), charge), labels }];
    }
    case ID.certificateBag: {
      const [type, held] = asn1.fields(value, 2);
      if (asn1.oid(type) !== ID.x509Certificate) return [];
      const { certificate } = decodeCertificate(asn1.octets(asn1.explicit(held, 0)));
      return [{ kind: "certificate", certificate, labels }];
    }
    case ID.nestedBag:
      return readBags(value, charge);
    default:
      return [];
  }
}

export function readBags(node: asn1.Node, charge: Charge): Part[] {
  const bags = asn1.children(node);
  checkLimit(bags.length, LIMITS.items, "items in the keystore");
  return bags.flatMap((bag) => readBag(bag, charge));
}

function readSafe(node: asn1.Node, charge: Charge): Part[] {
  const [type, wrapped] = asn1.fields(node, 2);
  const [id, value] = [asn1.oid(type), asn1.explicit(wrapped, 0)];
  if (id === ID.data) return readBags(asn1.parseBer(asn1.octets(value)), charge);
  if (id !== ID.encryptedData) throw unsupported(`A keystore with content of the type ${id}`);
  const [, identifier, ciphertext] = asn1.fields(asn1.fields(value, 2, 3)[1], 3);
  const encrypted = readEncrypted(identifier, asn1.octets(ciphertext, asn1.primitiveTag(0)), charge);
  return [{ kind: "encrypted-bags", encrypted }];
}

function readMac(node: asn1.Node, charge: Charge): Mac {
  const members = asn1.fields(node, 2, 3);
  const [identifier, digest] = asn1.fields(members[0], 2);
  const { id } = asn1.algorithm(identifier);
  const hash = Object.values(HASHES).find(({ oid }) => oid === id);
  if (!hash) throw unsupported(`The MAC ${id}`);
  const tag = asn1.octets(digest);
  if (tag.length !== hash.digest.outputLen) throw malformed("The keystore's MAC has the wrong length.");
  const key: Derivation = { kind: "mac", hash, length: tag.length, ...readCost(members[1], members.at(2)) };
  charge([key]);
  return { key, tag };
}

export function readEnvelope(file: Uint8Array, charge: Charge): Envelope {
  if (!(file instanceof Uint8Array)) throw new TypeError("A keystore is a Uint8Array.");
  checkLimit(file.length, LIMITS.fileBytes, "bytes in the file");
  if (["feedfeed", "cececece"].includes(bytesToHex(file.subarray(0, 4)))) throw unsupported("A JKS or JCEKS keystore");
  if (file[0] !== asn1.TAG.sequence) throw malformed("The file is not a PKCS#12 keystore.");
  // Some exports fill the last block with zeros or add a line end, and OpenSSL opens those.
  const members = asn1.fields(asn1.parseBer(file, { padded: true }), 2, 3);
  const version = asn1.natural(members[0]);
  const [type, wrapped] = asn1.fields(members[1], 2);
  const [id, value] = [asn1.oid(type), asn1.explicit(wrapped, 0)];
  if (version !== 3n) throw unsupported("This version of PKCS#12");
  if (id !== ID.data) throw unsupported("A keystore that is protected by a public key");
  const content = asn1.octets(value);
  const mac = members.length === 3 ? readMac(members[2], charge) : undefined;
  const parts = asn1.children(asn1.parseBer(content)).flatMap((safe) => readSafe(safe, charge));
  checkLimit(parts.length, LIMITS.items, "items in the keystore");
  return { content, mac, parts };
}
