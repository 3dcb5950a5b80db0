/** Names that voters write in: when they are opened, what the box may say of them, and what the office may merge. */
import { afterAll, describe, expect, test } from "vitest";
import { describe as inWords } from "@ostrakon/intl";
import { en } from "@ostrakon/locales/guardian";
import { signMessage } from "@ostrakon/protocol";
import { verifyRecord } from "@ostrakon/protocol/verification";
import { officeKeyOf } from "../../election/office/dist/secrets.js";
import { couldNamesMatter } from "../../election/protocol/dist/tally/names-matter.js";
import { listSpellings } from "../../election/protocol/dist/tally/written-names.js";
import { ballotOf, exampleDraft, linesOfBoard, sourceOf, startMemoryStage } from "../support/election.js";
import { rechain, rewind } from "../support/forgery.js";
import { foundElection, guardianStep, holdCeremony } from "../support/guardians.js";
import { writeInsOf } from "../support/parts.js";

const stage = await startMemoryStage("write-ins");
afterAll(() => stage.stop());
const { box, boxKey, context } = stage;

const written = (...names) => ({ options: [], names });
const HALF = { bound: "more-than", numerator: 1, denominator: 2 };

test.for([
  ["none are written", [0, 0], 0, {}, false],
  ["they are fewer than the lead", [5, 2], 2, {}, false],
  ["they could bring the second level", [5, 3], 2, {}, true],
  ["they could settle a tie", [3, 3], 1, {}, true],
  ["the second is withdrawn", [5, 4], 2, { withdrawn: "a1" }, false],
  ["the first is withdrawn", [5, 2], 2, { withdrawn: "a0" }, true],
  ["nobody else has a vote", [0, 0], 1, {}, true],
  ["they could give the first its majority", [4, 3], 1, { majority: { ...HALF, of: "votes" } }, true],
  ["even they could give nobody a majority", [3, 3, 3], 1, { majority: { ...HALF, of: "votes" } }, false],
  ["the turnout is missed", [1, 1], 5, { turnout: HALF }, false],
  ["with several choices they cannot help a listed option", [9, 5, 4], 4, { seats: 2 }, false],
  ["they could reach the last seat", [9, 5, 4], 5, { seats: 2 }, true],
  ["a seat is open", [9, 0], 1, { seats: 2 }, true],
])("whether names could matter if %s", ([, votes, names, { withdrawn, seats = 1, ...rules }, expected]) => {
  const contest = writeInsOf("a", votes.length, seats, rules);
  const ballots = votes.reduce((a, b) => a + b, names);
  const closed = {
    election: { manifest: ballotOf(contest) },
    groups: [{ group: "all", voters: 100, weight: 100, turnout: ballots, castWeight: ballots }],
    withdrawn: withdrawn ? [{ contest: "a", option: withdrawn }] : [],
  };
  const counts = { a: Object.fromEntries(votes.map((own, i) => [`a${i}`, own])) };
  const details = { a: { writeIns: { votes: names } } };
  expect(couldNamesMatter(closed, { contest, ballots }, { counts, details })).toBe(expected);
});

test("only the longest list is cut off, and keeps its most frequent spellings", () => {
  const kept = listSpellings([[["b", "z"], ["z"], ["a"], ["B"]], [["y"]]], 4);
  expect(kept.map((list) => list.map(({ text, votes }) => `${text} ${votes}`))).toEqual([
    ["z 2", "B 1", "a 1"],
    ["y 1"],
  ]);
});

