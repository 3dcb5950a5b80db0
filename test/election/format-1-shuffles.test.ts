/** The rounds in which format 1 shuffles and decrypts ballots. */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { prove, range, shuffle } from "@ostrakon/crypto-lib";
import { prepareRequest, summaryOf } from "@ostrakon/guardian";
import { credentialOf, prepareBallot, signMessage } from "@ostrakon/protocol";
import { digestOf } from "@ostrakon/protocol/encoding";
import { layoutOf } from "@ostrakon/protocol/return-codes";
import { computeFactorsClaim, nextShuffleOf, readShuffleInputs } from "@ostrakon/protocol/format-1";
import { shuffledRows, shufflePurpose } from "@ostrakon/protocol/format-1";
import { lagrange, writeProof } from "@ostrakon/protocol/threshold";
import { verifyRecord } from "@ostrakon/protocol/verification";
import { attendInTurn } from "@ostrakon/simulation";
import { collectShares } from "../../election/guardian/dist/holder/ceremony.js";
import { alteredBallot } from "../support/altered-client.js";
import { ostrakonInProcess, scratchFolder } from "../support/command.js";
import { ballotOf, contestOf, linesOfBoard, shuffledDraft, sourceOf, startMemoryStage } from "../support/election.js";
import { rechain } from "../support/forgery.js";
import { foundElection, guardianStep, holdCeremony } from "../support/guardians.js";
import { computeWithoutWorkers } from "../support/shortcuts.js";

const stage = await startMemoryStage("shuffled");
beforeAll(computeWithoutWorkers);
afterAll(() => stage.stop());
const { box, boxKey, context } = stage;
const { engine } = context;

const VOTES = [{ board: ["ada"] }, { board: ["ada", "bo"] }, { statutes: ["no"] }];
const COUNTED = { valid: true, counts: { statutes: { yes: 0, no: 1 }, board: { ada: 2, bo: 1, cy: 0 } }, invalid: [] };

