import { afterAll, describe, expect, test } from "vitest";
import { parseCertificate, validateChain } from "ostrakon/keystore";
import { AUTHORITY, opensslFolder } from "../support/openssl.js";
import { countCpuSeconds } from "../support/processor-time.js";

const openssl = opensslFolder();
afterAll(openssl.remove);
const { issue } = openssl;
const parsed = ({ der }) => parseCertificate(der);
const authority = (name, by, ...more) => issue(name, { by, extensions: [...AUTHORITY, ...more] });
const inDays = (days) => new Date(Date.now() + days * 86_400_000);
const root = authority("Root");
const upper = authority("Upper", root);
const lower = authority("Lower", upper);
const voter = issue("Voter", {
  by: lower,
  days: 10,
  extensions: ["keyUsage=digitalSignature", "extendedKeyUsage=clientAuth"],
});

function judge(leaf, intermediates = [], { trusted = [root], ...options } = {}) {
  const lists = { trusted: trusted.map(parsed), intermediates: intermediates.map(parsed) };
  const outcome = validateChain(parsed(leaf), { at: inDays(1), ...lists, ...options });
  const name = ({ subject }) => subject.attributes.at(-1).value;
  return outcome.valid ? outcome.chain.map(name).join(" < ") : `${outcome.reason}: ${name(outcome.certificate)}`;
}
const under = (issuer, options = {}) => judge(issue("Leaf", { by: issuer }), [issuer], options);
const forged = ({ der }) => ({ der: der.with(-1, der.at(-1) ^ 1) });
const WHOLE = "Voter < Lower < Upper < Root";

test("intermediates come in any order, among strangers and copies", () => {
  expect(judge(voter, [upper, lower])).toBe(WHOLE);
  expect(judge(voter, [lower, root, authority("Lower", root), voter, upper, lower])).toBe(WHOLE);
});

test("only the trusted list gives trust", () => {
  expect(judge(voter, [lower])).toBe("untrusted: Voter");
  expect(judge(voter, [lower, upper, root], { trusted: [authority("Root")] })).toBe("untrusted: Voter");
  expect(judge(voter, [], { trusted: [lower] })).toBe("Voter < Lower");
  expect(judge(voter, [], { trusted: [voter] })).toBe("Voter");
  const impostor = authority("Root", undefined, "subjectKeyIdentifier=none");
  expect(judge(voter, [lower, upper], { trusted: [impostor] })).toBe("bad-signature: Upper");
  expect(judge(voter, [forged(lower), upper])).toBe("bad-signature: Lower");
});

test("dates hold to the second, for every member, whatever the parsed fields say", () => {
  const { notBefore, notAfter } = parsed(voter);
  const at = (date, offset) => judge(voter, [upper, lower], { at: new Date(date.getTime() + offset) });
  expect(at(notBefore, -1)).toMatch(/^not-yet-valid/);
  expect([at(notBefore, 0), at(notAfter, 999), at(notAfter, 1000)]).toEqual([WHOLE, WHOLE, "expired: Voter"]);
  expect(judge(issue("Leaf", { by: root, days: 20_000 }), [], { at: inDays(40) })).toBe("expired: Root");
  const edited = { ...parsed(root), notAfter: inDays(99) };
  expect(validateChain(edited, { trusted: [edited], at: inDays(40) }).reason).toBe("expired");
});

test("a renewed intermediate is found beside its expired twin", () => {
  const twin = issue("Lower", { by: upper, holder: lower.holder, extensions: AUTHORITY, days: 1 });
  expect(judge(voter, [twin, forged(lower), upper], { at: inDays(2) })).toBe("expired: Lower");
  expect(judge(voter, [twin, lower, upper], { at: inDays(2) })).toBe(WHOLE);
});

test("an issuer must be an authority that may sign certificates, within its path length", () => {
  expect(under(issue("Plain", { by: root }))).toBe("not-a-ca: Plain");
  expect(under(issue("Plain", { by: root, extensions: ["basicConstraints=CA:FALSE"] }))).toBe("not-a-ca: Plain");
  expect(under(issue("Crl", { by: root, extensions: [AUTHORITY[0], "keyUsage=cRLSign"] }))).toBe("key-usage: Crl");
  const last = issue("Last", { by: root, extensions: ["basicConstraints=CA:TRUE,pathlen:0"] });
  const [extra, rekeyed] = [authority("Extra", last), authority("Last", last)];
  expect(under(last)).toBe("Leaf < Last < Root");
  expect(judge(issue("Leaf", { by: extra }), [extra, last])).toBe("path-length: Last");
  expect(judge(issue("Leaf", { by: rekeyed }), [rekeyed, last])).toBe("Leaf < Last < Last < Root");
});

