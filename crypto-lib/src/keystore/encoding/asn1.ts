/** node-forge's ASN.1 trees, read through accessors that refuse a missing or mistyped value with a typed error. */
import { equalBytes } from "@noble/ciphers/utils.js";
import forgeAsn1 from "node-forge/lib/asn1.js";
import forge from "node-forge/lib/forge.js";
import { fromBytes } from "../../integers.js";
import { KeystoreError, malformed, unsupported } from "../errors.js";
import { LIMITS } from "../limits.js";
import { fromBinary, toBinary } from "./binary-strings.js";

/** forge's `Asn1`. Its own type would reach the published declarations, whose users do not have forge's types. */
export interface Node {
  tagClass: number;
  type: number;
  constructed: boolean;
  composed: boolean;
  value: string | Node[];
}
export type Field = Node | undefined;

/** Identifier octets. */
export const TAG = { boolean: 1, integer: 2, bits: 3, octets: 4, null: 5, oid: 6, bmp: 30, sequence: 48, set: 49 };
export const CONSTRUCTED = 0x20;
export const primitiveTag = (number: number): number => 0x80 | number;
export const constructedTag = (number: number): number => 0xa0 | number;
export const tagOf = (node: Field): number =>
  node ? node.tagClass | (node.constructed ? CONSTRUCTED : 0) | node.type : -1;

const unexpected = (): KeystoreError => malformed("The data does not have the expected ASN.1 structure.");

// The published types predate the options.
const fromDer = forgeAsn1.fromDer as unknown as (bytes: object, options: object) => Node;
export const toDer = forgeAsn1.toDer as (node: Node) => { getBytes(): string };

/**
 * Refuses two things that forge would misread without an error, given bytes that it has parsed. It takes the second
 * byte of a tag above 30 for the length. And it reads a `[30]` of any class in pairs, past the end of an odd length.
 */
function checkHeaders(bytes: Uint8Array): void {
  for (let at = 0; at < bytes.length;) {
    const [tag, first] = [bytes[at++], bytes[at++]];
    if ((tag & 0x1f) === 0x1f) throw unsupported("An ASN.1 tag above 30");
    let length = first < 0x80 ? first : 0;
    for (let left = first - 0x80; left > 0; left--) length = 256 * length + bytes[at++];
    // A constructed value's content is the headers that follow.
    if (tag & CONSTRUCTED) continue;
    if ((tag & 0x1f) === TAG.bmp && length % 2 === 1) throw malformed("A BMPString ends in half a character.");
    at += length;
  }
}

function parseWithForge(bytes: Uint8Array): { node: Node; end: number } {
  const buffer = forge.util.createBuffer(toBinary(bytes));
  try {
    // Left alone, forge guesses at structure inside bit strings, and takes some signatures for ASN.1.
    const node = fromDer(buffer, {
      strict: true,
      parseAllBytes: false,
      decodeBitStrings: false,
      maxDepth: LIMITS.nesting,
    });
    return { node, end: bytes.length - buffer.length() };
  } catch (error) {
    if (error instanceof Error && error.message.includes("Max depth")) {
      throw new KeystoreError("limit-exceeded", `The data is nested more than ${LIMITS.nesting} deep.`);
    }
    throw malformed("The data is not ASN.1, or is cut short.");
  }
}

/** `padded` passes over whatever follows the value. */
export function parseBer(bytes: Uint8Array, { padded = false } = {}): Node {
  const { node, end } = parseWithForge(bytes);
  if (end < bytes.length && !padded) throw malformed("The data has bytes after its end.");
  checkHeaders(bytes.subarray(0, end));
  return node;
}

/** forge takes a `[2]` of any class for an integer, and drops its leading zero, unless the tag is all in the class. */
function shielded(node: Node): Node {
  if (Array.isArray(node.value)) return { ...node, value: node.value.map(shielded) };
  return tagOf(node) === primitiveTag(2) ? Object.assign({}, node, { tagClass: tagOf(node), type: 0 }) : node;
}

export const encode = (node: Node): Uint8Array => fromBinary(toDer(shielded(node)).getBytes());

/** For signed data: `encode` gives back the very bytes of any part, so what is verified is what was read. */
export function parseDer(bytes: Uint8Array): Node {
  const node = parseBer(bytes);
  if (!equalBytes(encode(node), bytes)) throw malformed("The data is not in DER.");
  return node;
}

export function children(node: Field, tag = TAG.sequence): Node[] {
  if (tagOf(node) !== tag || !Array.isArray(node?.value)) throw unexpected();
  return [...node.value];
}

/** A sequence of `min` to `max` members. */
export function fields(node: Field, min: number, max = min): Node[] {
  const members = children(node);
  if (members.length < min || members.length > max) throw unexpected();
  return members;
}

/** Removes and returns the first member if it has this tag. */
export const takeOptional = (members: Node[], tag: number): Field =>
  tagOf(members.at(0)) === tag ? members.shift() : undefined;

export function noneLeft(members: readonly Node[]): void {
  if (members.length > 0) throw unexpected();
}

/** What an explicit tag wraps. */
export function explicit(node: Field, number: number): Node {
  const members = children(node, constructedTag(number));
  if (members.length !== 1) throw unexpected();
  return members[0];
}

/** A primitive's content: a character for each byte, or in a BMPString for each two. */
export function content(node: Field, tag: number): string {
  if (tagOf(node) !== tag || typeof node?.value !== "string") throw unexpected();
  return node.value;
}

function joined(node: Field, tag: number): string {
  if (tagOf(node) === tag) return content(node, tag);
  return children(node, tag | CONSTRUCTED)
    .map((piece) => joined(piece, TAG.octets))
    .join("");
}

/** An octet string, which BER may cut into pieces. */
export const octets = (node: Field, tag = TAG.octets): Uint8Array => fromBinary(joined(node, tag));

/** A bit string of whole bytes. */
export function bitString(node: Field): Uint8Array {
  const text = content(node, TAG.bits);
  if (!text.startsWith("\0")) throw unexpected();
  return fromBinary(text.slice(1));
}

export function boolean(node: Field): boolean {
  const text = content(node, TAG.boolean);
  if (text.length !== 1) throw unexpected();
  return text !== "\0";
}

export function natural(node: Field): bigint {
  const text = content(node, TAG.integer);
  if (text === "" || text.charCodeAt(0) >= 0x80) throw unexpected();
  return fromBytes(fromBinary(text));
}

/** In dotted form. Arcs are bigints: rounded to doubles, two identifiers made from UUIDs could read as one. */
export function oid(node: Field): string {
  const bytes = fromBinary(content(node, TAG.oid));
  if (bytes.length === 0 || bytes.length > 128 || bytes[bytes.length - 1] >= 0x80) throw unexpected();
  const arcs: bigint[] = [];
  let arc = 0n;
  for (const byte of bytes) {
    if (arc === 0n && byte === 0x80) throw unexpected();
    arc = (arc << 7n) | BigInt(byte & 0x7f);
    if (byte < 0x80) {
      arcs.push(arc);
      arc = 0n;
    }
  }
  const root = arcs[0] < 80n ? arcs[0] / 40n : 2n;
  return [root, arcs[0] - 40n * root, ...arcs.slice(1)].join(".");
}

export interface Algorithm {
  readonly id: string;
  readonly parameters: Field;
}

export function algorithm(node: Field): Algorithm {
  const members = fields(node, 1, 2);
  return { id: oid(members[0]), parameters: members.at(1) };
}
