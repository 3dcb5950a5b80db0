/** What the board never lets be decrypted. */
import { afterAll, describe, expect, test } from "vitest";
import { prove, shuffle } from "@ostrakon/crypto-lib";
import { fingerprintOf, signMessage } from "@ostrakon/protocol";
import { blindingClaim, readFirstRows, rowKeyOf, shufflePurpose } from "@ostrakon/protocol/threshold";
import { writeProof, writeRow, writeScalar } from "@ostrakon/protocol/threshold";
import { attendInTurn } from "@ostrakon/simulation";
import { computePlaintexts } from "../../election/protocol/dist/tally/plaintexts.js";
import { ballotOf, contestOf, linesOfBoard, sourceOf, startMemoryStage } from "../support/election.js";
import { rechain, verifyWithMessage } from "../support/forgery.js";
import { foundElection, holdCeremony } from "../support/guardians.js";
import { quickDraft, SCHEMES } from "../support/voters.js";

const stage = await startMemoryStage("withholding", { codes: true });
afterAll(() => stage.stop());
const { box, context } = stage;

const option = (id) => ({ id, name: { en: id } });
const MOTION = { ...contestOf("m", 2, 0, 1), type: "yes-no", options: ["yes", "no"].map(option) };
const SEAT = contestOf("s", 2, 0, 1);
const [YES, NO] = [{ m: ["yes"] }, { m: ["no"] }];
const weighted = (changes) =>
  quickDraft("homomorphic", { minimumBallots: 3, maxWeight: 100, ...ballotOf(MOTION), ...changes });
const entriesOf = async (officer) => (await linesOfBoard(stage, { election: officer })).map((line) => JSON.parse(line));

async function count({ officer, guardians }) {
  await officer.close();
  await attendInTurn(guardians);
  return officer.verdict();
}

test.for(SCHEMES)(
  "%s: a contest with too few ballots is never shuffled or decrypted, and the others are",
  async (scheme) => {
    const voterGroups = [
      { id: "all", contests: ["m"] },
      { id: "few", contests: ["m", "s"] },
    ];
    const held = await holdCeremony(
      stage,
      quickDraft(scheme, { minimumBallots: 3, contests: [MOTION, SEAT], voterGroups }),
      ["Ada"],
    );
    await held.officer.vote([YES, YES]);
    await held.officer.vote([{ ...NO, s: ["s0"] }, null, null], "few");
    const { counts, withheld, outcomes } = await count(held);
    expect({ counts, withheld, outcomes }).toEqual({
      counts: { m: { yes: 2, no: 1 } },
      withheld: { s: "too-few-ballots" },
      outcomes: { m: { verdict: "accepted", elected: ["yes"], tied: [] } },
    });
    const entries = await entriesOf(held.officer);
    const [{ body }] = entries.filter(({ kind }) => kind === "decryption");
    expect(body.factors).toHaveLength(scheme === "homomorphic" ? 2 : 3);
    expect(entries.filter(({ body }) => body.contest === "s")).toEqual([]);
  },
);

test("annulled ballots do not count towards the minimum, and a box cannot leave the withholding out", async () => {
  const held = await holdCeremony(stage, weighted({ maxWeight: 1 }), ["Ada"]);
  const { officer } = held;
  await officer.vote([YES, YES, NO]);
  await officer.office.publish("roll", { added: [], replaced: [], removed: [1] });
  expect(await count(held)).toMatchObject({ valid: true, counts: {}, withheld: { m: "too-few-ballots" } });
  expect((await entriesOf(officer)).slice(-3).map(({ kind }) => kind)).toEqual(["close", "attestation", "result"]);

  const forged = rechain(await linesOfBoard(stage, { election: officer }), stage.boxKey, (all) => {
    const body = { counts: { m: { yes: 2, no: 0 } }, withheld: {}, accepted: {} };
    Object.assign(all.at(-1), signMessage(officer.office.setup, stage.boxKey, "result", body));
  });
  expect(await verifyWithMessage(context.engine, sourceOf(forged))).toMatchObject({ reason: "wrong-result" });
});

const SHARES = [1, 2, 4, 7];

test.for([
  ["accepted", "ristretto255", [NO, NO, {}, YES], {}],
  ["rejected", "p256", [YES, YES, YES, NO], {}],
  [
    "rejected",
    "electionguard3072",
    [YES, {}, NO, YES],
    { majority: { bound: "more-than", numerator: 2, denominator: 3, of: "votes" } },
  ],
  [
    "turnout-missed",
    "ristretto255",
    [YES, YES, YES, null],
    { turnout: { bound: "more-than", numerator: 1, denominator: 2 } },
  ],
])(
  "with uncovered weights, a motion is %s in %s, and no number is decrypted",
  async ([verdict, group, votes, rules]) => {
    const held = await holdCeremony(stage, weighted({ group, ...ballotOf({ ...MOTION, ...rules }) }), ["Ada", "Bo"]);
    await held.officer.vote(votes, "all", SHARES);
    const { counts, withheld, outcomes } = await count(held);
    const elected = verdict === "accepted" ? ["yes"] : [];
    expect({ counts, withheld, outcomes }).toEqual({
      counts: {},
      withheld: { m: "weights" },
      outcomes: { m: { verdict, elected, tied: [] } },
    });

    // With one secret for all rows, two neighbours in the progression would have the same quotient as two others.
    const board = await held.officer.follow();
    const { group: own } = board.state.setup;
    const plaintexts = (await computePlaintexts(board, board.state.tally.state)).flat(2);
    const quotients = plaintexts.flatMap((a) =>
      plaintexts.flatMap((b) => (a === b ? [] : own.encode(own.mul(a, own.inverse(b))))),
    );
    expect(new Set(quotients).size).toBe(quotients.length);
    expect(plaintexts.length > 1).toBe(verdict !== "turnout-missed");
  },
);

