/** Where node-forge's reader is more lenient than X.690, or reads something else. */
import { expect, test } from "vitest";
import { encode, parseBer, parseDer } from "../../crypto-lib/dist/keystore/encoding/asn1.js";

const bytes = (hex) => new Uint8Array(Buffer.from(hex.replaceAll(" ", ""), "hex"));
const nested = (depth) => `${"3080".repeat(depth - 1)}0500${"0000".repeat(depth - 1)}`;

test.each([
  // One value [33] of 32 bytes. forge reads a [31] of 33, and writes the same bytes back.
  ["a tag above 30", `9f21 20 ${"00".repeat(32)}`, "tag above 30"],
  ["a BMPString of odd length", "3006 1e01 41 42 0500", "half a character"],
  ["a byte after the end", "0500 00", "bytes after its end"],
  ["a member that outgrows its sequence", "3006 3002 0402 4142", "not ASN.1"],
  ["a length of 2^32 - 1", "0484 ffffffff 00", "not ASN.1"],
  ["a primitive of indefinite length", "0480 41 0000", "not ASN.1"],
  ["33 levels", nested(33), "nested more than 32 deep"],
])("%s is refused", (_, hex, message) => expect(() => parseBer(bytes(hex))).toThrow(message));

test.each([
  ["an indefinite length", nested(32)],
  ["a padded length", "0482 0002 1f1e"],
  ["a padded integer", "0202 0001"],
])("%s is BER, and not DER", (_, hex) => {
  expect(parseBer(bytes(hex))).toHaveProperty("value");
  expect(() => parseDer(bytes(hex))).toThrow("not in DER");
});

test("content that looks like such headers is left alone", () => {
  const der = bytes(`3082 010a 0482 0102 ${"1f1e01".repeat(86)} 1e02 1f1f`);
  expect(encode(parseDer(der))).toEqual(der);
});
