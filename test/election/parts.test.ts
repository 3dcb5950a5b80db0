/** Ballots with rankings, scores and write-ins: from honest booths, and from altered ones. */
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { embed, range } from "@ostrakon/crypto-lib";
import { createEngine } from "@ostrakon/crypto-lib/engine";
import { credentialOf, inspectManifest, prepareBallot, sizeOfPart, verifyBallot } from "@ostrakon/protocol";
import { challengeLink, checkBallot, readChallenge, verifyRecord } from "@ostrakon/protocol/verification";
import { encodeName } from "../../election/protocol/dist/contests/write-ins.js";
import { ballotOf, contestOf, exampleDraft, plainRoll, shuffledDraft, startMemoryStage } from "../support/election.js";
import { serveExp } from "../support/exp-server.js";
import { changes } from "../support/forgery.js";
import { alteredParts, rankedOf, scoreOf, writeInsOf } from "../support/parts.js";
import { simulate } from "../support/simulation.js";

const stage = await startMemoryStage("parts");
afterAll(() => stage.stop());
const { box, context } = stage;
const { engine } = context;

const ALONE = { guardians: { count: 1, quorum: 1 } };
const CONTESTS = [
  rankedOf("stv", "stv", 3, { seats: 2 }),
  contestOf("plain", 2, 0, 1),
  rankedOf("pairs", "schulze", 3),
  scoreOf("total", "total", 2, 4),
  scoreOf("grade", "majority-judgment", 2, 3),
  writeInsOf("free", 2, 2),
];
const CHOICES = {
  stv: ["stv2", "stv0"],
  plain: ["plain1"],
  pairs: { ranks: [["pairs1"], ["pairs0", "pairs2"]] },
  total: { grades: { total0: 3, total1: 0 } },
  grade: { grades: { grade1: 2 } },
  free: { options: ["free0"], names: ["Zoë Ω"] },
};
const voterOf = ({ manifest }, { code, group }) => ({ key: credentialOf(manifest.id, code), group });
const verdictOf = ({ manifest }) => verifyRecord(engine, box.board(manifest.id));

test.for([
  ["homomorphic", "ristretto255"],
  ["homomorphic", "p256"],
  ["mixed", "ffdhe2048"],
])(
  "under %s in %s, every kind stands on one ballot, is checked on a second device, and is counted",
  async ([scheme, group]) => {
    const settings = { ...ballotOf(...CONTESTS), ...ALONE, group };
    const simulated = await simulate(
      stage,
      scheme === "mixed" ? shuffledDraft(scheme, settings) : exampleDraft(settings),
      plainRoll(1),
    );
    const { election, manifest, voters } = simulated;
    const steps = [];
    const onProgress = (done, total) => steps.push(done / total);
    const prepared = await prepareBallot(context, election, voterOf(simulated, voters[0]), { onProgress });
    expect(steps).toEqual([...steps].sort());
    expect(steps.at(-1)).toBe(1);
    const ballot = await prepared.seal(CHOICES, null);
    for (const [i, contest] of CONTESTS.filter(({ id }) => id !== "plain").entries())
      expect(JSON.stringify(ballot.body.content.parts[i]).length).toBeLessThanOrEqual(
        sizeOfPart(manifest, contest).bytes,
      );

    const checked = await checkBallot(
      engine,
      box,
      readChallenge(challengeLink(stage.url, election, prepared.opening())),
    );
    expect(checked.tracker).toBe(ballot.body.tracker);
    expect(Object.fromEntries(checked.contests.map(({ contest, answer }) => [contest.id, answer]))).toEqual(CHOICES);

    expect(await box.send(manifest, ballot)).toMatchObject({ accepted: true });
    await simulated.count([1]);
    const { counts, details, ballots } = await verdictOf(simulated);
    expect(counts).toEqual({
      stv: { stv0: 0, stv1: 0, stv2: 1 },
      plain: { plain0: 0, plain1: 1 },
      pairs: { pairs0: 1, pairs1: 1, pairs2: 1 },
      total: { total0: 3, total1: 0 },
      grade: { grade0: 0, grade1: 2 },
      free: { free0: 1, free1: 0 },
    });
    expect(details.pairs.pairs.join(" ")).toBe("0,0,0 1,0,1 0,0,0");
    expect(details.grade.grades.join(" ")).toBe("1,0,0 0,0,1");
    expect(details.free.writeIns.opened.candidates).toMatchObject([{ name: "Zoë Ω", votes: 1 }]);
    // Scores, pairs and the choices beside a name are never published, whatever the scheme.
    const published = [{ stv: CHOICES.stv }, ...(scheme === "mixed" ? [{ plain: CHOICES.plain }] : [])];
    expect(ballots.map(({ choices }) => choices)).toEqual(published);
  },
);

