import { X509Certificate } from "node:crypto";
import fc from "fast-check";
import forge from "node-forge";
import { afterAll, describe, expect, test } from "vitest";
import { openKeystore, parseCertificate, parseCertificates, parsePrivateKey, parsePublicKey } from "ostrakon/keystore";
import { validateChain, verifyRsa } from "ostrakon/keystore";
import { damaged, verdict } from "../support/damage.js";
import { AUTHORITY, opensslFolder } from "../support/openssl.js";
import { countCpuSeconds } from "../support/processor-time.js";

const openssl = opensslFolder();
afterAll(openssl.remove);
const root = openssl.issue("Root", {
  holder: openssl.rsaKey(),
  extensions: [...AUTHORITY, "nameConstraints=permitted;email:example.org,excluded;IP:10.0.0.0/255.0.0.0"],
});
const voter = openssl.issue("/C=CH/O=Club, Inc./CN=Zoë 世界", {
  by: root,
  days: 20_000,
  args: ["-sigopt", "rsa_padding_mode:pss"],
  extensions: [
    "keyUsage=digitalSignature,decipherOnly",
    "extendedKeyUsage=clientAuth,2.25.329800735698586629295641978511506172918",
    "subjectAltName=email:zoe@example.org,IP:192.0.2.1,DNS:example.org",
  ],
});
const at = new Date(Date.now() + 60_000);
const replaced = (der, from, to) => Buffer.from(Buffer.from(der).toString("latin1").replace(from, to), "latin1");

test("a certificate reads as OpenSSL reads it", () => {
  const theirs = new X509Certificate(voter.der);
  const subject = openssl.run("x509", "-in", voter.file, "-noout", "-subject", "-nameopt", "RFC2253,-esc_msb");
  expect(parseCertificate(voter.pem)).toEqual({
    der: voter.der,
    fingerprint: theirs.fingerprint256.replaceAll(":", "").toLowerCase(),
    serialNumber: theirs.serialNumber.toLowerCase(),
    subject: {
      text: subject.toString().trim().replace("subject=", ""),
      attributes: Object.entries({ C: "CH", O: "Club, Inc.", CN: "Zoë 世界" }).map(([type, value]) => ({
        type,
        value,
      })),
    },
    issuer: parseCertificate(root.der).subject,
    notBefore: new Date(theirs.validFrom),
    notAfter: new Date(theirs.validTo),
    publicKey: { type: "ec", spki: new Uint8Array(theirs.publicKey.export({ type: "spki", format: "der" })) },
    isAuthority: false,
    keyUsage: ["digitalSignature", "decipherOnly"],
    extendedKeyUsage: ["clientAuth", "2.25.329800735698586629295641978511506172918"],
    alternativeNames: [
      { type: "email", value: "zoe@example.org" },
      { type: "dns", value: "example.org" },
    ],
  });
});

test("PEM is read with any line ends, indentation, byte order mark, text and other blocks around it", () => {
  const prose = fc.string({ unit: "grapheme" }).filter((text) => !text.includes("-----"));
  const newline = fc.constantFrom("\n", "\r\n", "\r", " \n\t", "");
  const property = fc.property(fc.constantFrom("", "\ufeff", "0 "), prose, newline, (start, text, end) => {
    const file =
      start + [text, voter.pem, openssl.read(root.holder.file), text, root.pem, text].join("").replaceAll("\n", end);
    for (const input of [file, Buffer.from(file)]) {
      expect(parseCertificates(input).map(({ der }) => der)).toEqual([voter.der, root.der]);
    }
  });
  fc.assert(property);
});

test("a certificate with a subject's unique identifier is read", () => {
  const { asn1 } = forge;
  const tree = asn1.fromDer(Buffer.from(voter.der).toString("latin1"), { decodeBitStrings: false });
  tree.value[0].value.splice(7, 0, asn1.create(0x82, 0, false, "\0\x10"));
  const der = Buffer.from(asn1.toDer(tree).getBytes(), "latin1");
  expect(parseCertificate(der).serialNumber).toBe(new X509Certificate(der).serialNumber.toLowerCase());
});

test("a PEM block inside a DER certificate is not taken for the certificate", () => {
  const outer = openssl.issue("Outer", { extensions: [`1.2.3.4=DER:${Buffer.from(root.pem).toString("hex")}`] });
  expect(parseCertificate(outer.der).subject.text).toBe("CN=Outer");
});

test.each([
  ["two certificates where one is expected", voter.pem + root.pem],
  ["a last block that is cut short", voter.pem + root.pem.slice(0, 200)],
  ["bad base64", voter.pem.replace("MI", "M*")],
  ["bytes after the end", Uint8Array.of(...voter.der, 0)],
  ["BER", Uint8Array.of(0x30, 0x80, ...voter.der.subarray(4), 0, 0)],
  ["30 February", replaced(voter.der, /\d{12}Z/, "270230000000Z")],
  ["an extension twice", replaced(voter.der, "\x06\x03\x55\x1d\x0e", "\x06\x03\x55\x1d\x23")],
  ["two signature algorithms", replaced(root.der, "\x0d\x01\x01\x0b", "\x0d\x01\x01\x0c")],
  ["a name that is not UTF-8", replaced(voter.der, "Zo\xc3", "Zo\xff")],
])("a certificate is malformed with %s", async (_name, input) => {
  expect(await verdict(() => parseCertificate(input))).toBe("malformed");
});

