/**
 * What the rules for revocation need of a certificate, read without node-forge. A rule cannot wait for that to load, and
 * a box that replays its board should not have to. Whether the certificate is sound is checked elsewhere.
 */
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import { demand, Refusal } from "../refusal.js";

export interface Outline {
  readonly serial: string;
  /** A digest, which is equal for two names if a chain takes them for the same. */
  readonly issuer: string;
  readonly subject: string;
  /** A digest of the public key. */
  readonly key: string;
  readonly keyId?: string;
  readonly issuerKeyId?: string;
  /** The first and the last second of validity, each as YYYYMMDDhhmmss. */
  readonly validity: readonly [string, string];
  /** The names of the distribution points that have a full list from its issuer. Undefined without that extension. */
  readonly points?: readonly string[];
  /** Whether its key may sign both certificates and lists. */
  readonly maySignLists: boolean;
}

/** Which of an authority's certificates a list is for. */
export interface Scope {
  /** The names of its distribution point. Undefined if it is for every point. */
  readonly points?: ReadonlySet<string>;
  readonly hasVoters: boolean;
  readonly hasAuthorities: boolean;
}

interface Value {
  readonly tag: number;
  readonly content: Uint8Array;
}

const UNREADABLE = "A certificate, or a list's scope, is not in DER.";
const [VERSION, EXTENSIONS, ISSUER_KEY_ID] = [0xa0, 0xa3, 0x80];
const [POINT_NAME, FULL_NAME, ONLY_USERS, ONLY_AUTHORITIES] = [0xa0, 0xa0, 0x81, 0x82];
const [UTF8, UTC_TIME, UNIVERSAL, BMP] = [12, 23, 28, 30];
/** Numeric, Printable, Teletex, IA5 and Visible strings. */
const ONE_BYTE_STRINGS = [18, 19, 20, 22, 26];
const OIDS = { keyId: "551d0e", keyUsage: "551d0f", distributionPoints: "551d1f", issuerKeyId: "551d23" };
const CERTIFICATE_AND_CRL_SIGN = 0x06;

/** The values that follow each other in `bytes`, of which there must be `min` or more. */
function valuesIn(bytes: Uint8Array, min = 0): Value[] {
  const values: Value[] = [];
  for (let at = 0; at < bytes.length;) {
    const [tag, first] = [bytes[at++], bytes[at++]];
    let length = first < 0x80 ? first : 0;
    for (let left = first - 0x80; left > 0; left--) length = 256 * length + bytes[at++];
    demand(first !== 0x80 && at + length <= bytes.length, "malformed", UNREADABLE);
    values.push({ tag, content: bytes.subarray(at, at + length) });
    at += length;
  }
  demand(values.length >= min, "malformed", UNREADABLE);
  return values;
}

const contentOfFirst = (bytes: Uint8Array): Uint8Array => valuesIn(bytes, 1)[0].content;

function textOf({ tag, content }: Value): string | undefined {
  if (tag === UTF8) return new TextDecoder("utf-8", { ignoreBOM: true }).decode(content);
  const width = tag === UNIVERSAL ? 4 : tag === BMP ? 2 : 1;
  if (width === 1 && !ONE_BYTE_STRINGS.includes(tag)) return undefined;
  let text = "";
  for (let at = 0; at < content.length; at += width) {
    const point = content.subarray(at, at + width).reduce((sum, byte) => 256 * sum + byte, 0);
    demand(point <= 0x10ffff, "malformed", UNREADABLE);
    text += String.fromCodePoint(point);
  }
  return text;
}

/** Names must match here exactly when they do in a chain, or another spelling of its issuer would hide a revoked certificate. */
function digestOfName({ content }: Value): string {
  const spell = (attribute: Value): string => {
    const [type, value] = valuesIn(attribute.content, 2);
    const folded = textOf(value)
      ?.replace(/[\t-\r ]+/g, " ")
      .replace(/^ | $/g, "")
      .replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
    return JSON.stringify([bytesToHex(type.content), folded ?? [value.tag, bytesToHex(value.content)]]);
  };
  const components = valuesIn(content).map((set) => valuesIn(set.content).map(spell).sort());
  return bytesToHex(sha256(utf8ToBytes(JSON.stringify(components))));
}

