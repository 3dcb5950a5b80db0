/** The board's rules for ballots that are signed under a certificate. */
import { constants, sign } from "node:crypto";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { Auditor, inspectManifest, messageHash, newSigningKey, normalIdentity, setUp } from "@ostrakon/protocol";
import { digestOf } from "@ostrakon/protocol/encoding";
import { checkReceipt, verifyRecord } from "@ostrakon/protocol/verification";
import { boxLedger } from "@ostrakon/transport";
import { ballotBy, hexOf, organisation, SIGNING, withBallotLabel } from "../support/certificates.js";
import { linesOfBoard, plainRoll, sourceOf, startMemoryStage } from "../support/election.js";
import { simulate } from "../support/simulation.js";
import { boxKeyOf, rechain } from "../support/forgery.js";
import { foundOffice, listOf, openOffice } from "../support/office.js";
import { AUTHORITY } from "../support/openssl.js";

const org = organisation();
const { ssl, member, issuing, root } = org;
const [YES, NO] = ["yes", "no"].map((answer) => ({ statutes: [answer], board: ["ada"] }));

// A trial opens without comparing the box's pages.
const trialDraft = (...settings) => ({ ...org.draft(...settings), trial: true });

let stage, officer, manifest;
beforeAll(async () => {
  stage = await startMemoryStage("certificates");
  officer = await openOffice(stage, trialDraft(), listOf("ada", "bo", "cy", "di"));
  ({ manifest } = officer);
});
afterEach(() => (stage.clock.aheadMs = 0));
afterAll(() => stage.stop().then(ssl.remove));

const keyOf = (name, ...rest) => org.keyOf(manifest, `${name}@example.org`, ...rest);
const ballot = (key, choices = YES) => ballotBy(stage, manifest, key, choices);
const send = (message) => stage.box.send(manifest, message);
const bo = (options, chain) => keyOf("bo", member("bo", options), chain);

const namesake = () => ssl.issue("/O=Example/CN=Example Members", { extensions: AUTHORITY });
const REFUSED = [
  ["another authority", "untrusted-certificate", () => bo({ by: ssl.issue("Other", { extensions: AUTHORITY }) })],
  ["an authority of the same name", "untrusted-certificate", (by = namesake()) => bo({ by }, [by])],
  ["no intermediate", "untrusted-certificate", () => bo({}, [])],
  ["a member as issuer", "untrusted-certificate", (by = member("cy")) => bo({ by }, [by, issuing])],
  ["a SHA-1 signature", "untrusted-certificate", () => bo({ args: ["-sha1"] })],
  ["an end in the past", "expired-certificate", () => keyOf("bo", org.dated("bo", -48, -24))],
  ["a start in the future", "early-certificate", () => keyOf("bo", org.dated("bo", 24, 48))],
  ["an authority's rights", "unfit-certificate", () => bo({ extensions: ["basicConstraints=CA:TRUE"] })],
  ["a key for encryption only", "unfit-certificate", () => bo({ extensions: ["keyUsage=keyEncipherment"] })],
  ["a web server's purpose", "unfit-certificate", () => bo({ extensions: ["extendedKeyUsage=serverAuth"] })],
  ["a key of 1024 bits", "unfit-key", () => bo({ holder: ssl.rsaKey(1024) })],
  ["an elliptic-curve key", "unfit-key", () => bo({ holder: ssl.key() })],
  ["no address", "unclear-identity", () => bo({ mail: "" })],
  ["two addresses", "unclear-identity", () => bo({ mail: "bo@example.org,email:cy@example.org" })],
  ["another address in its subject", "unclear-identity", () => bo({ subject: "/emailAddress=cy@example.org" })],
  ["another voter's address", "wrong-identity", () => keyOf("bo", member("cy"))],
  ["an address that is not on the roll", "unknown-credential", () => keyOf("zed", member("zed"))],
  ["another's key", "bad-signature", () => keyOf("bo", { ...member("bo"), holder: root.holder })],
  ["too long a chain", "malformed", () => bo({}, Array(4).fill(issuing))],
  ["too many bytes", "malformed", () => bo({ extensions: [...SIGNING, `nsComment=${"x".repeat(8200)}`] })],
  ["no ASN.1", "malformed", () => ({ ...bo(), certificates: ["00ff"] })],
  ["PEM for DER", "malformed", (own = member("bo")) => keyOf("bo", { ...own, der: Buffer.from(own.pem) })],
];
const refused = [];

