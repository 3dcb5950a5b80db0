/** The office's step for revocation lists, with the files that an officer gets from an authority. */
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { describeProblem } from "@ostrakon/office";
import { MAX_LIST_BYTES } from "@ostrakon/protocol";
import * as step from "../../election/office/dist/certificates/revocation-lists.js";
import { ballotBy, NAMES_A_LIST, organisation, stampIn } from "../support/certificates.js";
import { exampleDraft, startMemoryStage } from "../support/election.js";
import { foundOffice, listOf, openOffice, problem } from "../support/office.js";
import { AUTHORITY } from "../support/openssl.js";

const org = organisation();
const { ssl, member, issuing, root } = org;
const FOR_AUTHORITIES = { extensions: ["issuingDistributionPoint=critical,@scope", "[scope]", "onlyCA=TRUE"] };
const YES = { statutes: ["yes"], board: ["ada"] };

let stage;
beforeAll(async () => (stage = await startMemoryStage("revocation office")));
afterEach(() => (stage.clock.aheadMs = 0));
afterAll(() => stage.stop().then(ssl.remove));

const draftUnder = (...authorities) => ({ ...org.draftUnder(...authorities), trial: true });
const derBy = (...args) => ssl.revocationList(...args).der;
const add = ({ office }, file, ...certificates) => office.addRevocations(file, { certificates });
const problemsOf = async ({ at, manifest }) => {
  const status = await stage.box.status(manifest.id);
  return at((context) => step.findRevocationProblems(context, status));
};
const codesOf = async (officer) => (await problemsOf(officer)).map(({ code }) => code);

describe("in an open election", () => {
  const ada = member("ada");
  let officer;
  beforeAll(
    async () => (officer = await openOffice(stage, draftUnder(root), listOf("ada", "bo"), undefined, [-1, 12])),
  );
  const cast = async (certificate) => {
    const { manifest } = officer;
    const key = org.keyOf(manifest, "ada@example.org", certificate);
    return stage.box.send(manifest, await ballotBy(stage, manifest, key, YES));
  };

  test("a list annuls a ballot, and giving it again changes nothing", async () => {
    await cast(ada);
    await add(officer, derBy(root, [], FOR_AUTHORITIES));
    expect(await codesOf(officer)).toEqual(["no-list"]);
    const list = derBy(issuing, [ada, "ff01"], { number: 2 });
    await expect(add(officer, list)).rejects.toMatchObject(problem("list-signer-unknown"));
    const published = await add(officer, list, issuing.der);
    const authority = "CN=Example Members,O=Example";
    expect(published).toMatchObject({ authority, number: "2", revoked: 2, annulled: 1, isNew: true });
    expect(Date.parse(published.nextUpdate) - Date.parse(published.issued)).toBe(24 * 3_600_000);
    // The signer's certificate is on the board by now.
    expect(await add(officer, list)).toEqual({ ...published, isNew: false });
    expect(await cast(ada)).toMatchObject({ reason: "revoked-certificate" });
  });

  test("a list may be PEM in UTF-16, with its chain beside it", async () => {
    const lower = ssl.issue("Lower", { by: issuing, extensions: AUTHORITY });
    const text = `\ufeff${lower.pem}${ssl.revocationList(lower).pem}`.replaceAll("\n", "\r\n");
    expect(await add(officer, Buffer.from(text, "utf16le"))).toMatchObject({ authority: "CN=Lower", number: null });
  });

  const authority = (subject, options) => ssl.issue(subject, { extensions: AUTHORITY, ...options });
  const withSigner = (signer) => [derBy(signer), signer.der];
  const delta = { number: 3, extensions: ["2.5.29.27=critical,ASN1:INTEGER:2"] };
  const tooDeep = () => {
    const last = authority("Last", { by: root, extensions: ["basicConstraints=critical,CA:TRUE,pathlen:0"] });
    return [...withSigner(authority("Too deep", { by: last })), last.der];
  };
  const longChain = () => {
    const chain = [issuing];
    for (const name of "ABCD") chain.unshift(authority(name, { by: chain[0] }));
    return [derBy(chain[0]), ...chain.map(({ der }) => der)];
  };
  test.each([
    ["list-unreadable", /neither DER nor PEM/, () => [Buffer.from("<html>Not found</html>")]],
    ["list-unreadable", /neither DER nor/, () => [new Uint8Array()]],
    ["list-unreadable", /is a certificate/, () => [root.der]],
    ["list-unreadable", /delta list/, () => [derBy(issuing, [], delta)]],
    ["revocation-list-too-large", /500,000 bytes/, () => [Buffer.alloc(MAX_LIST_BYTES + 1, 0x30)]],
    ["list-certificates-unreadable", /CERTIFICATE block/, () => [derBy(root), Buffer.from("none")]],
    ["list-signature-unfit", /another key/, () => [derBy(authority("/O=Example/CN=Example Root"))]],
    ["list-signature-unfit", /SHA-1/, () => [derBy(root, [], { args: ["-md", "sha1"] })]],
    ["list-signature-unfit", /may not sign/, () => withSigner(member("bo"))],
    ["list-signer-untrusted", /CN=Stranger/, () => withSigner(authority("Stranger"))],
    ["list-signer-untrusted", /path-length/, tooDeep],
    ["list-too-old", /latest list/, () => [derBy(issuing, [], { number: 3, args: ["-crl_nextupdate", stampIn(-1)] })]],
    ["list-chain-too-long", /CN=D/, longChain],
    ["list-from-future", /in the future/, () => [derBy(root, [], { args: ["-crl_lastupdate", stampIn(24)] })]],
    ["list-superseded", /number 2,/, () => [derBy(issuing, [], { number: 1 })]],
    ["list-superseded", /number 2,/, () => [derBy(issuing, [], { number: 2 })]],
  ])("%s: %s", async (code, message, make) => {
    await expect(add(officer, ...make())).rejects.toMatchObject({
      ...problem(code),
      message: expect.stringMatching(message),
    });
  });

  test("the longest list fits into a message", async () => {
    // A serial number of 64 bytes makes an entry of 83, and the longest message for its size.
    const serials = Array.from({ length: 6015 }, (_, i) => `7f${i.toString(16).padStart(126, "0")}`);
    const list = derBy(root, serials, { number: 1 });
    expect(MAX_LIST_BYTES - list.length).toBeLessThan(500);
    expect(await add(officer, list)).toMatchObject({ revoked: serials.length });
  });

  test("the officer is told of a list that runs out before the voting ends", async () => {
    await add(officer, derBy(issuing, [ada], { number: 3, hours: 1 }));
    expect(await codesOf(officer)).toEqual([]);
    // Voting ends after 12 hours, before the other lists run out.
    stage.clock.aheadMs = 48 * 3_600_000;
    expect(await problemsOf(officer)).toMatchObject([
      { code: "list-out-of-date", params: { issuer: "CN=Example Members,O=Example" } },
    ]);
  });

  test("no list is taken from a revoked authority, or once the election is cancelled", async () => {
    await add(officer, derBy(root, [issuing], { number: 2 }));
    const late = derBy(issuing, [], { number: 4 });
    await expect(add(officer, late)).rejects.toMatchObject(problem("list-signer-revoked"));
    await officer.at(({ signer }) => signer.publish("cancel", {}));
    await expect(add(officer, late)).rejects.toMatchObject(problem("cancelled"));
  });
});

