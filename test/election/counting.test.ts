/** The count of a closed board: no rounds, and any quorum. Its guardians cheat one message at a time. */
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { prove, range, shuffle } from "@ostrakon/crypto-lib";
import { prepareRequest, summaryOf } from "@ostrakon/guardian";
import { describe as inWords } from "@ostrakon/intl";
import { en } from "@ostrakon/locales/guardian";
import { signMessage } from "@ostrakon/protocol";
import { digestOf } from "@ostrakon/protocol/encoding";
import { computeFactorsClaim, readRowsToDecrypt, rowKeyOf, shufflePurpose } from "@ostrakon/protocol/threshold";
import { writeProof, writeRow } from "@ostrakon/protocol/threshold";
import { verifyRecord } from "@ostrakon/protocol/verification";
import { collectShares } from "../../election/guardian/dist/holder/ceremony.js";
import { ballotOf, contestOf, linesOfBoard, shuffledDraft, sourceOf, startMemoryStage } from "../support/election.js";
import { rechain } from "../support/forgery.js";
import { foundElection, guardianStep, holdCeremony, holderOf } from "../support/guardians.js";
import { smallDraft } from "../support/voters.js";

const stage = await startMemoryStage("counting");
afterAll(() => stage.stop());
const { box, boxKey, context } = stage;
const { engine } = context;

const VOTES = [{ board: ["ada"] }, { board: ["ada", "bo"] }, {}];
const COUNTED = { valid: true, counts: { board: { ada: 2, bo: 1 } } };
const TWO_OF_THREE = { guardians: { count: 3, quorum: 2 } };
const ACCEPTED = { accepted: true };

test.for([
  [1, 1, [1], "p256"],
  [3, 2, [3, 1], "ristretto255"],
  [5, 3, [5, 2, 4], "electionguard3072"],
])("of %i guardians with a quorum of %i, %j decrypt in %s", async ([count, quorum, present, group]) => {
  const draft = smallDraft("homomorphic", { group, guardians: { count, quorum } });
  const { turns, voteAndClose, verdict } = await foundElection(stage, draft);
  await voteAndClose(VOTES, present);
  await turns(present, 1);
  expect(await verdict()).toMatchObject(COUNTED);
});

test.for(["homomorphic", "mixed"])(
  "a %s count by two of three takes three visits, and each says what is next",
  async (scheme) => {
    const { officer, guardians } = await holdCeremony(stage, smallDraft(scheme), ["Ada", "Bo", "Cy"]);
    const [ada, , cy] = guardians;
    await officer.vote(VOTES);
    await officer.close();
    const told = [];
    for (const guardian of [ada, cy, ada]) {
      const { stage: reached, steps, outlook } = await guardian.attend();
      told.push([reached, steps.filter(({ standing }) => standing === "done").at(-1).step, inWords(en, outlook)]);
    }
    expect(told).toEqual([
      ["signed", "attest", expect.stringMatching(/^You may leave now\. You may be called back once more, to decrypt/)],
      ["decrypting", "decrypt", expect.stringContaining("You have done all that this election needs")],
      ["counted", "decrypt", expect.stringContaining("further elections until")],
    ]);
    expect(await officer.verdict()).toMatchObject(COUNTED);
  },
);

test("rows of different widths are decrypted together", async () => {
  const contests = [contestOf("long", 200, 0, 200), contestOf("short", 2, 0, 1)];
  const draft = shuffledDraft("mixed", { ...ballotOf(...contests), guardians: { count: 1, quorum: 1 } });
  const { turns, voteAndClose, verdict, follow } = await foundElection(stage, draft);
  await voteAndClose([{ long: ["long0", "long199"], short: ["short1"] }]);
  expect((await follow()).state.tally.state.chains.map(({ width }) => width)).toEqual([2, 1]);
  await turns([1], 3);
  expect((await verdict()).counts).toMatchObject({ long: { long0: 1, long1: 0, long199: 1 }, short: { short1: 1 } });
});

