import * as asn1 from "../encoding/asn1.js";
import { malformed } from "../errors.js";

const [UTC_TIME, GENERALIZED_TIME] = [23, 24];

/** RFC 5280, 4.1.2.5. forge's reader makes an invalid date of garbage, and no moment lies after an invalid date. */
export function readTime(node: asn1.Field): Date {
  const short = asn1.tagOf(node) === UTC_TIME;
  const text = asn1.content(node, short ? UTC_TIME : GENERALIZED_TIME);
  const century = short ? (text < "50" ? "20" : "19") : "";
  const match = /^(\d{4})(\d\d)(\d\d)(\d\d)(\d\d)(\d\d)Z$/.exec(century + text);
  if (match) {
    const iso = `${match.slice(1, 4).join("-")}T${match.slice(4).join(":")}.000Z`;
    const date = new Date(iso);
    // Date would read 30 February as a day in March.
    if (date.toJSON() === iso) return date;
  }
  throw malformed("A date is not valid.");
}
