import fc from "fast-check";
import forge from "node-forge";
import { afterAll, expect, test } from "vitest";
import { findSignerFault, parseCertificate, parseRevocationList } from "@ostrakon/crypto-lib/keystore";
import { readDistributionPoints } from "@ostrakon/crypto-lib/keystore";
import { damaged, verdict } from "../support/damage.js";
import { AUTHORITY, opensslFolder } from "../support/openssl.js";

const openssl = opensslFolder();
afterAll(openssl.remove);
const { issue, revocationList } = openssl;
const root = issue("Root", { holder: openssl.rsaKey(), extensions: AUTHORITY });
const voter = issue("Voter", { by: root });
const list = revocationList(root, [[voter, "keyCompromise"], "80ff"], { number: 7 });
const faultOf = ({ der }, authority) => findSignerFault(parseRevocationList(der), parseCertificate(authority.der));
const withExtensions = (...extensions) => revocationList(root, [voter], { number: 1, extensions }).der;
const scoped = (...lines) => withExtensions("issuingDistributionPoint=critical,@scope", "[scope]", ...lines);

/** The list with changed fields, for what OpenSSL does not write. */
function edited(change) {
  const tree = forge.asn1.fromDer(Buffer.from(list.der).toString("latin1"), { decodeBitStrings: false });
  change(tree.value[0].value);
  return new Uint8Array(Buffer.from(forge.asn1.toDer(tree).getBytes(), "latin1"));
}
const withEntryExtension = (hex) =>
  edited((fields) => fields[5].value[0].value[2].value.push(forge.asn1.fromDer(forge.util.hexToBytes(hex))));

test("a list is read from DER, and from PEM among text and certificates", () => {
  const args = ["-crl_lastupdate", "20300102030405Z", "-crl_nextupdate", "20500102030405Z"];
  const { der, pem } = revocationList(root, [voter, "80ff"], { number: 2n ** 158n, args });
  const dump = openssl.run("crl", "-in", openssl.save(pem), "-text").toString();
  for (const input of [der, pem, root.pem + dump.replaceAll("\n", "\r\n")]) {
    expect(parseRevocationList(input)).toMatchObject({
      der,
      issuer: { text: "CN=Root" },
      number: 2n ** 158n,
      thisUpdate: new Date("2030-01-02T03:04:05Z"),
      nextUpdate: new Date("2050-01-02T03:04:05Z"),
      scope: undefined,
      serialNumbers: [parseCertificate(voter.der).serialNumber, "0080ff"],
    });
  }
});

test("a list of version 1 has no number, and a list may be empty", () => {
  expect(parseRevocationList(revocationList(root).der)).toMatchObject({ number: undefined, serialNumbers: [] });
  expect(parseRevocationList(revocationList(root, ["05"]).der).serialNumbers).toEqual(["05"]);
});

test("a hold revokes, and an entry that lifts one does not", () => {
  const entries = [
    ["01", "holdInstruction,holdInstructionReject"],
    ["02", "removeFromCRL"],
    ["03", "keyTime,20230101000000Z"],
    ["04", "superseded"],
  ];
  expect(parseRevocationList(revocationList(root, entries).der).serialNumbers).toEqual(["01", "03", "04"]);
});

test("the extensions of Microsoft's and EJBCA's full lists are passed over", () => {
  const der = withExtensions(
    "authorityKeyIdentifier=keyid",
    // The authority's version, its next publication, where the delta list is, and since when expired ones are kept.
    "1.3.6.1.4.1.311.21.1=ASN1:INTEGER:0",
    "1.3.6.1.4.1.311.21.4=ASN1:UTCTIME:300101000000Z",
    "freshestCRL=URI:http://example.org/delta.crl",
    "2.5.29.60=ASN1:GENERALIZEDTIME:20200101000000Z",
  );
  expect(faultOf({ der }, root)).toBeUndefined();
});

test("lists for different parts of an authority's certificates have different scopes", () => {
  const parts = ["fullname=URI:http://example.org/1.crl", "fullname=URI:http://example.org/2.crl"];
  const scopes = [...parts, "onlyuser=TRUE", "onlyCA=TRUE"].map((line) => parseRevocationList(scoped(line)).scope);
  expect(new Set(scopes.map((scope) => scope.join())).size).toBe(4);
});

