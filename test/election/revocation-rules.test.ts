/** The board's rules for revocation lists, against an office that signs anything. */
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { parseRevocationList } from "@ostrakon/crypto-lib/keystore";
import { Auditor, fingerprintOf, loadListRules, MAX_LIST_BYTES, setUp } from "@ostrakon/protocol";
import { checkReceipt, verifyRecord } from "@ostrakon/protocol/verification";
import { boxLedger } from "@ostrakon/transport";
import { reviewOf } from "../../election/guardian/dist/auditor/review.js";
import { ballotBy, hexOf, NAMES_A_LIST, organisation, SIGNING, stampIn } from "../support/certificates.js";
import { linesOfBoard, plainRoll, sourceOf, startMemoryStage } from "../support/election.js";
import { foundOffice, listOf, openOffice, problem } from "../support/office.js";
import { AUTHORITY } from "../support/openssl.js";
import { closeAs, createInFormat1 } from "../support/signer.js";
import { simulate } from "../support/simulation.js";

const org = organisation();
const { ssl, member, issuing, root } = org;
const second = ssl.issue("Second Root", { extensions: AUTHORITY });
const [YES, NO] = ["yes", "no"].map((answer) => ({ statutes: [answer], board: ["ada"] }));
const HOUR_MS = 3_600_000;
const { statementOf } = await loadListRules();

let stage;
beforeAll(async () => (stage = await startMemoryStage("revocation rules")));
afterEach(() => (stage.clock.aheadMs = 0));
afterAll(() => stage.stop().then(ssl.remove));

const draftUnder = (...authorities) => ({ ...org.draftUnder(...authorities), trial: true });
const bodyOf = ({ der }, ...chain) => ({ ...statementOf(parseRevocationList(der)), chain: chain.map(hexOf) });
/** Each authority's issuer, as far as a list's chain names it. */
const parents = new Map([[issuing, root]]);
const chainOf = (authority) => (authority ? [authority, ...chainOf(parents.get(authority))] : []);
const listBy = (authority, revoked, options) =>
  bodyOf(ssl.revocationList(authority, revoked, options), ...chainOf(authority));
function under(by, subject, { extensions = AUTHORITY, ...rest } = {}) {
  const authority = ssl.issue(subject, { by, extensions, ...rest });
  parents.set(authority, by);
  return authority;
}
const scoped = (...lines) => ({ extensions: ["issuingDistributionPoint=critical,@scope", "[scope]", ...lines] });
const [HERE, ELSEWHERE] = ["ca", "other"].map((name) => `fullname=URI:http://example.org/${name}.crl`);
const OUT_OF_DATE = { args: ["-crl_lastupdate", stampIn(-48), "-crl_nextupdate", stampIn(-24)] };
const refusal = (reason, detail = "") => problem("box-refused", { reason, detail: expect.stringContaining(detail) });

function boardOf(officer) {
  const { manifest } = officer;
  const sign = (work) => officer.at(({ signer }) => work(signer));
  const ballot = (name, certificate, chain, choices = YES) =>
    ballotBy(stage, manifest, org.keyOf(manifest, `${name}@example.org`, certificate, chain), choices);
  const lines = () => linesOfBoard(stage, { election: { manifest } });
  const state = async () => (await new Auditor(stage.context.engine, sourceOf(await lines())).catchUp()).state;
  return {
    ...officer,
    sign,
    ballot,
    lines,
    publish: (body) => sign((signer) => signer.publish("revocations", body)),
    cast: async (...args) => stage.box.send(manifest, await ballot(...args)),
    turnout: async () => (await stage.box.status(manifest.id)).turnout,
    state,
    /** The number of ballots of which the guardians are warned. */
    unchecked: async () =>
      reviewOf(await state(), "", {}).warnings.find(({ code }) => code === "ask-about-revocations")?.params.unchecked ??
      0,
  };
}
const open = async (...authorities) =>
  boardOf(await openOffice(stage, draftUnder(...authorities), listOf("ada", "bo", "cy")));