test("with `always`, the same weights give their totals", async () => {
  const held = await holdCeremony(stage, weighted({ weightedTotals: "always" }), ["Ada"]);
  await held.officer.vote([YES, NO, NO, YES], "all", SHARES);
  expect(await count(held)).toMatchObject({ counts: { m: { yes: 8, no: 6 } }, withheld: {} });
});

test("weights that might get a contest withheld are refused at the opening, and in every later change", async () => {
  const { officer } = await holdCeremony(stage, weighted(ballotOf(SEAT)), ["Ada"]);
  const { office } = officer;
  const open = async () =>
    office.publish("open", { fingerprint: fingerprintOf((await officer.follow()).state.election) });
  const REFUSED = { problem: { params: { reason: "revealing-weights" } } };
  await officer.enrol(120, "all");
  await officer.enrol(1, "all", [3]);
  await expect(open()).rejects.toMatchObject(REFUSED);
  await office.publish("roll", { added: [], replaced: [], removed: [121] });
  await open();
  await expect(officer.enrol(1, "all", [3])).rejects.toMatchObject(REFUSED);
  await officer.enrol(1, "all", [2]);
  await expect(office.publish("roll", { added: [], replaced: [], removed: [1] })).rejects.toMatchObject(REFUSED);
});

describe("a guardian who would have a lost motion accepted", async () => {
  const { secrets, follow, turns, step, voteAndClose, verdict } = await foundElection(
    stage,
    weighted({ guardians: { count: 2, quorum: 2 } }),
  );
  await voteAndClose([YES, NO, NO], undefined, [1, 2, 4]);
  const board = await follow();
  const { election, closedBoard, tally } = board.state;
  const { group } = election;
  const [chain] = tally.state.chains;
  const given = await readFirstRows(board, election, chain);
  const head = { guardian: 1, board: closedBoard, contest: "m", basis: chain.basis, follows: null };
  const purpose = shufflePurpose(election, head);

  /** Raises the first row's alpha and beta to these powers, leaves the others, and proves all that it can. */
  async function sendBlinding(powers, kind = "blinding", shuffled = (rows) => rows) {
    const jobs = [given[0].alpha, given[0].betas[0]].map((base, i) => ({ base, exponent: powers[i] }));
    const [alpha, beta] = await context.engine.exp(group, jobs);
    const inputs = given.with(0, { alpha, betas: [beta] });
    const blinded = [];
    for (const [i, row] of inputs.entries()) {
      const proof = await prove(context, blindingClaim(election, purpose, i, given[i], row), [
        i === 0 ? powers[0] : 1n,
      ]);
      blinded.push([...writeRow(election, row), ...writeProof(group, proof)[0]]);
    }
    const { outputs, proof } = await shuffle(context, {
      key: rowKeyOf(election, 1),
      inputs: shuffled(inputs),
      purpose,
    });
    const scalars = (values) => values.map((value) => writeScalar(group, value));
    const rows = proof.rows.map(({ c, C, T, S, s }, i) => [
      ...writeRow(election, outputs[i]),
      ...[c, C, T].map(group.encode),
      ...scalars([S, s]),
    ]);
    const body = {
      ...head,
      rows,
      proof: { t: proof.t.map(group.encode), s: scalars(proof.s) },
      ...(kind === "blinding" && { blinded }),
    };
    return box.send(election.manifest, signMessage(election, secrets[1].key, kind, body));
  }

  test("cannot raise a row to the power zero, though every proof of that holds", async () => {
    expect(await sendBlinding([0n, 0n])).toMatchObject({
      reason: "foreign-element",
      detail: expect.stringContaining("power zero"),
    });
  });

  test("cannot raise the halves to different powers, or shuffle other rows than it blinded", async () => {
    expect((await sendBlinding([2n, 3n])).detail).toContain("raised both halves of each row alike");
    const withZero = (rows) => rows.with(0, { alpha: group.g, betas: [election.keys[0]] });
    expect((await sendBlinding([2n, 2n], "blinding", withZero)).detail).toContain("holds the same rows");
  });

  test("cannot shuffle without blinding", async () => {
    expect(await sendBlinding([1n, 1n], "shuffle")).toMatchObject({ reason: "mismatch" });
    expect(await step(1, (body) => delete body.blinded)).toMatchObject({ reason: "malformed" });
  });

  test("changes nothing by powers that it knows", async () => {
    expect(await sendBlinding([2n, 2n])).toMatchObject({ accepted: true });
    await turns([2, 2, 1], 1);
    expect(await verdict()).toMatchObject({ valid: true, accepted: { m: false } });
  });
});