test.each(REFUSED)("a certificate with %s is refused as %s", async (_, reason, make) => {
  const message = await ballot(make());
  refused.push([reason, message]);
  expect(await send(message)).toMatchObject({ accepted: false, reason });
});

test("a ballot has one signature and one chain, and a retry gets the same receipt", async () => {
  const own = member("ada", { subject: "/CN=Ada/emailAddress=ADA@Example.org" });
  const message = await ballot(keyOf("ada", own));
  const hash = messageHash(setUp(manifest), "ballot", digestOf(message.body));
  const pss = sign("sha256", withBallotLabel(hash), {
    key: own.holder.privateKey,
    padding: constants.RSA_PKCS1_PSS_PADDING,
  });
  const n = BigInt(`0x${Buffer.from(own.holder.publicKey.export({ format: "jwk" }).n, "base64url").toString("hex")}`);
  const shifted = (BigInt(`0x${message.signature}`) + n).toString(16);
  const variants = [
    ...[
      `00${message.signature}`,
      shifted.padStart(shifted.length + (shifted.length % 2), "0"),
      pss.toString("hex"),
      // What a sign-in would get for a challenge of 32 bytes.
      sign("sha256", hash, own.holder.privateKey).toString("hex"),
    ].map((signature) => ({ ...message, signature })),
    // The same key, in a certificate that is just as good.
    { ...message, body: { ...message.body, certificates: [member("ada"), issuing].map(hexOf) } },
  ];
  for (const variant of variants) expect(await send(variant)).toMatchObject({ reason: "bad-signature" });
  const first = await send(message);
  expect(first.accepted).toBe(true);
  await stage.restart();
  expect(await send(message)).toEqual(first);
  expect(await checkReceipt(boxLedger(stage.box, setUp(manifest)), first.receipt)).toMatchObject({
    standing: "counts",
  });
});

test("each kind of election refuses the other's ballots and roll", async () => {
  expect(await send(await ballot(newSigningKey(stage.context.random)))).toMatchObject({
    reason: "wrong-credential-kind",
  });
  const coded = await simulate(stage, org.draft(), plainRoll(1));
  const other = coded.election.manifest;
  const message = await ballotBy(stage, other, org.keyOf(other, "bo@example.org", member("bo")), YES);
  expect(await stage.box.send(other, message)).toMatchObject({ reason: "wrong-credential-kind" });
  const change = (kind) => [{ credential: { kind, key: "1".repeat(64) }, weight: 1, group: "all" }];
  await expect(coded.sign((signer) => signer.changeRoll(change("certificate")))).rejects.toThrow(
    "this kind of credential",
  );
  await expect(officer.at(({ signer }) => signer.changeRoll(change("code")))).rejects.toThrow(
    "this kind of credential",
  );
});

test("a manifest takes only authorities, and certificates alone", async () => {
  const [policy] = manifest.credentials;
  expect(inspectManifest({ ...manifest, credentials: [policy, { kind: "code" }] }).flaws[0].code).toBe(
    "mixed-credentials",
  );
  const draft = { ...org.draft(), credentials: [{ ...policy, authorities: [hexOf(member("bo"))] }] };
  await expect(foundOffice(stage, draft)).rejects.toThrow("not that of an authority");
});

test.each([
  ["serial-number", "/serialNumber=M-007/CN=x"],
  ["uid", "/UID=m-007/CN=x"],
  ["common-name", "/UID=x/CN=M-007"],
])("%s is matched to the list's id", async (kind, subject) => {
  const own = (
    await openOffice(
      stage,
      trialDraft(kind, kind === "uid" ? "mixed" : "homomorphic"),
      listOf({ id: "M-007" }, { id: "x" }),
    )
  ).manifest;
  const cast = async (identity, options) =>
    stage.box.send(own, await ballotBy(stage, own, org.keyOf(own, identity, member("bo", options)), YES));
  expect(await cast("m-007", { subject })).toMatchObject({ accepted: true });
  expect(await cast("x", { subject })).toMatchObject({ reason: "wrong-identity" });
  const twice = subject + subject.replace(/m-007/i, "x");
  expect(await cast("x", { subject: twice })).toMatchObject({ reason: "unclear-identity" });
});