/** A closed election of three guardians, of whom `present` have attested. */
async function closed(scheme, present) {
  const found = await foundElection(stage, smallDraft(scheme, TWO_OF_THREE));
  await found.voteAndClose(VOTES, present);
  const { election } = (await found.follow()).state;
  const from = (guardian, kind, body) =>
    signMessage(election, found.secrets[guardian].key, kind, { ...body, guardian });
  const send = (message) => box.send(election.manifest, message);
  /** Both by the box and, if the box lets it through, by the verifier. */
  async function expectCaught(message, reason = "invalid-proof") {
    const detail = expect.stringContaining("from guardian 2 (Volunteer 2)");
    expect(await send(message)).toMatchObject({ reason, detail });
    const forged = rechain(await linesOfBoard(stage, { election }), boxKey, (all) => all.push(message));
    const verdict = await verifyRecord(engine, sourceOf(forged));
    expect(verdict).toMatchObject({ entry: forged.length - 1, reason, problem: { params: { detail } } });
  }
  const draw = async (guardian) =>
    (await guardianStep(context, await found.follow(), found.secrets[guardian]))?.messages[0];
  return { ...found, election, from, send, draw, expectCaught };
}

describe("in decrypting sums", async () => {
  const { secrets, follow, turns, verdict, election, from, send, draw, expectCaught } = await closed(
    "homomorphic",
    [2],
  );
  const { group } = election;
  const { key } = secrets[2];
  const board = await follow();
  const summary = summaryOf(board.state, key.public);

  /** What guardian 2 would be asked, and would answer, if guardian 1 had attested. */
  async function aheadOfTime() {
    board.state.attested.add(1);
    const request = await prepareRequest(board, key.public, new Date());
    board.state.attested.delete(1);
    return { request, message: (await holderOf(context, board, { ...secrets[2] }).answer(summary, request))[0] };
  }
  const { request, message } = await aheadOfTime();

  test("a guardian sends no factor, and the board takes none, until a quorum has attested", async () => {
    expect(await draw(2)).toBeUndefined();
    expect(await send(message)).toMatchObject({ reason: "out-of-turn", detail: expect.stringContaining("a quorum") });
  });

  test("a holder works on one closed board, once its guardian has agreed, and on members of the group", async () => {
    const holder = (stored = secrets[2]) => holderOf(context, board, { ...stored });
    const other = { ...summary, closedBoard: "f".repeat(64) };
    await expect(holder().approve(other)).rejects.toThrow("closed-board-changed");
    await expect(holder().answer(other, request)).rejects.toThrow("closed-board-changed");
    for (const kind of ["attestation", "shuffle", "blinding", "decryption"])
      await expect(holder({ key }).answer(summary, { ...request, kind })).rejects.toThrow("closed-board-unapproved");
    const rows = request.rows.with(0, { alpha: group.encode(group.p - 1n), width: 1 });
    await expect(holder().answer(summary, { ...request, rows })).rejects.toMatchObject({ reason: "foreign-element" });
  });

  test("a guardian who has not attested decrypts nothing, and neither does one on another board", async () => {
    await turns([1], 1);
    expect((await send(from(3, "decryption", message.body))).detail).toContain("has not signed the closed board");
    const elsewhere = from(2, "decryption", { ...message.body, board: "f".repeat(64) });
    expect(await send(elsewhere)).toMatchObject({ reason: "broken-chain" });
  });

  test("a guardian who decrypts wrongly is named, even if the errors cancel in a plain product", async () => {
    const { guardianKeys: keys } = board.state.tally.state;
    const [share] = await collectShares(
      { context, board: summary, setup: election, keys, guardian: 2, secret: key.secret },
      request,
    );
    const alphas = (await readRowsToDecrypt(board, board.state.tally.state)).map(({ alpha }) => alpha);
    const [first, second] = message.body.factors.map(([hex]) => group.decodeUnchecked(hex));
    for (const wrong of [
      [group.mul(first, group.g), second],
      [group.mul(first, group.g), group.mul(second, group.inverse(group.g))],
    ]) {
      const factors = wrong.map((factor) => [factor]);
      const claim = await computeFactorsClaim(engine, election, keys, { ...message.body, alphas, factors });
      const proof = writeProof(group, await prove(context, claim, [share]));
      const body = { ...message.body, factors: factors.map((row) => row.map(group.encode)), proof };
      await expectCaught(from(2, "decryption", body));
    }
    const negated = message.body.factors.with(0, [group.encode(group.p - first)]);
    await expectCaught(from(2, "decryption", { ...message.body, factors: negated }), "foreign-element");
    await expectCaught(from(2, "decryption", { ...message.body, factors: [...message.body.factors, []] }), "malformed");
  });

  test("the first two who finish give the result", async () => {
    await turns([3], 2);
    await turns([1], 1);
    expect(await send(message)).toMatchObject({ reason: "out-of-turn" });
    expect(await verdict()).toMatchObject(COUNTED);
  });
});