test("names that cannot matter are never decrypted, whatever the box says", async () => {
  const draft = exampleDraft({ ...ballotOf(writeInsOf("a", 2, 1)), guardians: { count: 1, quorum: 1 } });
  const { turns, voteAndClose, verdict, follow } = await foundElection(stage, draft);
  await voteAndClose([{ a: ["a0"] }, { a: ["a0"] }, { a: written("Secret") }]);
  await turns([1], 2);
  const { details, outcomes } = await verdict();
  expect([details, outcomes.a.elected]).toEqual([{ a: { writeIns: { votes: 1 } } }, ["a0"]]);
  const { election } = (await follow()).state;
  const lines = await linesOfBoard(stage, { election });
  expect(JSON.parse(lines.at(-2)).body.factors).toHaveLength(3);
  const forged = rechain(lines, boxKey, (all) =>
    Object.assign(all.at(-1), signMessage(election, boxKey, "write-ins", { open: ["a"] })),
  );
  const refusal = { valid: false, kind: "write-ins", reason: "wrong-result" };
  expect(await verifyRecord(context.engine, sourceOf(forged))).toMatchObject(refusal);
});

test("each guardian is told of the further visit, and then of the wait for the officer", async () => {
  const draft = exampleDraft(ballotOf(writeInsOf("a", 1, 1)));
  const { officer, guardians } = await holdCeremony(stage, draft, ["Ada", "Bo", "Cy"]);
  const [ada, bo] = guardians;
  await officer.vote([{ a: written("Di") }]);
  await officer.close();
  const told = [];
  for (const guardian of [ada, bo, ada, bo]) {
    const { next, outlook, waiting } = await guardian.attend();
    told.push([inWords(en, next), inWords(en, outlook), waiting]);
  }
  const saying = (text) => expect.stringContaining(text);
  expect(told.slice(1)).toEqual([
    [saying("Waiting for Ada"), saying("called back only if the names"), true],
    [saying("so they are decrypted too. Waiting for Bo"), saying("done all"), true],
    [saying("Waiting for the officer"), saying("done all"), false],
  ]);
});