describe("in one election", () => {
  const [ada, bo, cy] = ["ada", "bo", "cy"].map((name) => member(name));
  let board;
  beforeAll(async () => (board = await open(root)));

  test("a certificate that is revoked before it casts is refused", async () => {
    await board.publish(listBy(issuing, [ada], { number: 9 }));
    expect(await board.cast("ada", ada)).toMatchObject({ accepted: false, reason: "revoked-certificate" });
    expect(await board.turnout()).toBe(0);
  });

  test("one that is revoked later loses its ballot, also across restarts, and its holder can vote again", async () => {
    await board.cast("bo", member("bo"));
    const { receipt } = await board.cast("bo", bo, undefined, NO);
    await board.cast("cy", cy);
    await stage.restart();
    await board.publish(listBy(issuing, [ada, bo], { number: 10 }));
    await stage.restart();
    // The ballot that the thief's had replaced does not come back.
    expect(await board.turnout()).toBe(1);
    const fate = await checkReceipt(boxLedger(stage.box, setUp(board.manifest)), receipt);
    expect(fate.standing).toBe("annulled");
    const deed = { kind: "revocations", number: "10", revoked: 2, annulled: 1 };
    expect((await stage.box.changes(board.manifest.id)).at(-1)).toMatchObject(deed);
    expect(await board.cast("bo", bo)).toMatchObject({ reason: "revoked-certificate" });
    expect(await board.cast("bo", member("bo"))).toMatchObject({ accepted: true });
  });

  test("a ballot that was replaced under a good certificate is not affected", async () => {
    await board.cast("cy", member("cy"));
    await board.publish(listBy(issuing, [ada, bo, cy], { number: 11 }));
    expect(await board.turnout()).toBe(2);
  });

  const stranger = (subject = "/O=Example/CN=Example Members") => ssl.issue(subject, { extensions: AUTHORITY });
  const next = (changes) => ({ ...listBy(issuing, [ada, bo, cy], { number: 12 }), ...changes });
  const below = (extensions) => under(root, "Below", { extensions });
  const LAST = ["basicConstraints=critical,CA:TRUE,pathlen:0", AUTHORITY[1]];
  test.each([
    ["an older number", "superseded", () => listBy(issuing, [], { number: 2 })],
    ["the same number", "superseded", () => listBy(issuing, [], { number: 11 })],
    ["a higher number and an earlier date", "superseded", () => next({ issued: "2020-01-01T00:00:00.000Z" })],
    ["a date in the future", "mismatch", () => listBy(issuing, [], { args: ["-crl_lastupdate", stampIn(1)] })],
    ["a stranger as signer", "untrusted-certificate", () => listBy(stranger("Other"))],
    ["a namesake as signer", "untrusted-certificate", () => listBy(stranger())],
    [
      "a namesake's signature",
      "untrusted-certificate",
      () => bodyOf(ssl.revocationList(stranger(), [], { number: 99 }), issuing, root),
    ],
    ["another authority's certificate", "untrusted-certificate", () => next({ chain: [hexOf(root)] })],
    ["a member as signer", "untrusted-certificate", () => listBy(below([]))],
    ["a signer without cRLSign", "untrusted-certificate", () => listBy(below([AUTHORITY[0], "keyUsage=keyCertSign"]))],
    ["a signer without keyCertSign", "untrusted-certificate", () => listBy(below([AUTHORITY[0], "keyUsage=cRLSign"]))],
    ["a signer beyond a path limit", "untrusted-certificate", () => listBy(under(below(LAST), "Too deep"))],
    ["a chain that ends too early", "untrusted-certificate", () => next({ chain: [hexOf(issuing)] })],
    [
      "a chain with one too many",
      "untrusted-certificate",
      () => next({ chain: [issuing, below(LAST), root].map(hexOf) }),
    ],
    ["a next update that has passed", "superseded", () => listBy(root, [[ada, "certificateHold"]], OUT_OF_DATE)],
    ["a serial number left out", "mismatch", () => next({ serials: next().serials.slice(1) })],
    ["a serial number added", "mismatch", () => next({ serials: [...next().serials, "ff"] })],
    ["a misstated number", "mismatch", () => next({ number: "13" })],
    ["a misstated scope", "mismatch", () => next({ scope: "30038101ff" })],
    ["a misstated date", "mismatch", () => next({ issued: new Date(Date.now() + 60_000).toISOString() })],
    ["a misstated next update", "mismatch", () => next({ nextUpdate: "2099-01-01T00:00:00.000Z" })],
    ["no ASN.1 as list", "malformed", () => next({ list: "00ff" })],
    ["no ASN.1 as signer", "malformed", () => next({ chain: ["3084ff"] })],
    ["PEM for DER", "malformed", () => next({ list: Buffer.from(ssl.revocationList(issuing).pem).toString("hex") })],
    ["too many bytes", "malformed", () => next({ list: "00".repeat(MAX_LIST_BYTES + 1) })],
  ])("a list with %s is refused as %s", async (_, reason, make) => {
    await expect(board.publish(make())).rejects.toMatchObject(refusal(reason));
  });

  test("a list counts until the close, and the verifier agrees", async () => {
    const late = member("ada");
    await board.cast("ada", late, undefined, NO);
    await board.sign((signer) => signer.publish("stop", {}));
    await board.publish(listBy(issuing, [late], { number: 12 }));
    await board.sign((signer) => closeAs(signer, stage.box));
    await expect(board.publish(listBy(issuing, [], { number: 13 }))).rejects.toMatchObject(refusal("out-of-turn"));
    await board.attend();
    expect(await verifyRecord(stage.context.engine, sourceOf(await board.lines()))).toMatchObject({
      valid: true,
      counts: { statutes: { yes: 2, no: 0 } },
    });
  });
});