test("a list that is out of date holds up the close, until the officer gives a later one or overrules it", async () => {
  const lapsed = async () => {
    const officer = await openOffice(stage, draftUnder(root), listOf("ada", "bo"), undefined, [-1, 12]);
    await add(officer, derBy(root, [], { number: 1, hours: 1 }));
    vi.setSystemTime(Date.now() + 2 * 3_600_000);
    await expect(officer.office.close({ early: true })).rejects.toMatchObject(problem("close-needs-list"));
    expect(await officer.office.overview()).toMatchObject({ state: "voting" });
    return officer;
  };
  onTestFinished(() => void vi.useRealTimers());
  const renewed = await lapsed();
  await add(renewed, derBy(root, [], { number: 2 }));
  expect(await renewed.office.close({ early: true })).toMatchObject({ phase: "closed" });
  vi.useRealTimers();
  const { office } = await lapsed();
  expect(await office.close({ early: true, oldRevocations: true })).toMatchObject({ phase: "closed" });
});

test("before the opening, the officer is told which lists are missing, and where they are", async () => {
  const top = ssl.issue("Top", { extensions: [...AUTHORITY, NAMES_A_LIST] });
  const below = ssl.issue("Below", { by: root, extensions: [...AUTHORITY, NAMES_A_LIST] });
  const officer = await foundOffice(stage, draftUnder(top, below));
  expect((await problemsOf(officer)).map(describeProblem)).toEqual([
    expect.stringMatching(/CN=Top\. Download it from http:\/\/example.org\/ca.crl/),
    expect.stringMatching(/CN=Below\. Download it from the address in a voter's certificate/),
  ]);
  await expect(add(officer, derBy(root))).rejects.toMatchObject(problem("list-from-above"));
  await add(officer, derBy(top, [], FOR_AUTHORITIES));
  expect(describeProblem((await problemsOf(officer))[0])).toMatch(/CN=Top.* is only for authorities/);
  await add(officer, derBy(top));
  await add(officer, derBy(below, [], { hours: 1 }));
  expect(await codesOf(officer)).toEqual([]);
  stage.clock.aheadMs = 2 * 3_600_000;
  expect(await codesOf(officer)).toEqual(["list-missing"]);
});

test("an expired signer is refused, and its renewed certificate is found beside it", async () => {
  const officer = await foundOffice(stage, draftUnder(root));
  const brief = ssl.issue("Brief", { by: root, extensions: AUTHORITY, days: 1 });
  const renewed = ssl.issue("Brief", { by: root, extensions: AUTHORITY, holder: brief.holder });
  const list = derBy(brief, [], { hours: 100 });
  vi.setSystemTime(Date.now() + 25 * 3_600_000);
  onTestFinished(() => void vi.useRealTimers());
  await expect(add(officer, list, brief.der)).rejects.toMatchObject(problem("list-signer-untrusted"));
  expect(await add(officer, list, brief.der, renewed.der)).toMatchObject({ isNew: true });
});

test("the office forgets the lists when the board does", async () => {
  const officer = await foundOffice(stage, draftUnder(root));
  const redraft = (changes) =>
    officer.at(({ signer }) => signer.publish("draft", { manifest: { ...officer.manifest, ...changes } }));
  const list = derBy(root);
  await add(officer, list);
  await redraft({ minimumBallots: 2 });
  expect(await add(officer, list)).toMatchObject({ isNew: false });
  await redraft({ credentials: draftUnder(issuing).credentials });
  await redraft({});
  expect(await add(officer, list)).toMatchObject({ isNew: true });
});

test("an election with voting codes takes no list", async () => {
  const officer = await foundOffice(stage, { ...exampleDraft({ guardians: { count: 1, quorum: 1 } }), trial: true });
  await expect(add(officer, derBy(root))).rejects.toMatchObject(problem("lists-need-certificates"));
  expect(await codesOf(officer)).toEqual([]);
});
