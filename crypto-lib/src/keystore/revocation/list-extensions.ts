/** RFC 5280, 5.2 and 5.3. */
import * as asn1 from "../encoding/asn1.js";
import { fromBinary } from "../encoding/binary-strings.js";
import { malformed, unsupported } from "../errors.js";
import { checkLimit, LIMITS } from "../limits.js";

const [NUMBER, REASON, DELTA, SCOPE, CERTIFICATE_ISSUER] = [20, 21, 27, 28, 29].map((arc) => `2.5.29.${arc}`);
/** The issuer's other names and key, which the signature makes needless. */
const HARMLESS_IN_LIST = ["2.5.29.18", "2.5.29.35"];
/** What to do about a hold, and since when a key was in the wrong hands. */
const HARMLESS_IN_ENTRY = ["2.5.29.23", "2.5.29.24"];
const ENUMERATED = 10;
const REMOVE_FROM_CRL = "\x08";
const INDIRECT = "An indirect list, which revokes the certificates of other authorities,";

/** Each extension's value by its OID. Refuses a critical one that is not `known`. */
function readValues(node: asn1.Field, known: readonly string[]): Map<string, Uint8Array> {
  const values = new Map<string, Uint8Array>();
  for (const extension of node ? asn1.children(node) : []) {
    const members = asn1.fields(extension, 2, 3);
    const id = asn1.oid(members[0]);
    // Two readers could each believe a different copy.
    if (values.has(id)) throw malformed(`The list has the extension ${id} twice.`);
    const critical = members.length === 3 && asn1.boolean(members[1]);
    if (critical && !known.includes(id)) throw unsupported(`The critical extension ${id}`);
    values.set(id, asn1.octets(members.at(-1)));
  }
  return values;
}

/** A list may be for one distribution point, and for holders or authorities only. It must be whole within that. */
function checkScope(value: Uint8Array): void {
  const members = asn1.children(asn1.parseDer(value));
  asn1.takeOptional(members, asn1.constructedTag(0));
  const [, , someReasons, indirect, attributes] = [1, 2, 3, 4, 5].map((number) => {
    const field = asn1.takeOptional(members, asn1.primitiveTag(number));
    return field && asn1.content(field, asn1.primitiveTag(number));
  });
  asn1.noneLeft(members);
  const isSet = (flag = "\0"): boolean => flag !== "\0";
  if (isSet(indirect)) throw unsupported(INDIRECT);
  if (someReasons !== undefined) throw unsupported("A list for only some reasons of revocation");
  if (isSet(attributes)) throw unsupported("A list of attribute certificates");
}

/** The bytes of a serial number, or of a list's number. */
export function readNumberBytes(node: asn1.Field): Uint8Array {
  const bytes = fromBinary(asn1.content(node, asn1.TAG.integer));
  if (bytes.length === 0) throw malformed("A number in the list is empty.");
  checkLimit(bytes.length, LIMITS.numberBytes, "bytes in a number");
  return bytes;
}

function readListNumber(value: Uint8Array): bigint {
  const node = asn1.parseDer(value);
  readNumberBytes(node);
  return asn1.natural(node);
}

export function readListExtensions(node: asn1.Field): { number?: bigint; scope?: Uint8Array } {
  const values = readValues(node, [NUMBER, DELTA, SCOPE, ...HARMLESS_IN_LIST]);
  // Taken for a whole list, it would release every certificate that was revoked before.
  if (values.has(DELTA)) throw unsupported("A delta list, which has only the changes since a full list,");
  const [number, scope] = [values.get(NUMBER), values.get(SCOPE)];
  if (scope) checkScope(scope);
  return { number: number && readListNumber(number), scope };
}

/** Whether an entry with these extensions revokes. One that lifts a hold does not (RFC 5280, 6.3.3, step k). */
export function isRevoking(node: asn1.Field): boolean {
  const values = readValues(node, [REASON, CERTIFICATE_ISSUER, ...HARMLESS_IN_ENTRY]);
  if (values.has(CERTIFICATE_ISSUER)) throw unsupported(INDIRECT);
  const reason = values.get(REASON);
  return !reason || asn1.content(asn1.parseDer(reason), ENUMERATED) !== REMOVE_FROM_CRL;
}