test.each([
  ["that ballots carry", [root], [issuing]],
  ["in the manifest", [root, issuing], []],
])("a revoked authority %s takes its certificates and its lists with it", async (_, authorities, chain) => {
  const board = await open(...authorities);
  await board.cast("ada", member("ada"), chain);
  await board.cast("bo", member("bo", { by: root }), []);
  // A root does not revoke itself by revoking a certificate that has its number.
  await board.publish(listBy(root, [issuing, root]));
  expect(await board.turnout()).toBe(1);
  expect(await board.cast("cy", member("cy"), chain)).toMatchObject({ reason: "revoked-certificate" });
  await expect(board.publish(listBy(issuing))).rejects.toMatchObject(refusal("revoked-certificate"));
});

test("a list revokes what its signer's key has issued, however that spells its name", async () => {
  const board = await open(root);
  const respelt = ssl.issue("/O=EXAMPLE/CN=example   members", { holder: issuing.holder, extensions: AUTHORITY });
  const ada = member("ada", { by: respelt });
  expect(await board.cast("ada", ada)).toMatchObject({ accepted: true });
  await board.publish(listBy(root, [ada]));
  expect(await board.turnout()).toBe(1);
  const rekeyed = under(root, "/O=Example/CN=Example Members");
  await board.publish(listBy(rekeyed, [ada], { number: 5 }));
  expect(await board.turnout()).toBe(1);
  expect(await board.unchecked()).toBe(1);
  // Each key's lists have numbers of their own.
  await board.publish(listBy(issuing, [ada], { number: 1 }));
  expect(await board.turnout()).toBe(0);
});

test.each([
  ["an authority below it", () => under(root, "Branch"), []],
  ["another of the manifest's", () => second, [second]],
])("a namesake of the root from %s neither revokes nor covers the root's certificates", async (_, make, others) => {
  const board = await open(root, ...others);
  const ada = member("ada", { by: root });
  await board.cast("ada", ada, []);
  await board.cast("bo", member("bo"));
  const keyId = /[0-9A-F:]{59}/.exec(ssl.run("x509", "-in", root.file, "-noout", "-ext", "subjectKeyIdentifier"))[0];
  const extensions = [...AUTHORITY, `subjectKeyIdentifier=${keyId}`];
  const namesake = under(make(), "/O=Example/CN=Example Root", { extensions });
  await board.publish(listBy(namesake, [ada, issuing]));
  expect([await board.turnout(), await board.unchecked()]).toEqual([2, 2]);
});

test("a list is not taken once a certificate of its chain has expired, whatever its own date", async () => {
  const board = await open(root);
  const brief = under(root, "Brief", { days: 1 });
  const lists = [brief, under(brief, "Below")].map((signer) => listBy(signer, [], { hours: 100 }));
  stage.clock.aheadMs = 25 * HOUR_MS;
  for (const list of lists)
    await expect(board.publish(list)).rejects.toMatchObject(refusal("untrusted-certificate", "not valid now"));
});