/** Each extension's value, by its OID in hex. */
function extensionsIn(fields: readonly Value[]): Map<string, Uint8Array> {
  const list = fields.find(({ tag }) => tag === EXTENSIONS);
  const extensions = (list ? valuesIn(contentOfFirst(list.content)) : []).map(({ content }) => valuesIn(content, 2));
  return new Map(extensions.map((parts) => [bytesToHex(parts[0].content), parts[parts.length - 1].content]));
}

function secondOf({ tag, content }: Value): string {
  const digits = new TextDecoder().decode(content).slice(0, -1);
  return tag === UTC_TIME ? (digits < "50" ? "20" : "19") + digits : digits;
}

/** Digests of the names in a `distributionPoint` field. A name that is relative to the issuer counts as one. */
function namesOfPoint({ content }: Value): string[] {
  const names = valuesIn(content).flatMap((choice) => (choice.tag === FULL_NAME ? valuesIn(choice.content) : choice));
  return names.map(({ tag, content }) => `${tag} ${bytesToHex(sha256(content))}`);
}

/** RFC 5280, 4.2.1.13. A point that has more than a name is for only some reasons, or for another issuer's list. */
function pointsIn(extension: Uint8Array): string[] {
  try {
    return valuesIn(contentOfFirst(extension)).flatMap(({ content }) => {
      const fields = valuesIn(content);
      return fields.length === 1 && fields[0].tag === POINT_NAME ? namesOfPoint(fields[0]) : [];
    });
  } catch (error) {
    // A chain holds whatever this extension has, so damage in it must not cost a vote.
    if (error instanceof Refusal) return [];
    throw error;
  }
}

/** RFC 5280, 5.2.5. `extension` is the value of a list's issuing distribution point. */
export function scopeOf(extension: string | null): Scope {
  const fields = extension === null ? [] : valuesIn(contentOfFirst(hexToBytes(extension)));
  const isSet = (flag: number): boolean => fields.some(({ tag, content }) => tag === flag && content.some(Boolean));
  const point = fields.find(({ tag }) => tag === POINT_NAME);
  return {
    points: point && new Set(namesOfPoint(point)),
    hasVoters: !isSet(ONLY_AUTHORITIES),
    hasAuthorities: !isSet(ONLY_USERS),
  };
}

export function isValidAt({ validity: [first, last] }: Outline, time: string): boolean {
  const second = time.replace(/\D/g, "").slice(0, 14);
  return first <= second && second <= last;
}

export const isSelfIssued = ({ subject, issuer }: Outline): boolean => subject === issuer;

/** RFC 5280, 4.1. */
export function outlineOf(certificate: string): Outline {
  const fields = valuesIn(contentOfFirst(contentOfFirst(hexToBytes(certificate))), 1);
  if (fields[0].tag === VERSION) fields.shift();
  demand(fields.length >= 6, "malformed", UNREADABLE);
  const [serial, , issuer, validity, subject, key, ...tail] = fields;
  const [notBefore, notAfter] = valuesIn(validity.content, 2).map(secondOf);
  const extensions = extensionsIn(tail);
  const [keyId, issuerKey, usage] = [OIDS.keyId, OIDS.issuerKeyId, OIDS.keyUsage].map((id) => {
    const value = extensions.get(id);
    return value && contentOfFirst(value);
  });
  const issuerKeyId = issuerKey && valuesIn(issuerKey).find(({ tag }) => tag === ISSUER_KEY_ID);
  const points = extensions.get(OIDS.distributionPoints);
  return {
    serial: bytesToHex(serial.content),
    issuer: digestOfName(issuer),
    subject: digestOfName(subject),
    key: bytesToHex(sha256(key.content)),
    keyId: keyId && bytesToHex(keyId),
    issuerKeyId: issuerKeyId && bytesToHex(issuerKeyId.content),
    validity: [notBefore, notAfter],
    points: points && pointsIn(points),
    maySignLists: !usage || (usage[1] & CERTIFICATE_AND_CRL_SIGN) === CERTIFICATE_AND_CRL_SIGN,
  };
}