test("usages are checked when asked for", () => {
  const asking = (options) => judge(voter, [upper, lower], options);
  expect(asking({ keyUsage: ["digitalSignature"], extendedKeyUsage: ["clientAuth", "1.3.6.1.5.5.7.3.2"] })).toBe(WHOLE);
  expect(asking({ keyUsage: ["digitalSignature", "nonRepudiation"] })).toBe("key-usage: Voter");
  expect(asking({ extendedKeyUsage: ["serverAuth"] })).toBe("extended-key-usage: Voter");
  const web = authority("Web", root, "extendedKeyUsage=serverAuth");
  expect(under(web, { extendedKeyUsage: ["clientAuth"] })).toBe("extended-key-usage: Web");
  for (const mistake of [{ keyUsage: ["sign"] }, { extendedKeyUsage: ["client"] }, { at: new Date(NaN) }]) {
    expect(() => asking(mistake)).toThrow(RangeError);
  }
});

test.each([
  ["1.2.3.4=critical,DER:0500", "unknown-critical-extension: Mid"],
  ["policyConstraints=requireExplicitPolicy:0", "unknown-critical-extension: Mid"],
  ["1.2.3.4=DER:0500", "Leaf < Mid < Root"],
])("the extension %s gives %s", (extension, wanted) => {
  expect(under(authority("Mid", root, extension))).toBe(wanted);
});

describe("algorithms", () => {
  const rsa = openssl.rsaKey();
  const pss = "-sigopt rsa_padding_mode:pss";
  const curve = (namedCurve) => openssl.key("ec", { namedCurve });
  const signedBy = (holder, args) => {
    const by = issue("Top", { holder, extensions: AUTHORITY });
    const leaf = issue("Leaf", { by, args: args.split(" ") });
    return [leaf, forged(leaf)].map((one) => judge(one, [], { trusted: [by] }));
  };

  test.each([
    ["RSA", "-sha256", rsa],
    ["RSA", "-sha512", rsa],
    ["RSA", `-sha256 ${pss}`, rsa],
    ["RSA", `-sha384 ${pss} -sigopt rsa_pss_saltlen:20`, rsa],
    ["P-384", "-sha256", curve("P-384")],
    ["P-256", "-sha384", curve("P-256")],
    ["P-521", "-sha512", curve("P-521")],
    ["Ed25519", "-batch", openssl.key("ed25519")],
  ])("%s %s verifies", (_name, args, holder) => {
    expect(signedBy(holder, args)).toEqual(["Leaf < Top", "bad-signature: Leaf"]);
  });

  test.each([
    ["weak-algorithm", "-sha1", rsa],
    ["weak-algorithm", "-md5", rsa],
    ["weak-algorithm", `-sha1 ${pss}`, rsa],
    ["weak-algorithm", "-sha256", openssl.rsaKey(1024)],
    ["unsupported-algorithm", "-sha3-256", rsa],
    ["unsupported-algorithm", "-sha256", curve("secp256k1")],
  ])("%s: %s", (reason, args, holder) => {
    expect(signedBy(holder, args)[0]).toBe(`${reason}: Leaf`);
  });

  test("the certificate's own key must be strong", () => {
    expect(judge(issue("Leaf", { by: root, holder: openssl.rsaKey(1024) }))).toBe("weak-algorithm: Leaf");
  });
});