test("after the voting, a list is taken if it was current when that ended", async () => {
  const board = await open(root);
  const list = listBy(root, [], { hours: 1 });
  await board.sign((signer) => signer.publish("stop", {}));
  stage.clock.aheadMs = 2 * HOUR_MS;
  await expect(board.publish(listBy(root, [], OUT_OF_DATE))).rejects.toMatchObject(
    refusal("superseded", "out of date"),
  );
  expect(await board.publish(list)).toMatchObject({ kind: "revocations" });
});

test("a list covers only the certificates in its scope", async () => {
  const board = await open(root);
  await board.cast("ada", member("ada", { extensions: [...SIGNING, NAMES_A_LIST] }));
  await board.cast("bo", member("bo"));
  for (const [scope, unchecked] of [
    [["onlyCA=TRUE"], 2],
    [[HERE, "onlyCA=TRUE"], 2],
    [[ELSEWHERE], 2],
    [[HERE], 1],
    [["onlyuser=TRUE"], 0],
  ]) {
    await board.publish(listBy(issuing, [], { hours: 48, ...scoped(...scope) }));
    expect(await board.unchecked()).toBe(unchecked);
  }
  // The root's list for users does not make up for its list for authorities, which runs out.
  await board.publish(listBy(root, [], { hours: 48, ...scoped("onlyuser=TRUE") }));
  await board.publish(listBy(root, [], { hours: 1, ...scoped("onlyCA=TRUE") }));
  expect(await board.unchecked()).toBe(2);
});

test("a list whose signer is revoked covers nothing, even for another certificate of that key", async () => {
  const board = await open(root);
  const twin = under(root, "/O=Example/CN=Example Members", { holder: issuing.holder });
  await board.cast("ada", member("ada"));
  await board.publish(listBy(twin, [], { hours: 48 }));
  expect(await board.unchecked()).toBe(0);
  await board.publish(listBy(root, [twin], { hours: 48 }));
  expect([await board.turnout(), await board.unchecked()]).toEqual([1, 1]);
});

test("a hold ends with a later list of the same scope, and lists without numbers go by their dates", async () => {
  const board = await open(root);
  const ada = member("ada");
  const part = (number, revoked, minutes) =>
    listBy(issuing, revoked, {
      extensions: ["issuingDistributionPoint=critical,@scope", "[scope]", `fullname=URI:http://example.org/${number}`],
      args: ["-crl_lastupdate", stampIn(minutes / 60)],
    });
  await board.cast("ada", ada);
  const hold = part(1, [[ada, "certificateHold"]], 1);
  await board.publish(hold);
  await board.publish(part(2, [], 2));
  expect(await board.cast("ada", ada)).toMatchObject({ reason: "revoked-certificate" });
  await board.publish(part(1, [], 2));
  await expect(board.publish(hold)).rejects.toMatchObject(refusal("superseded"));
  expect(await board.turnout()).toBe(0);
  expect(await board.cast("ada", ada)).toMatchObject({ accepted: true });
});

test("guardians are warned of ballots whose issuer's list is not current at the end of the voting", async () => {
  const board = await open(root);
  const { unchecked } = board;
  await board.cast("ada", member("ada"));
  await board.publish(listBy(root, [], { number: 1, hours: 48 }));
  expect(await unchecked()).toBe(1);
  await board.publish(listBy(issuing, [], { number: 1, hours: 1 }));
  expect(await unchecked()).toBe(1);
  await board.publish(listBy(issuing, [], { number: 2, hours: 48 }));
  expect(await unchecked()).toBe(0);
  await board.publish(listBy(root, [], { number: 2, hours: 1 }));
  expect(await unchecked()).toBe(1);
});