describe("in shuffling", async () => {
  const { follow, turns, step, verdict, election, from, send, draw, expectCaught } = await closed("mixed", [1, 2, 3]);
  const { group } = election;

  /** A guardian's shuffle, in two parts. */
  async function drawParts(guardian) {
    const { body } = await draw(guardian);
    const first = { ...body, rows: body.rows.slice(0, 2), proof: undefined };
    return [first, { ...body, rows: body.rows.slice(2), follows: digestOf(first) }].map((part) =>
      from(guardian, "shuffle", part),
    );
  }

  test("a half-posted shuffle holds nobody up, and is void once another is complete", async () => {
    const [half, rest] = await drawParts(2);
    expect(await send(half)).toMatchObject(ACCEPTED);
    const twice = rechain(await linesOfBoard(stage, { election }), boxKey, (all) => all.push(half));
    expect(await verifyRecord(engine, sourceOf(twice))).toMatchObject({ reason: "duplicate" });
    await turns([1], 1);
    expect(await send(rest)).toMatchObject({ reason: "out-of-turn" });
    expect((await follow()).state.tally.state.chains[0].shufflers).toEqual([1]);
  });

  test("one guardian cannot be two links of the chain, and nothing is decrypted before the last", async () => {
    expect(await draw(1)).toBeUndefined();
    const { body } = await draw(2);
    expect(await send(from(1, "shuffle", body))).toMatchObject({ reason: "duplicate" });
    const early = from(1, "decryption", { board: body.board, basis: body.basis, from: 0, factors: [], proof: [] });
    expect((await send(early)).detail).toContain("before a quorum has attested and shuffled");
  });

  test.for([
    ["drops a row", (rows) => rows.slice(1)],
    ["replaces a row", (rows) => rows.with(1, { alpha: 1n, betas: [9n] })],
    ["duplicates a row", (rows) => rows.with(1, rows[0])],
    ["adds a row", (rows) => [...rows, rows[0]]],
  ])("a guardian who %s and proves that shuffle is named", async ([, cheat]) => {
    const { closedBoard: board, tally } = (await follow()).state;
    const [{ rows: given, basis }] = tally.state.chains;
    const head = { guardian: 2, board, contest: "board", basis, follows: null };
    const statement = { key: rowKeyOf(election, 1), inputs: cheat(given), purpose: shufflePurpose(election, head) };
    const { outputs, proof } = await shuffle(context, statement);
    const rows = proof.rows.map(({ c, C, T, S, s }, i) => [
      ...writeRow(election, outputs[i]),
      ...[c, C, T, S, s].map(group.encode),
    ]);
    const end = { t: proof.t.map(group.encode), s: proof.s.map(group.encode) };
    await expectCaught(from(2, "shuffle", { ...head, rows, proof: end }));
  });

  test("a shuffle is no good as another guardian's, with an element negated, or spliced from two attempts", async () => {
    await expectCaught(from(2, "shuffle", (await draw(3)).body));
    const negate = ({ rows }) => (rows[0][1] = group.encode(group.p - BigInt(`0x${rows[0][1]}`)));
    expect(await step(2, negate)).toMatchObject({ reason: "foreign-element" });
    const [abandoned, again] = [await drawParts(2), await drawParts(2)];
    for (const [part] of [abandoned, again]) expect(await send(part)).toMatchObject(ACCEPTED);
    expect(await send(abandoned[1])).toMatchObject({ reason: "out-of-turn" });
    await expectCaught(from(2, "shuffle", { ...abandoned[1].body, follows: again[1].body.follows }));
  });

  test("attempts are limited by the hour, a restart keeps their parts, and the chain ends at the quorum", async () => {
    onTestFinished(() => void (stage.clock.aheadMs = 0));
    const [[first, rest], late] = [await drawParts(3), await draw(2)];
    const outcomes = [];
    for (const i of range(6)) {
      const rows = [first.body.rows[0].with(-1, group.encode(BigInt(i)))];
      outcomes.push((await send(from(3, "shuffle", { ...first.body, rows }))).detail);
    }
    expect(outcomes).toEqual([...Array(5), expect.stringContaining("begun too often")]);
    stage.clock.aheadMs = 3_600_000;
    expect(await send(first)).toMatchObject(ACCEPTED);
    await stage.restart();
    expect(await send(rest)).toMatchObject(ACCEPTED);
    const third = from(2, "shuffle", { ...late.body, basis: digestOf(rest.body) });
    expect((await send(third)).detail).toContain("comes after the contest's last one");
    // Guardian 1 has shuffled, and stays away.
    await turns([2, 3], 1);
    expect(await verdict()).toMatchObject({ ...COUNTED, invalid: [] });
  });
});