test.each([
  ["a delta list", "unsupported", /delta list/, () => withExtensions("2.5.29.27=critical,ASN1:INTEGER:1")],
  ["a delta list not marked critical", "unsupported", /delta list/, () => withExtensions("2.5.29.27=ASN1:INTEGER:1")],
  ["an indirect list", "unsupported", /indirect/, () => scoped("indirectCRL=TRUE")],
  ["an entry of another issuer", "unsupported", /indirect/, () => withEntryExtension("30090603551d1d04023000")],
  ["a list for some reasons", "unsupported", /some reasons/, () => scoped("onlysomereasons=keyCompromise")],
  ["a list of attribute certificates", "unsupported", /attribute/, () => scoped("onlyAA=TRUE")],
  ["an unknown critical extension", "unsupported", /1\.2\.3/, () => withExtensions("1.2.3=critical,ASN1:NULL")],
  ["such an extension in an entry", "unsupported", /1\.2\.3/, () => withEntryExtension("300b06022a030101ff04020500")],
  ["two reasons in an entry", "malformed", /twice/, () => withEntryExtension("300a0603551d1504030a0108")],
  ["no next update", "unsupported", /next update/, () => edited((fields) => fields.splice(4, 1))],
  ["version 3", "unsupported", /version/, () => edited((fields) => (fields[0].value = "\x02"))],
  ["two algorithms", "malformed", /two signature/, () => edited((fields) => fields[1].value.pop())],
  ["too long a serial number", "limit-exceeded", /64 bytes/, () => revocationList(root, ["11".repeat(65)]).der],
  ["too long a file", "limit-exceeded", /bytes in the file/, () => new Uint8Array(2 ** 20 + 1)],
  ["a certificate in DER", "malformed", /is a certificate/, () => root.der],
  ["a certificate in PEM", "malformed", /X509 CRL/, () => root.pem],
  ["two lists", "malformed", /2 X509 CRL/, () => list.pem + list.pem],
])("%s is refused as %s", (_, code, message, make) => {
  const input = make();
  expect(() => parseRevocationList(input)).toThrow(
    expect.objectContaining({ code, message: expect.stringMatching(message) }),
  );
});

test("a list is signed as a certificate is", () => {
  const others = [openssl.key(), openssl.key("ec", { namedCurve: "P-384" }), openssl.key("ed25519", {})];
  for (const holder of others) {
    const authority = issue("Root", { holder, extensions: ["basicConstraints=CA:TRUE"] });
    expect(faultOf(revocationList(authority), authority)).toBeUndefined();
  }
  const signed = (...args) => faultOf(revocationList(root, [], { args }), root);
  expect(signed("-md", "sha512", "-sigopt", "rsa_padding_mode:pss")).toBeUndefined();
  expect(signed("-md", "sha1")).toBe("weak-algorithm");
});

test("only an authority of that name and key, which may sign lists, is a list's signer", () => {
  const twin = (subject, extensions) => issue(subject, { holder: root.holder, extensions });
  expect(faultOf(list, twin("ROOT", AUTHORITY))).toBeUndefined();
  expect(faultOf(list, twin("Other", AUTHORITY))).toBe("other-issuer");
  expect(faultOf(list, issue("Root", { extensions: AUTHORITY }))).toBe("bad-signature");
  expect(faultOf({ der: edited((fields) => fields[5].value.pop()) }, root)).toBe("bad-signature");
  expect(faultOf(list, twin("Root", ["keyUsage=cRLSign"]))).toBe("not-a-ca");
  expect(faultOf(list, twin("Root", [AUTHORITY[0], "keyUsage=keyCertSign"]))).toBe("key-usage");
});

test("a damaged list is refused with a code, or is no longer the authority's", async () => {
  const authority = parseCertificate(root.der);
  const property = fc.asyncProperty(damaged(list.der), async (der) => {
    let read;
    if ((await verdict(() => (read = parseRevocationList(der)))) !== "accepted") return;
    expect(findSignerFault(read, authority) === undefined).toBe(Buffer.from(der).equals(list.der));
  });
  await fc.assert(property, { numRuns: 300 });
});

test("a certificate's distribution points are read", () => {
  const pointsOf = (...extensions) => readDistributionPoints(parseCertificate(issue("A", { extensions }).der));
  const addresses = ["ldap:///CN=Root?certificateRevocationList", "http://example.org/root.crl"];
  expect(pointsOf(`crlDistributionPoints=${addresses.map((each) => `URI:${each}`).join()}`)).toEqual(addresses);
  expect(pointsOf("crlDistributionPoints=point", "[point]", "relativename=name", "[name]", "CN=CRL1")).toEqual([]);
  expect(pointsOf(...AUTHORITY)).toBeUndefined();
  expect(pointsOf()).toBeUndefined();
});