describe("names that could matter", async () => {
  const contests = [writeInsOf("one", 2, 1), writeInsOf("two", 2, 2), writeInsOf("sealed", 1, 1)];
  const draft = exampleDraft({ ...ballotOf(...contests), guardians: { count: 3, quorum: 2 } });
  const { office, turns, voteAndClose, verdict, follow, secrets } = await foundElection(stage, draft);
  const sealed = ["sealed0"];
  await voteAndClose([
    { one: ["one0"], two: written("Jo Ng", "J. Ng"), sealed },
    { one: written("one 1"), two: written("jo ng", "__proto__"), sealed },
    { one: written("One 1"), two: { options: ["two0"], names: ["Mickey"] }, sealed: written("Secret") },
  ]);
  await turns([1, 2], 3);
  await turns([1], 1);
  const late = await guardianStep(context, await follow(), secrets[3]);
  await turns([2], 1);
  const { election } = (await follow()).state;
  const { manifest } = election;
  const status = () => box.status(manifest.id);
  const NOTHING = { candidates: [], options: [], void: [] };
  const merge = async (contest, lists) => {
    const sequence = (await status()).officeMessages + 1;
    return box.send(
      manifest,
      signMessage(election, officeKeyOf(office.seed), "merge", { sequence, contest, ...NOTHING, ...lists }),
    );
  };
  const refusalOf = async (lines, forge) => verifyRecord(context.engine, sourceOf(rechain(lines, boxKey, forge)));
  const asBox = (entry, kind, body) => Object.assign(entry, signMessage(election, boxKey, kind, body));

  test("are opened by any quorum, and a guardian who is late with the votes is only out of turn", async () => {
    expect(await status()).toMatchObject({ phase: "closed", opened: ["one", "two"] });
    expect(await box.send(manifest, late.messages[0])).toMatchObject({ accepted: false, reason: "out-of-turn" });
    expect(await merge("one", {})).toMatchObject({ accepted: false, reason: "out-of-turn" });
    await turns([3, 1], 1);
    await stage.restart();
    const { spellings } = await status();
    expect(spellings.two.map(({ text }) => text)).toEqual(["J. Ng", "Jo Ng", "Mickey", "__proto__", "jo ng"]);
    expect(Object.keys(spellings)).toEqual(["one", "two"]);
  });

  const named = (name, ...spellings) => ({ name, spellings });
  test.for([
    ["a spelling that nobody wrote", "two", { void: ["Nobody"] }, "mismatch"],
    ["a spelling twice", "two", { candidates: [named("Jo", "Jo Ng")], void: ["Jo Ng"] }, "duplicate"],
    ["the name of a spelling that stands alone", "two", { candidates: [named("Mickey", "Jo Ng")] }, "duplicate"],
    ["a name that turns text", "two", { candidates: [named("Jo\u202e", "Jo Ng")] }, "malformed"],
    ["a candidate whom nobody wrote", "two", { candidates: [named("Jo")] }, "malformed"],
    [
      "a listed option among several choices",
      "two",
      { options: [{ option: "two0", spellings: ["Mickey"] }] },
      "outside-limits",
    ],
    ["an option of another contest", "one", { options: [{ option: "two0", spellings: ["one 1"] }] }, "mismatch"],
    ["a contest that is not opened", "sealed", {}, "out-of-turn"],
  ])("take no merge with %s", async ([, contest, lists, reason]) => {
    expect(await merge(contest, lists)).toMatchObject({ accepted: false, reason });
  });

  test("count as the office merges them, once for each ballot, and the result waits for that", async () => {
    const two = { candidates: [named("Jo Ng", "Jo Ng", "J. Ng", "jo ng")], void: ["Mickey"] };
    expect(await merge("two", two)).toMatchObject({ accepted: true });
    expect(await merge("two", {})).toMatchObject({ accepted: false, reason: "duplicate" });
    expect(await verdict()).toMatchObject({ valid: false, reason: "incomplete" });
    const options = [{ option: "one1", spellings: ["one 1", "One 1"] }];
    expect(await merge("one", { options })).toMatchObject({ accepted: true });
    const { details, outcomes } = await verdict();
    const candidates = [
      { name: "Jo Ng", votes: 2 },
      { name: "__proto__", votes: 1 },
    ];
    expect(details.two.writeIns).toMatchObject({
      votes: 5,
      opened: { candidates, void: [{ text: "Mickey" }], unlisted: 0 },
    });
    expect(details.sealed).toEqual({ writeIns: { votes: 1 } });
    expect(outcomes.one.elected).toEqual(["one1"]);
    expect(outcomes.two).toMatchObject({ elected: ["write-in:Jo Ng"], tied: ["two0", "write-in:__proto__"] });
  });

  test("cannot be hidden, added to or left unmerged by the box", async () => {
    const lines = await linesOfBoard(stage, { election });
    const [opening, listing] = ["write-ins", "spellings"].map((kind) =>
      lines.findIndex((line) => JSON.parse(line).kind === kind),
    );
    const { body: result } = JSON.parse(lines.at(-1));
    const unopened = Object.fromEntries(
      Object.entries(result.details).map(([id, { writeIns }]) => [id, { writeIns: { votes: writeIns.votes } }]),
    );
    const { contests: listed } = JSON.parse(lines[listing]).body;
    const forgeries = [
      [opening, "result", { ...result, details: unopened }, "wrong-result"],
      [opening, "write-ins", { open: ["one"] }, "wrong-result"],
      [opening, "write-ins", { open: ["one", "two", "sealed"] }, "wrong-result"],
      [opening, "spellings", { contests: listed }, "out-of-turn"],
      [listing, "spellings", { contests: { ...listed, two: listed.two.slice(1) } }, "wrong-result"],
      [listing, "result", result, "wrong-result"],
      [listing + 1, "result", result, "out-of-turn"],
    ];
    for (const [entry, kind, body, reason] of forgeries)
      expect(await refusalOf(lines.slice(0, entry + 1), (all) => asBox(all[entry], kind, body))).toMatchObject({
        entry,
        reason,
      });
  });

  test("are listed again by a box that stopped just before that", async () => {
    const lines = await linesOfBoard(stage, { election });
    await rewind(
      stage,
      { election },
      lines.findIndex((line) => JSON.parse(line).kind === "spellings"),
    );
    expect(Object.keys((await status()).spellings)).toEqual(["one", "two"]);
  });
});