describe("hostile sizes are refused quickly by every parser", () => {
  const parsers = [parseCertificates, parsePrivateKey, parsePublicKey, (bytes) => openKeystore(bytes, "")];
  const wide = Buffer.concat([Buffer.of(0x30, 0x80), Buffer.alloc(1_000_000, "\x30\0"), Buffer.of(0, 0)]);
  test.each([
    ["a file over 1 MiB", Buffer.alloc(2 ** 20 + 1), /^limit-exceeded$/],
    ["deep nesting", Buffer.alloc(16_000, Buffer.of(0x30, 0x80)), /^limit-exceeded$/],
    ["a length of 2 GiB", Buffer.of(0x30, 0x84, 0x7f, 0xff, 0xff, 0xff), /^malformed$/],
    ["a negative length", Buffer.of(0x30, 0x84, 0xff, 0xff, 0xff, 0xfa), /^malformed$/],
    ["half a million values", wide, /^(malformed|limit-exceeded)$/],
    ["a megabyte of BEGIN", Buffer.alloc(2 ** 20, "-----BEGIN "), /^malformed$/],
    ["nothing", Buffer.of(), /^malformed$/],
  ])("%s", async (_name, input, code) => {
    const cpuSeconds = countCpuSeconds();
    for (const parse of parsers) expect(await verdict(() => parse(input))).toMatch(code);
    expect(cpuSeconds()).toBeLessThan(5);
  });
});

test("a megabyte under RC2 is dealt with in seconds", async () => {
  const file = openssl.keystore(voter, "x", "-nomac", "-legacy", "-keypbe", "PBE-SHA1-RC2-40", "-nocerts");
  const { asn1 } = forge;
  const tree = asn1.fromDer(file.toString("latin1"));
  // Two layers of ContentInfo, each with DER in an octet string, lead to the key's bag.
  const outer = tree.value[1].value[1].value[0];
  const safes = asn1.fromDer(outer.value);
  const inner = safes.value[0].value[1].value[0];
  const bags = asn1.fromDer(inner.value);
  bags.value[0].value[1].value[0].value[1].value = "a".repeat(1_000_000);
  inner.value = asn1.toDer(bags).getBytes();
  outer.value = asn1.toDer(safes).getBytes();
  const cpuSeconds = countCpuSeconds();
  const large = Buffer.from(asn1.toDer(tree).getBytes(), "latin1");
  expect(await verdict(() => openKeystore(large, "x"))).toBe("wrong-password");
  expect(cpuSeconds()).toBeLessThan(10);
});

test("a file of another kind is no wrong password", async () => {
  expect(await verdict(() => openKeystore(voter.der, "x"))).toBe("malformed");
  expect(await verdict(() => openKeystore(Buffer.from(voter.pem), "x"))).toBe("malformed");
  expect(await verdict(() => openKeystore(Buffer.from("feedfeed00000002", "hex"), "x"))).toBe("unsupported");
});

describe("damaged input is read or gets a typed error", () => {
  async function survives(inputs, read, numRuns = 300) {
    const seen = new Set();
    await fc.assert(
      fc.asyncProperty(inputs, async (input) => void seen.add(await verdict(() => read(input)))),
      { numRuns },
    );
    // Damage that always stopped at the first check, or never mattered, would test nothing.
    expect(seen).toContain("malformed");
    expect(seen.size).toBeGreaterThan(1);
  }

  test("in a certificate, which then never validates", () => {
    const trusted = [parseCertificate(root.der)];
    expect(validateChain(parseCertificate(voter.der), { trusted, at }).valid).toBe(true);
    const read = (der) => {
      const { valid } = validateChain(parseCertificate(der), { trusted, at });
      expect(valid).toBe(Buffer.from(der).equals(voter.der));
    };
    return survives(damaged(voter.der), read, 600);
  });

  const ecRoot = openssl.issue("EC", { extensions: AUTHORITY });
  test.each([
    ["RSA", root, voter],
    ["EC", ecRoot, openssl.issue("Leaf", { by: ecRoot })],
  ])("in a trusted %s authority", (_name, top, leaf) =>
    survives(damaged(top.der), (der) =>
      validateChain(parseCertificate(leaf.der), { trusted: [parseCertificate(der)], at }),
    ),
  );

  test("in PEM", () => {
    const splice = ([from, length, text]) => voter.pem.slice(0, from) + text + voter.pem.slice(from + length);
    const edits = fc.tuple(fc.nat(voter.pem.length), fc.nat(3), fc.oneof(fc.string(), fc.constantFrom("", "-----")));
    return survives(edits.map(splice), parseCertificates);
  });

  test("in keys", async () => {
    const { spki } = parseCertificate(root.der).publicKey;
    await survives(damaged(root.holder.pkcs8), parsePrivateKey);
    await survives(damaged(spki), (der) => verifyRsa(parsePublicKey(der), spki, spki.subarray(0, 256)));
  });

  test.each(["-name Zoe", "-nomac -certpbe AES-128-CBC", "-nomac -legacy", "-nomac -keypbe NONE -certpbe NONE"])(
    "in a keystore made with %s",
    (args) => {
      const file = openssl.keystore(voter, "x", "-iter", "2", ...args.split(" "));
      return survives(damaged(file), (bytes) => openKeystore(bytes, "x", { maxIterations: 1000 }));
    },
  );
});