test("exp-servers can make all of a part's powers", async () => {
  const servers = await Promise.all([serveExp(), serveExp()]);
  const reports = [];
  const outsource = { servers: servers.map(({ url }) => url), when: "always", onReport: (each) => reports.push(each) };
  const helped = await createEngine({ threads: 0, outsource });
  onTestFinished(() => Promise.all([helped.close(), ...servers.map(({ stop }) => stop())]));
  const contests = ballotOf(CONTESTS[0], CONTESTS[3]);
  const simulated = await simulate(stage, exampleDraft({ ...contests, ...ALONE, group: "ffdhe2048" }), plainRoll(1));
  const voter = voterOf(simulated, simulated.voters[0]);
  const prepared = await prepareBallot({ ...context, engine: helped }, simulated.election, voter);
  expect(reports).toMatchObject([{ jobs: 23, outsourced: 23 }]);
  const ballot = await prepared.seal({ stv: CHOICES.stv, total: CHOICES.total }, null);
  expect(await box.send(simulated.manifest, ballot)).toMatchObject({ accepted: true });
});

describe("an altered booth", async () => {
  const simulated = await simulate(stage, exampleDraft({ ...ballotOf(...CONTESTS), ...ALONE }), plainRoll(9));
  const { election, manifest, voters } = simulated;
  const honest = async (voter, choices = CHOICES) =>
    (await prepareBallot(context, election, voterOf(simulated, voter))).seal(choices, null);
  const send = async (voter, altered) =>
    box.send(manifest, await alteredParts(context, election, voter, CHOICES, altered));
  const { parts: theirs } = (await honest(voters[8])).body.content;

  test.for([
    ["sends a cycle", { pairs: { cells: [1, 1, 0, 0, 1, 1, 1, 0, 1] } }, '"pairs" has its options in an order'],
    ["prefers two options each to the other", { pairs: { cells: [1, 1, 1, 1, 1, 1, 0, 0, 1] } }, "no two options each"],
    ["prefers an option that it has not ranked", { pairs: { cells: [0, 1, 1, 0, 0, 0, 0, 0, 0] } }, "in an order"],
    ["counts a preference twice", { pairs: { cells: [1, 2, 1, 0, 0, 0, 0, 0, 0] } }, "from 0 to 1 in cell 2"],
    ["scores past the range", { total: { cells: [4, 0] } }, '"total" has a number from 0 to 3 in cell 1'],
    ["scores below the range", { total: { cells: [0, -1] } }, "from 0 to 3 in cell 2"],
    ["gives an option two grades", { grade: { cells: [0, 1, 1, 1, 0, 0, 0] } }, "one grade for each option"],
    ["grades on a blank ballot", { grade: { cells: [0, 0, 1, 0, 0, 0, 1] } }, "one grade for each option"],
    ["writes a name beside all its choices", { free: { cells: [1, 1, 1] } }, '"free" has 0 to 2 choices'],
    ["copies another voter's row with its proof", { stv: { part: theirs[0] } }, '"stv" was encrypted by its voter'],
    ["copies another voter's row", { stv: { ciphertexts: () => theirs[0].ciphertexts } }, "encrypted by its voter"],
    ["copies another voter's scores", { total: { part: theirs[2] } }, '"total" has a number'],
    [
      "copies another voter's names",
      { free: { ciphertexts: (own) => [own[0], own[1], theirs[4].ciphertexts[2]] } },
      "in cell 3",
    ],
  ])("is refused if it %s", async ([, altered, what]) => {
    const refusal = { accepted: false, reason: "invalid-proof", detail: expect.stringContaining(what) };
    expect(await send(voters[0], altered)).toMatchObject(refusal);
  });

  test("is refused if it leaves out a proof, a beta or a part", async () => {
    const { body } = await honest(voters[0]);
    const cuts = [(own) => own[1].proofs.pop(), (own) => own[4].ciphertexts[2].pop(), (own) => own.pop()];
    for (const cut of cuts) {
      const ballot = structuredClone(body);
      cut(ballot.content.parts);
      await expect(verifyBallot(engine, election, voters[0], ballot)).rejects.toMatchObject({ reason: "malformed" });
    }
  });

  test("can change no number in a row or in a part with names", async () => {
    const { body } = await honest(voters[0]);
    for (const i of [0, 4])
      for (const part of changes(body.content.parts[i])) {
        const content = { ...body.content, parts: body.content.parts.with(i, part) };
        const reason = expect.stringMatching(/^(invalid-proof|foreign-element|malformed)$/);
        await expect(verifyBallot(engine, election, voters[0], { ...body, content })).rejects.toMatchObject({ reason });
      }
  });

  test.for([
    ["repeats an option", { stv: ["stv0", "stv0"] }, "malformed"],
    ["ranks two equally under STV", { stv: { ranks: [["stv0", "stv1"]] } }, "outside-limits"],
    ["has a grade past the last", { total: { grades: { total0: 4 } } }, "malformed"],
    ["has half a grade", { total: { grades: { total0: 0.5 } } }, "malformed"],
    ["has a name twice", { free: { options: [], names: ["Al", "Al"] } }, "malformed"],
    ["has a name of 91 bytes", { free: { options: [], names: [`${"é".repeat(45)}a`] } }, "malformed"],
    ["has a name that turns text", { free: { options: [], names: ["Al\u202e"] } }, "malformed"],
    ["has a name beside all its choices", { free: { options: ["free0", "free1"], names: ["Al"] } }, "outside-limits"],
    ["has a name where none is taken", { plain: { options: [], names: ["Al"] } }, "malformed"],
  ])("has no honest twin that %s", async ([, choices, reason]) => {
    await expect(honest(voters[0], choices)).rejects.toMatchObject({ reason });
  });

  test("spoils only the contest whose row is no vote, and gains nothing by names that its cell does not pay for", async () => {
    const padded = embed(
      election.group,
      Uint8Array.from(range(30), (i) => Number(i === 0 || i === 29)),
    );
    const names = (count, ...lines) => ({ marks: [0, 0, count, ...lines.flat()] });
    const [al, bo] = ["Al", "Bo"].map(encodeName);
    const altered = [
      { stv: { marks: [1, 1, 0] }, free: names(1, al, bo) },
      { stv: { marks: [1, 3, 0] }, free: names(0, bo, bo) },
      { stv: { marks: [4, 0, 0] }, free: names(2, al, al) },
      { stv: { elements: [padded] }, free: names(2, bo.with(89, 1), al) },
      { stv: { elements: [election.group.g] }, free: names(2, encodeName("Bo\n"), bo.with(0, 255)) },
      {},
    ];
    for (const [i, own] of altered.entries()) expect(await send(voters[i], own)).toMatchObject({ accepted: true });
    await simulated.count([1]);
    const { counts, details, invalid } = await verdictOf(simulated);
    expect(invalid.map(({ contest }) => contest)).toEqual(Array(5).fill("stv"));
    expect(details.stv).toMatchObject({ invalid: 5, count: { valid: 1 } });
    expect(counts).toMatchObject({ plain: { plain1: 6 }, total: { total0: 18 } });
    const candidates = [
      { name: "Al", votes: 3 },
      { name: "Zoë Ω", votes: 1 },
    ];
    expect(details.free.writeIns).toMatchObject({ votes: 8, opened: { candidates, unlisted: 4 } });
  });
});