test.each([
  ["permitted;DNS:example.org", "DNS:a.EXAMPLE.org", "DNS:example.org,DNS:badexample.org"],
  ["excluded;DNS:a.example.org", "DNS:b.example.org", "DNS:*.example.org"],
  ["excluded;DNS:example.org", "email:a@example.org", "DNS:example.org."],
  ["permitted;email:example.org", "email:a@example.org", "email:a@sub.example.org"],
  ["permitted;email:.example.org", "email:a@sub.example.org", "/emailAddress=a@example.org/CN=Leaf"],
  ["permitted;email:a@example.org", "email:a@Example.org", "email:b@example.org"],
  ["permitted;IP:10.0.0.0/255.0.0.0", "IP:10.1.2.3", "IP:11.1.2.3"],
  ["permitted;dirName:base", "/O=Our Club/CN=Leaf", "/O=Other/CN=Leaf"],
  ["excluded;dirName:base", "/O=Other/CN=Leaf", "/O=OUR  club/CN=Leaf"],
  ["excluded;dirName:base", "/O=Other/CN=Leaf", "/O=Our Cl\u00adu\u200bb\ufe0f/CN=Leaf"],
  ["excluded;DNS:example.org.", "email:a@example.org", "DNS:example.org"],
  ["excluded;DNS:*.example.org", "email:a@example.org", "DNS:a.example.org"],
  ["excluded;email:@example.org", "DNS:example.org", "email:a@example.org"],
  ["excluded;URI:example.org", "DNS:example.org", "URI:https://example.com/"],
])("the name constraint %s admits %s and not %s", (constraint, ...names) => {
  const top = authority("Top", undefined, `nameConstraints=critical,${constraint}`, "[base]", "O=Our Club");
  const by = authority(names[0].startsWith("/O") ? names[0].replace("Leaf", "Mid") : "Mid", top);
  const outcomes = names
    .map((name) =>
      name[0] === "/" ? issue(name, { by }) : issue("Leaf", { by, extensions: [`subjectAltName=${name}`] }),
    )
    .map((leaf) => judge(leaf, [by], { trusted: [top] }));
  expect(outcomes).toEqual(["Leaf < Mid < Top", "name-constraints: Leaf"]);
});

test("an exclusion holds under full case folding", () => {
  const top = authority("Top", undefined, "nameConstraints=excluded;dirName:base", "[base]", "O=Strasse");
  const outcomes = ["Straße", "STRAẞE"].map((name) => issue(`/O=${name}/CN=Leaf`, { by: top }));
  for (const leaf of outcomes) expect(judge(leaf, [], { trusted: [top] })).toBe("name-constraints: Leaf");
});

test.each([
  ["excluded", "Members", "\u{1CCE2}embers", false],
  ["excluded", "Members", "Mem\u0001bers", false],
  ["excluded", "Members", "Members \u200b", false],
  ["excluded", "Members", "Zürich", true],
  ["excluded", "Members", "Members too", true],
  ["permitted", "Members", " MEMBERS ", true],
  ["permitted", "Members", "\uff2dembers", false],
  ["permitted", "Members", "Members\u00a0", false],
])("with the %s subtree %s, %j is admitted: %s", (list, base, name, admitted) => {
  const top = authority("Top", undefined, `nameConstraints=${list};dirName:base`, "[base]", `O=${base}`);
  const leaf = issue(`/O=${name}/CN=Leaf`, { by: top });
  expect(judge(leaf, [], { trusted: [top] })).toBe(admitted ? "Leaf < Top" : "name-constraints: Leaf");
});

test("an issuer's name matches in ASCII's case and spaces only, whatever Unicode the runtime knows", () => {
  const top = authority("Members é");
  const outcomes = ["MEMBERS  é", "\u{1CCE2}embers é", "\uff2dembers é", "Members É", "Mem\u00adbers é"].map((name) => {
    const by = issue(name, { holder: top.holder, extensions: AUTHORITY });
    return judge(issue("Leaf", { by }), [], { trusted: [top] });
  });
  expect(outcomes).toEqual(["Leaf < Members é", ...Array(4).fill("untrusted: Leaf")]);
});

test("the most names under the most constraints, on many paths, are judged in seconds", () => {
  const many = (make) => Array.from({ length: 250 }, (_, i) => make(i)).join();
  const subtrees = `${many((i) => `permitted;DNS:${249 - i}`)},${many((i) => `excluded;DNS:b${i}`)}`;
  const extensions = [...AUTHORITY, `nameConstraints=${subtrees}`];
  const { holder } = lower;
  const twins = Array.from({ length: 32 }, () => issue("Twin", { by: root, holder, extensions }));
  const names = `subjectAltName=${many(() => `DNS:${"a.".repeat(120)}0`)},DNS:other`;
  const leaf = issue("Leaf", { by: twins[0], extensions: [names] });
  const cpuSeconds = countCpuSeconds();
  expect(judge(leaf, twins)).toBe("name-constraints: Leaf");
  expect(cpuSeconds()).toBeLessThan(10);
});

test("a maze of authorities that all name each other is given up", () => {
  const maze = authority("Maze");
  const copies = Array.from({ length: 32 }, (_, i) => ({ der: maze.der.with(-1, i) }));
  expect(judge(issue("Leaf", { by: maze }), copies)).toBe("too-complex: Leaf");
  expect(judge(voter, [...copies, lower, upper])).toBe("too-complex: Voter");
});
