/** RFC 5280, 4.2.1.13. This is apart from the reader of certificates, which a page loads that has no use for it. */
import type { Certificate } from "../certificates/certificate.js";
import { readGeneralName } from "../certificates/names.js";
import * as asn1 from "../encoding/asn1.js";
import { checkLimit, LIMITS } from "../limits.js";

const DISTRIBUTION_POINTS = "2.5.29.31";

/** A point may also be named relative to its issuer, or not at all. */
function fullNamesOf(point: asn1.Node): asn1.Node[] {
  const name = asn1.takeOptional(asn1.children(point), asn1.constructedTag(0));
  const choice = name && asn1.explicit(name, 0);
  return asn1.tagOf(choice) === asn1.constructedTag(0) ? asn1.children(choice, asn1.constructedTag(0)) : [];
}

/**
 * Where the certificate's issuer publishes the list that would revoke it. Undefined if it names no distribution point,
 * and empty if none of them is a URI.
 * @throws KeystoreError with `malformed` or `limit-exceeded`.
 */
export function readDistributionPoints({ der }: Certificate): string[] | undefined {
  const last = asn1.children(asn1.fields(asn1.parseDer(der), 3)[0]).at(-1);
  if (asn1.tagOf(last) !== asn1.constructedTag(3)) return undefined;
  const extension = asn1
    .children(asn1.explicit(last, 3))
    .map((each) => asn1.fields(each, 2, 3))
    .find(([id]) => asn1.oid(id) === DISTRIBUTION_POINTS);
  if (!extension) return undefined;
  const names = asn1.children(asn1.parseBer(asn1.octets(extension.at(-1)))).flatMap(fullNamesOf);
  checkLimit(names.length, LIMITS.names, "distribution points");
  return names.map(readGeneralName).flatMap((name) => (name.form === "uri" ? [name.text] : []));
}