describe("where an authority names a list", () => {
  const naming = ssl.issue("Naming", { extensions: [...AUTHORITY, NAMES_A_LIST] });
  const credential = { kind: "certificate", key: "1".repeat(64) };
  async function found(...authorities) {
    const board = boardOf(await foundOffice(stage, draftUnder(...authorities)));
    async function tryToOpen() {
      const state = await board.state();
      if (state.lastNumber === 0)
        await board.sign((signer) => signer.changeRoll([{ credential, weight: 1, group: "all" }]));
      return board.sign((signer) => signer.publish("open", { fingerprint: fingerprintOf(state.election) }));
    }
    return { ...board, tryToOpen };
  }
  const NO_LIST = refusal("out-of-turn", "revocation list");

  test("the opening needs a current one from that authority", async () => {
    const board = await found(naming, root);
    await expect(board.tryToOpen()).rejects.toMatchObject(NO_LIST);
    await board.publish(listBy(root));
    await board.publish(listBy(naming, [], { number: 1, hours: 1 }));
    stage.clock.aheadMs = 2 * HOUR_MS;
    await expect(board.tryToOpen()).rejects.toMatchObject(NO_LIST);
    await board.publish(listBy(naming, [], { number: 2 }));
    expect(await board.tryToOpen()).toMatchObject({ kind: "open" });
  });

  test("a namesake's list does not do, nor one for authorities only or for another point", async () => {
    const board = await found(naming);
    await board.publish(listBy(under(naming, "Naming")));
    for (const scope of ["onlyCA=TRUE", ELSEWHERE]) await board.publish(listBy(naming, [], scoped(scope)));
    await expect(board.tryToOpen()).rejects.toMatchObject(NO_LIST);
    await board.publish(listBy(naming, [], scoped(HERE)));
    expect(await board.tryToOpen()).toMatchObject({ kind: "open" });
  });

  test("an authority below a root names the root's point, so its own list may be for any", async () => {
    const lower = ssl.issue("Lower", { by: root, extensions: [...AUTHORITY, NAMES_A_LIST] });
    const board = await found(lower);
    await board.publish(listBy(lower, [], scoped(HERE, "onlyCA=TRUE")));
    await expect(board.tryToOpen()).rejects.toMatchObject(NO_LIST);
    await board.publish(listBy(lower, [], scoped(ELSEWHERE)));
    expect(await board.tryToOpen()).toMatchObject({ kind: "open" });
  });

  test("it does not wait for an authority that can give none", async () => {
    const unable = ssl.issue("Unable", { extensions: [AUTHORITY[0], "keyUsage=keyCertSign", NAMES_A_LIST] });
    const revoked = ssl.issue("Revoked", { by: root, extensions: [...AUTHORITY, NAMES_A_LIST] });
    const expired = ssl.issue("Expired", { days: 1, extensions: [...AUTHORITY, NAMES_A_LIST] });
    const board = await found(unable, revoked, expired, root);
    await board.publish(listBy(root, [revoked]));
    stage.clock.aheadMs = 25 * HOUR_MS;
    expect(await board.tryToOpen()).toMatchObject({ kind: "open" });
  });

  test("a draft keeps the lists, unless it changes the credentials", async () => {
    const board = await found(naming);
    const redraft = (changes) =>
      board.sign((signer) => signer.publish("draft", { manifest: { ...board.manifest, ...changes } }));
    await board.publish(listBy(naming));
    await redraft({ minimumBallots: 2 });
    expect((await board.state()).revocations.inForce).toHaveLength(1);
    await redraft({
      credentials: draftUnder(ssl.issue("Naming", { extensions: [...AUTHORITY, NAMES_A_LIST] })).credentials,
    });
    await expect(board.tryToOpen()).rejects.toMatchObject(NO_LIST);
  });
});

test("an election with voting codes takes no list", async () => {
  const coded = await simulate(stage, org.draft(), plainRoll(1));
  await expect(coded.publish("revocations", listBy(root))).rejects.toMatchObject(refusal("wrong-credential-kind"));
});

test("format 1 takes no list", async () => {
  const [opens, closes] = [-1, 1].map((hours) => new Date(Date.now() + hours * HOUR_MS).toISOString());
  const options = { random: stage.context.random, operatorToken: stage.operatorToken };
  const signer = await createInFormat1(stage.box, { ...draftUnder(root), opens, closes }, options);
  await expect(signer.publish("revocations", listBy(root))).rejects.toMatchObject(refusal("out-of-turn", "no such"));
});
