/** The small reader of certificates that the board's rules use answers to the keystore's. */
import fc from "fast-check";
import forge from "node-forge";
import { afterAll, expect, test } from "vitest";
import { findSignerFault, parseCertificate, parseRevocationList } from "@ostrakon/crypto-lib/keystore";
import { Refusal } from "@ostrakon/protocol";
import { isValidAt, outlineOf } from "../../election/protocol/dist/certificates/outline.js";
import { hexOf, NAMES_A_LIST } from "../support/certificates.js";
import { damaged } from "../support/damage.js";
import { AUTHORITY, opensslFolder } from "../support/openssl.js";

const ssl = opensslFolder();
afterAll(ssl.remove);
const extensions = [...AUTHORITY, NAMES_A_LIST];
const authority = ssl.issue("Zoë Root", { extensions, serial: "0x80ff" });

/** The authority's certificate with another encoding of its name. */
function renamed(tag, bytes) {
  const tree = forge.asn1.fromDer(Buffer.from(authority.der).toString("latin1"), { decodeBitStrings: false });
  // forge writes a BMPString from its characters.
  const value = tag === 30 ? bytes : Buffer.from(bytes).toString("latin1");
  tree.value[0].value[5].value[0].value[0].value[1] = forge.asn1.create(0, tag, false, value);
  return { der: Buffer.from(forge.asn1.toDer(tree).getBytes(), "latin1") };
}

test.each([
  ["in another case and spacing", true, 12, " ZOë \t root "],
  ["in Latin-1", true, 20, Buffer.from("Zoë Root", "latin1")],
  ["in UTF-16", true, 30, "Zoë Root"],
  ["in UTF-32", true, 28, [..."Zoë Root"].flatMap((letter) => [0, 0, 0, letter.charCodeAt(0)])],
  ["with a capital accent", false, 12, "ZoË Root"],
  ["without its space", false, 12, "ZoëRoot"],
  ["after a byte order mark", false, 12, "\ufeffZoë Root"],
  ["as bytes", false, 4, "Zoë Root"],
])("a name %s matches: %s", (_, matches, tag, value) => {
  const other = renamed(tag, value);
  const { subject, issuer } = outlineOf(hexOf(other));
  const list = parseRevocationList(ssl.revocationList(authority).der);
  expect(subject === issuer).toBe(matches);
  expect(findSignerFault(list, parseCertificate(other.der))).toBe(matches ? undefined : "other-issuer");
});

test("a serial number is spelled as in a list", () => {
  expect(outlineOf(hexOf(authority))).toMatchObject({ serial: "0080ff" });
});

test.each([30, 20_000])("a certificate for %i days is valid from its first second to the end of its last", (days) => {
  const certificate = ssl.issue("Dated", { days });
  const { notBefore, notAfter } = parseCertificate(certificate.der);
  const times = [+notBefore - 1, +notBefore, +notAfter + 999, +notAfter + 1000].map((ms) => new Date(ms).toISOString());
  expect(times.map((time) => isValidAt(outlineOf(hexOf(certificate)), time))).toEqual([false, true, true, false]);
});

test.each([
  ["a full list", [NAMES_A_LIST], 1],
  ["some reasons", ["crlDistributionPoints=own", "[own]", "fullname=URI:http://a.example", "reasons=superseded"], 0],
  ["damage", ["2.5.29.31=DER:3080"], 0],
])("a distribution point with %s", (_, own, count) => {
  expect(outlineOf(hexOf(ssl.issue("Pointing", { extensions: own }))).points).toHaveLength(count);
});

test("a damaged certificate is read or refused, and breaks nothing", () => {
  const property = fc.property(damaged(authority.der), (der) => {
    try {
      return typeof outlineOf(hexOf({ der })).serial === "string";
    } catch (error) {
      return error instanceof Refusal && error.reason === "malformed";
    }
  });
  fc.assert(property, { numRuns: 500 });
});