test("an identity has one spelling, which keeps different people apart", () => {
  expect(normalIdentity("common-name", "  Zoe\u0308   ÉTÉ ")).toBe("zoë ÉtÉ");
  expect(normalIdentity("uid", "Straße ①")).toBe("straße ①");
  // Unicode 16 composes the first pair, and Unicode 10 reorders the second. Earlier versions do neither.
  for (const text of ["\u{105d2}\u0307", "x\u0301\u1df9"]) expect(normalIdentity("uid", text)).toBe(text);
  expect(normalIdentity("uid", "Việt Ελλάς й أ 한 が".normalize("NFD"))).toBe("việt Ελλάς й أ 한 が");
  for (const text of ["\u212aim@example.org", "a@b@example.org", "a b@example.org", ""])
    expect(normalIdentity("email", text)).toBeUndefined();
});

test("a renewed certificate replaces the vote of one that has expired, by the box's clock", async () => {
  const old = keyOf("cy", org.dated("cy", -1, 1));
  const message = await ballot(old, NO);
  const first = await send(message);
  stage.clock.aheadMs = 2 * 3_600_000;
  expect(await send(message)).toEqual({ ...first, accepted: true });
  expect(await send(await ballot(old))).toMatchObject({ reason: "expired-certificate" });
  const extensions = ["keyUsage=nonRepudiation", "extendedKeyUsage=emailProtection"];
  const renewed = member("cy", { by: root, holder: ssl.rsaKey(3072), extensions });
  expect(await send(await ballot(keyOf("cy", renewed, [])))).toMatchObject({ accepted: true });
});

test("the verifier counts each voter once, and rejects whatever the box should have refused", async () => {
  await officer.office.close({ early: true });
  await officer.attend();
  await officer.office.beginTally();
  await officer.attend();
  const lines = await linesOfBoard(stage, { election: { manifest } });
  const verify = (record) => verifyRecord(stage.context.engine, sourceOf(record));
  expect(await verify(lines)).toMatchObject({ valid: true, counts: { statutes: { yes: 2, no: 0 } } });

  const entry = lines.findIndex((line) => line.includes('"kind":"ballot"'));
  const diagnosed = { "bad-signature": "ballot-altered", "unknown-credential": "ballot-added" };
  expect(refused).toHaveLength(REFUSED.length);
  for (const [reason, message] of refused) {
    const forged = rechain(lines, boxKeyOf(stage), (entries) =>
      entries.splice(entry, 0, { ...message, time: entries[entry].time }),
    );
    expect(await verify(forged)).toMatchObject({ valid: false, entry, reason: diagnosed[reason] ?? reason });
  }
  // The voter's signature is in order here, so the voter's ballot is not to be called altered.
  const unsigned = lines.with(
    entry,
    lines[entry].replace(/(?<="boxSignature":")./, (digit) => (digit === "0" ? 1 : 0)),
  );
  expect(await verify(unsigned)).toMatchObject({ entry, reason: "bad-signature" });
});

test("a ballot is not examined without its authentication for that board, since its chain would go unchecked", async () => {
  const lines = await linesOfBoard(stage, { election: { manifest } });
  const source = sourceOf(lines.slice(0, 1 + lines.findIndex((line) => JSON.parse(line).kind === "open")));
  const [board, other] = await Promise.all([1, 2].map(() => new Auditor(stage.context.engine, source).catchUp()));
  const [, message] = refused[0];
  const authenticated = await board.authenticate(message, digestOf(message.body));
  const now = new Date().toISOString();
  expect(() => board.examine({ ...authenticated }, now)).toThrow(TypeError);
  expect(() => other.examine(authenticated, now)).toThrow("authenticated for another board");
});