describe("a guardian", async () => {
  const { office, secrets, follow, step, turns, voteAndClose, verdict } = await foundElection(
    stage,
    shuffledDraft("mixed", { format: 1 }),
  );
  await voteAndClose(VOTES);
  await office.beginRound([1, 2]);
  const { election } = (await follow()).state;
  const { group, manifest } = election;
  const from = (guardian, kind, body) => signMessage(election, secrets[guardian].key, kind, { guardian, ...body });
  const named = (what) => ({ reason: "invalid-proof", detail: expect.stringContaining(`Guardian 2's ${what}`) });

  /** Both the box and, if the box lets it through, the verifier. */
  async function expectCaught(message, what) {
    expect(await box.send(manifest, message)).toMatchObject(named(what));
    const forged = rechain(await linesOfBoard(stage, { election }), boxKey, (all) => all.push(message));
    expect(await verifyRecord(engine, sourceOf(forged))).toMatchObject({
      entry: forged.length - 1,
      problem: { params: { detail: named(what).detail } },
    });
  }

  test("waits for its turn, and decrypts nothing before all have shuffled", async () => {
    expect(await guardianStep(context, await follow(), secrets[2])).toBeUndefined();
    expect(await step(1)).toMatchObject({ receipt: { kind: "shuffle" } });
    const board = await follow();
    expect(await guardianStep(context, board, secrets[1])).toBeUndefined();
    const early = from(1, "decryption", {
      round: board.state.tally.round.id,
      basis: board.state.tally.round.mix.basis,
      from: 0,
      factors: [],
      proof: [],
    });
    expect((await box.send(manifest, early)).detail).toBe("Not all of the quorum has shuffled.");
  });

  const forCy = {
    alpha: 1n,
    betas: [
      [layoutOf(manifest).contests[0].primes[2], ...layoutOf(manifest).contests[1].primes.slice(2, 4)].reduce(
        (a, b) => a * b,
      ),
    ],
  };
  test.for([
    ["drops a ballot", (list) => list.slice(1)],
    ["replaces a ballot", (list) => list.with(1, forCy)],
    ["duplicates a ballot", (list) => list.with(1, list[0])],
    ["adds a ballot", (list) => [...list, forCy]],
  ])("who %s and proves that shuffle is caught and named", async ([, cheat]) => {
    const board = await follow();
    const { round } = board.state.tally;
    const statement = {
      key: { group, parts: election.keys },
      inputs: cheat(await readShuffleInputs(board, round, "all")),
      purpose: shufflePurpose(election, round.id, nextShuffleOf(round)),
    };
    const { outputs, proof } = await shuffle(context, statement);
    const rows = proof.rows.map(({ c, C, T, S, s }, i) =>
      [outputs[i].alpha, ...outputs[i].betas, c, C, T, S, s].map(group.encode),
    );
    const end = { t: proof.t.map(group.encode), s: proof.s.map(group.encode) };
    await expectCaught(
      from(2, "shuffle", { round: round.id, basis: round.mix.basis, group: "all", follows: null, rows, proof: end }),
      "shuffle",
    );
  });

  test("who negates an element of its shuffle is named", async () => {
    const negate = ({ rows }) => (rows[0][1] = group.encode(group.p - BigInt(`0x${rows[0][1]}`)));
    expect(await step(2, negate)).toMatchObject({ ...named("shuffle"), reason: "foreign-element" });
  });

  test("sends a shuffle in parts, can begin again, and cannot splice two attempts", async () => {
    const attempt = async () => {
      const [{ body }] = (await guardianStep(context, await follow(), secrets[2])).messages;
      const first = { ...body, rows: body.rows.slice(0, 2), proof: undefined };
      return [first, { ...body, rows: body.rows.slice(2), follows: digestOf(first) }].map((part) =>
        from(2, "shuffle", part),
      );
    };
    const [abandoned, again] = [await attempt(), await attempt()];
    for (const message of [abandoned[0], again[0]])
      expect(await box.send(manifest, message)).toMatchObject({ accepted: true });
    expect(await box.send(manifest, abandoned[1])).toMatchObject({ reason: "out-of-turn" });
    await expectCaught(from(2, "shuffle", { ...abandoned[1].body, follows: again[1].body.follows }), "shuffle");
    await stage.restart();
    expect(await box.send(manifest, again[1])).toMatchObject({ accepted: true });
  });

  test("who decrypts wrongly is caught and named, even if its errors cancel in a plain product", async () => {
    const board = await follow();
    const { round } = board.state.tally;
    const { key } = secrets[2];
    const turn = { context, board: summaryOf(board.state, key.public), setup: election, keys: round.guardianKeys };
    const [share] = await collectShares(
      { ...turn, guardian: 2, secret: key.secret },
      await prepareRequest(board, key.public, new Date()),
    );
    const alphas = shuffledRows(round).map(({ alpha }) => alpha);
    const [{ body }] = (await guardianStep(context, await follow(), secrets[2])).messages;
    const [first, second, third] = body.factors.map(([hex]) => BigInt(`0x${hex}`));
    const witness = (share * lagrange(group.q, [1, 2], 2)) % group.q;
    for (const wrong of [
      [group.mul(first, 4n), second, third],
      [group.mul(first, 4n), group.mul(second, group.inverse(4n)), third],
    ]) {
      const factors = wrong.map((factor) => [factor]);
      const proof = await prove(
        context,
        await computeFactorsClaim(engine, round, { guardian: 2, from: 0, alphas, factors }),
        [witness],
      );
      const forged = { ...body, factors: factors.map((row) => row.map(group.encode)), proof: writeProof(group, proof) };
      await expectCaught(from(2, "decryption", forged), "decryption");
    }
  });

  test("who stalls is replaced by another quorum, which shuffles afresh", async () => {
    await turns([1], 1);
    await office.beginRound([2, 3]);
    const [{ body }] = (await guardianStep(context, await follow(), secrets[2])).messages;
    const outcomes = [];
    for (const i of range(6)) {
      const rows = [body.rows[0].with(-1, group.encode(BigInt(i)))];
      outcomes.push((await box.send(manifest, from(2, "shuffle", { ...body, rows, proof: undefined }))).detail);
    }
    expect(outcomes).toEqual([...Array(5), expect.stringContaining("begun too often")]);
    await office.beginRound([1, 3]);
    await turns([1, 3], 2);
    expect(await verdict()).toMatchObject(COUNTED);
  });
});