describe("a manifest", async () => {
  const { manifest } = await simulate(stage, exampleDraft(ALONE), plainRoll(1));
  const flawsOf = (contests, settings = {}) =>
    inspectManifest({ ...manifest, ...ballotOf(...contests), ...settings }).flaws?.map(({ code }) => code);
  const stv = rankedOf("a", "stv", 3);
  const many = (count, make) => range(count).map((i) => make(`c${i}`));
  const withCodes = { scheme: "return-codes", group: "ffdhe2048", exponents: "short" };

  test.for([
    ["not-with-return-codes", [scoreOf("a", "total", 2, 3)], withCodes],
    ["weights-in-shuffled-contest", [stv], { maxWeight: 2 }],
    ["weights-in-shuffled-contest", [writeInsOf("a", 2, 1)], { maxWeight: 2 }],
    ["weights-in-shuffled-contest", [rankedOf("a", "schulze", 11)], { maxWeight: 2 }],
    ["group-without-rows", [stv], { group: "electionguard4096" }],
    ["irv-with-seats", [rankedOf("a", "irv", 3, { seats: 2 })]],
    ["too-many-to-rank", [rankedOf("a", "stv", 101)]],
    ["not-for-type", [{ ...stv, writeIns: 1 }]],
    ["not-for-type", [{ ...contestOf("a", 2, 0, 1), method: "stv" }]],
    ["not-one-of", [rankedOf("a", "total", 2)]],
    ["reopen-twice", [{ ...stv, options: stv.options.map((option) => ({ ...option, reopen: true })) }]],
    ["lot-with-write-ins", [writeInsOf("a", 2, 1, { ties: "lot" })]],
    ["more-names-than-choices", [writeInsOf("a", 2, 1, { writeIns: 2 })]],
    ["rankings-too-large", many(3, (id) => rankedOf(id, "stv", 100))],
    ["ballot-too-large", many(4, (id) => writeInsOf(id, 2, 5))],
    ["ballot-too-large", many(20, (id) => rankedOf(id, "schulze", 10))],
  ])("has the flaw %s", ([code, contests, settings]) => {
    expect(flawsOf(contests, settings)).toEqual([code]);
  });

  test("may weight what is summed, in any group", () => {
    const summed = [rankedOf("a", "schulze", 10), scoreOf("b", "majority-judgment", 5, 7)];
    expect(flawsOf(summed, { maxWeight: 100, group: "electionguard4096" })).toBeUndefined();
  });
});
