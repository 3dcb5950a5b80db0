import { bytesToHex } from "@noble/hashes/utils.js";
import * as asn1 from "../encoding/asn1.js";
import { fromBinary } from "../encoding/binary-strings.js";
import { malformed } from "../errors.js";
import { checkLimit, LIMITS } from "../limits.js";

/** The subject or the issuer of a certificate. */
export interface DistinguishedName {
  /** For display, escaped and ordered as in RFC 4514: `CN=Ada Example,O=Example,C=CH`. */
  readonly text: string;
  /** In the certificate's order. `type` is a short name such as `CN`, `serialNumber` or `emailAddress`, or an OID. */
  readonly attributes: readonly { readonly type: string; readonly value: string }[];
}

interface Component {
  /** Equal where components match. */
  readonly key: string;
  readonly types: string;
  /** Whether all its values are printable ASCII, which Unicode's folding leaves as it is. */
  readonly isPlain: boolean;
  /** What any spelling of a lone value begins with. */
  readonly start: string;
}

export interface Name {
  readonly shown: DistinguishedName;
  readonly components: readonly Component[];
}

const SHORT_NAMES: Partial<Record<string, string>> = {
  "2.5.4.3": "CN",
  "2.5.4.4": "SN",
  "2.5.4.5": "serialNumber",
  "2.5.4.6": "C",
  "2.5.4.7": "L",
  "2.5.4.8": "ST",
  "2.5.4.9": "street",
  "2.5.4.10": "O",
  "2.5.4.11": "OU",
  "2.5.4.12": "title",
  "2.5.4.42": "GN",
  "0.9.2342.19200300.100.1.1": "UID",
  "0.9.2342.19200300.100.1.25": "DC",
  "1.2.840.113549.1.9.1": "emailAddress",
};

const [UTF8, UNIVERSAL] = [12, 28];
/** Numeric, Printable, Teletex (in practice Latin-1), IA5, Visible and BMP strings, which forge gives as text. */
const DECODED = [18, 19, 20, 22, 26, asn1.TAG.bmp];

function readText(node: asn1.Node): string | undefined {
  const tag = asn1.tagOf(node);
  if (DECODED.includes(tag)) return asn1.content(node, tag);
  if (tag !== UTF8 && tag !== UNIVERSAL) return undefined;
  const bytes = fromBinary(asn1.content(node, tag));
  try {
    // Replacing bad bytes, or dropping a byte order mark, would make different names read as one.
    if (tag === UTF8) return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
    const view = new DataView(bytes.buffer);
    const character = (_: unknown, i: number) => String.fromCodePoint(view.getUint32(4 * i));
    return Array.from({ length: Math.ceil(bytes.length / 4) }, character).join("");
  } catch {
    throw malformed("A name is not valid Unicode.");
  }
}

/** Unescaped, a common name of `a,O=b` would pose as two attributes, and a control character could forge a log line. */
const escape = (value: string): string =>
  value
    .replace(/["+,;<>\\]|^[ #]| $/g, "\\$&")
    .replace(/[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu, (c) => encodeURIComponent(c).replaceAll("%", "\\"));

/** ASCII's case and spaces only. Anything wider needs Unicode's tables, so two runtimes would judge a chain apart. */
const fold = (value: string): string =>
  value
    .replace(/[\t-\r ]+/g, " ")
    .replace(/^ | $/g, "")
    .replace(/[A-Z]+/g, (letters) => letters.toLowerCase());

interface Attribute {
  readonly type: string;
  readonly value: string;
  readonly shown: string;
  /** Missing if the value is not text. */
  readonly folded?: string;
}

function readAttribute(node: asn1.Node): Attribute {
  const [id, held] = asn1.fields(node, 2);
  const type = SHORT_NAMES[asn1.oid(id)] ?? asn1.oid(id);
  const text = readText(held);
  if (text !== undefined) return { type, value: text, shown: `${type}=${escape(text)}`, folded: fold(text) };
  const value = `#${bytesToHex(asn1.encode(held))}`;
  return { type, value, shown: `${type}=${value}` };
}

function componentOf(attributes: readonly Attribute[]): Component {
  const keys = attributes.map(({ type, value, folded }) => (folded === undefined ? type + value : `${type}=${folded}`));
  const starts = attributes.map(({ folded = "" }) => folded.split(/[^ -~]/, 1)[0]);
  return {
    key: JSON.stringify(keys.sort()),
    types: attributes
      .map(({ type }) => type)
      .sort()
      .join(),
    isPlain: attributes.every(({ folded }, i) => folded === starts[i]),
    start: starts.length === 1 ? starts[0].trimEnd() : "",
  };
}

export function readName(node: asn1.Field): Name {
  const sets = asn1.children(node).map((set) => asn1.children(set, asn1.TAG.set));
  if (sets.some((set) => set.length === 0)) throw malformed("A name has an empty component.");
  checkLimit(sets.flat().length, LIMITS.names, "attributes in a name");
  const parts = sets.map((set) => set.map(readAttribute));
  const texts = parts.map((part) => part.map(({ shown }) => shown).join("+"));
  return {
    shown: { text: texts.reverse().join(","), attributes: parts.flat().map(({ type, value }) => ({ type, value })) },
    components: parts.map(componentOf),
  };
}

export const startsWith = (name: Name, prefix: Name): boolean =>
  prefix.components.every(({ key }, i) => key === name.components.at(i)?.key);

function mayMatch(a: Component, b: Component): boolean {
  if (a.isPlain && b.isPlain) return a.key === b.key;
  const mayGrowInto = (one: Component, other: Component): boolean => !one.isPlain && other.start.startsWith(one.start);
  return a.types === b.types && (mayGrowInto(a, b) || mayGrowInto(b, a));
}

/** False only if no folding could make it so. An invisible or a full-width character would take a name past an exclusion. */
export const mayStartWith = (name: Name, prefix: Name): boolean =>
  prefix.components.length <= name.components.length &&
  prefix.components.every((component, i) => mayMatch(component, name.components[i]));

export const sameName = (a: Name, b: Name): boolean => a.components.length === b.components.length && startsWith(a, b);

export type GeneralName =
  | { readonly form: "email" | "dns" | "uri"; readonly text: string }
  | { readonly form: "ip"; readonly bytes: Uint8Array }
  | { readonly form: "directory"; readonly name: Name }
  | { readonly form: "other" };

const TEXT_FORMS: Partial<Record<number, "email" | "dns" | "uri">> = { 0x81: "email", 0x82: "dns", 0x86: "uri" };
/** otherName, x400Address, ediPartyName and registeredID. */
const OTHER_FORMS = [0xa0, 0xa3, 0xa5, 0x88];

export function readGeneralName(node: asn1.Node): GeneralName {
  const tag = asn1.tagOf(node);
  const form = TEXT_FORMS[tag];
  if (form) return { form, text: asn1.content(node, tag) };
  if (tag === asn1.primitiveTag(7)) return { form: "ip", bytes: asn1.octets(node, tag) };
  if (OTHER_FORMS.includes(tag)) return { form: "other" };
  return { form: "directory", name: readName(asn1.explicit(node, 4)) };
}