test("undecodable ballots are reported and stop nothing, over two plaintexts and two groups, and all are exported", async () => {
  const { contests } = ballotOf(contestOf("é", 2, 0, 1), contestOf("long", 200, 0, 200));
  const voterGroups = [
    { id: "all", contests: ["é", "long"] },
    { id: "nobody", contests: ["long"] },
    { id: "guests", contests: ["é"] },
  ];
  const draft = shuffledDraft("mixed", { format: 1, contests, voterGroups });
  const { officer, guardians } = await holdCeremony(stage, draft, ["Ada", "Bo"]);
  const voters = await officer.vote([{ é: ["é0"] }, null]);
  voters.push(...(await officer.vote([{ é: ["é1"] }, null], "guests")));
  const { state } = await officer.follow();
  const { election } = state;
  const [[yes], [first]] = layoutOf(election.manifest).contests.map(({ primes }) => primes);
  const everything = contests[1].options.map(({ id }) => id);
  const { tracker } = state.voterAt(1).ballot;
  const again = await prepareBallot(context, election, {
    key: credentialOf(election.manifest.id, voters[0].code),
    group: "all",
  });
  await box.send(election.manifest, await again.seal({ é: ["é1"], long: everything }, tracker));
  // Noise, and a guest's vote in a contest that guests do not have.
  for (const [voter, plaintexts] of [
    [voters[1], [3n ** 1000n, 4n]],
    [voters[3], [yes * first, 1n]],
  ]) {
    expect(await box.send(election.manifest, await alteredBallot(context, election, voter, plaintexts))).toMatchObject({
      accepted: true,
    });
  }
  await officer.close();
  await attendInTurn(guardians);
  await officer.beginRound([1, 2]);
  await attendInTurn(guardians);
  expect(await box.status(election.manifest.id)).toMatchObject({ invalid: 2 });

  const folder = scratchFolder();
  onTestFinished(folder.remove);
  const [record, csv] = ["record.txt", "ballots.csv"].map((name) => join(folder.path, name));
  writeFileSync(record, (await linesOfBoard(stage, { election })).join("\n"));
  const { status, stdout } = await ostrakonInProcess(["verify", record, "--json", "--csv", csv]);
  const invalid = [
    { group: "all", plaintexts: [(3n ** 1000n).toString(16), "4"] },
    { group: "guests", plaintexts: [(yes * first).toString(16), "1"] },
  ];
  expect([status, JSON.parse(stdout)]).toMatchObject([
    0,
    { counts: { é: { é0: 0, é1: 2 }, long: { long0: 1, long199: 1 } }, invalid },
  ]);
  const [header, ...rows] = readFileSync(csv, "utf8").trimEnd().split("\r\n");
  expect(header).toMatch(/^\ufeffballot,voter group,valid,é\/é0,é\/é1,long\/long0,.*,plaintexts$/);
  expect(rows.map((row) => row.replace(/^\d+,/, "")).sort()).toEqual([
    `all,no,${",".repeat(202)}0x${invalid[0].plaintexts[0]} 0x4`,
    `all,yes,0,1,${"1,".repeat(200)}`,
    `guests,no,${",".repeat(202)}0x${invalid[1].plaintexts[0]} 0x1`,
    `guests,yes,0,1,${",".repeat(200)}`,
  ]);
  expect((await ostrakonInProcess(["verify", record, "--csv", record])).status).toBe(2);
  expect((await ostrakonInProcess(["verify", record])).stdout).toContain("no valid vote, and count for nothing: 2");
});
