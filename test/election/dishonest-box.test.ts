/** Each forgery has its chain redone and signed with the box's own key, and must be called by its name. */
import { afterAll, describe, expect, test } from "vitest";
import { credentialOf, newSigningKey, newVotingCode, setUp, signMessage } from "@ostrakon/protocol";
import { attendInTurn } from "@ostrakon/simulation";
import { holdCeremony } from "../support/guardians.js";
import { linesOfBoard, plainRoll, sourceOf, startMemoryStage } from "../support/election.js";
import { simulate } from "../support/simulation.js";
import { rechain, verifyWithMessage } from "../support/forgery.js";
import { quickDraft, SCHEMES, sealed } from "../support/voters.js";

const stage = await startMemoryStage("dishonest box", { codes: true });
afterAll(() => stage.stop());
const { engine, random } = stage.context;
const { boxKey } = stage;

const OTHER_BOARD = "another board than this one";

const at = (all, kind) => all.findIndex((entry) => entry.kind === kind);
const first = (all, kind) => all[at(all, kind)];
const drop = (all, unwanted) => all.splice(0, all.length, ...all.filter((entry) => !unwanted(entry)));
const dropKinds = (all, ...kinds) => drop(all, ({ kind }) => kinds.includes(kind));
const insertAt = (all, position, ...messages) =>
  all.splice(position, 0, ...messages.map((message) => ({ ...message, time: all[position].time })));

describe.for(SCHEMES)("in a %s election", async (scheme) => {
  const hasSheets = scheme === "return-codes";
  /** The first entry that names the board before it. */
  const closing = hasSheets ? "confirmations" : "close";
  const draft = quickDraft(scheme, { guardians: { count: 1, quorum: 1 }, maxWeight: scheme === "homomorphic" ? 5 : 1 });
  const simulated = await simulate(stage, draft, plainRoll(3));
  const { election, voters } = simulated;
  await simulated.vote(voters[0], { statutes: ["yes"], board: ["ada", "bo"] });
  const { tracker } = await simulated.vote(voters[1], { board: ["ada"] });
  // What two voters signed, and the box kept back: a first vote, and another in place of the second voter's.
  const late = await sealed(stage, simulated, voters[2], { board: ["cy"] });
  const other = await sealed(stage, simulated, voters[1], { board: ["cy"] });
  const stranger = await sealed(stage, simulated, { code: newVotingCode(random), group: "all" }, { board: ["cy"] });
  await simulated.count([1]);
  const lines = await linesOfBoard(stage, simulated);

  const resign = (entry) => Object.assign(entry, signMessage(election, boxKey, entry.kind, entry.body));
  const dropVote = (all) => drop(all, ({ body }) => body.tracker === tracker);
  const addVote = (all) => insertAt(all, at(all, "stop"), late);
  const exchangeVote = (all) =>
    Object.assign(
      all.find(({ body }) => body.tracker === tracker),
      other,
    );
  const newVoter = (all) => {
    const [model] = first(all, "roll").body.added;
    const key = credentialOf(election.manifest.id, newVotingCode(random)).public;
    return { ...model, credential: { ...model.credential, key } };
  };
  const rename = (all) => (all[0].body.contests[1].options[0].name.en = "Eve");

  async function expectVerdict(record, kind, reason, words) {
    const verdict = await verifyWithMessage(engine, sourceOf(record));
    expect(verdict).toMatchObject({ valid: false, reason, message: expect.stringContaining(words) });
    expect(verdict.kind).toBe(kind);
  }
  const caught = (name, forge, ...expected) =>
    test(name, () => expectVerdict(rechain(lines, boxKey, forge), ...expected));

  test("the record holds if the box redoes the chain and changes nothing", async () => {
    const verdict = await verifyWithMessage(engine, sourceOf(rechain(lines, boxKey, () => undefined)));
    expect(verdict).toMatchObject({ valid: true, counts: { board: { ada: 2, bo: 1, cy: 0 } } });
  });

  describe("a ballot dropped", () => {
    const words = "signed a board with 2 ballots, and this one has 1: a ballot was dropped after the close";
    caught("under the guardians' signatures", dropVote, closing, "ballot-dropped", words);
    caught(
      "with those signatures",
      (all) => [dropVote(all), dropKinds(all, "attestation")],
      closing,
      "board-changed",
      OTHER_BOARD,
    );
    caught(
      "with the close redone by the box",
      (all) => [dropVote(all), dropKinds(all, "confirmations"), resign(first(all, "close"))],
      "close",
      "bad-signature",
      "does not have its author's signature",
    );
    if (hasSheets)
      caught(
        "without its confirmation",
        (all) => all.splice(at(all, "ballot"), 1),
        "confirmation",
        "ballot-dropped",
        "a ballot was dropped",
      );
  });

  describe("a ballot added", () => {
    // Without the voter's confirmation it does not count, so the guardians' number stays right.
    if (hasSheets) caught("before the stop", addVote, closing, "board-changed", OTHER_BOARD);
    else
      caught(
        "before the stop",
        addVote,
        closing,
        "ballot-added",
        "with 2 ballots, and this one has 3: a ballot was added",
      );
    caught(
      "there, with the guardians' signatures dropped",
      (all) => [addVote(all), dropKinds(all, "attestation")],
      closing,
      "board-changed",
      OTHER_BOARD,
    );
    caught(
      "between the stop and the close",
      (all) => insertAt(all, at(all, "close"), late),
      "ballot",
      "ballot-added",
      "added after the close",
    );
    caught(
      "after the close entry",
      (all) => insertAt(all, at(all, "close") + 1, late),
      "ballot",
      "ballot-added",
      "added after the close",
    );
    caught(
      "for nobody on the roll",
      (all) => insertAt(all, at(all, "stop"), stranger),
      "ballot",
      "ballot-added",
      "not on the roll",
    );
    caught(
      "twice",
      (all) => insertAt(all, at(all, "stop"), first(all, "ballot")),
      "ballot",
      "ballot-added",
      "added again",
    );
  });

  describe("a ballot altered", () => {
    caught(
      "in its content",
      (all) => (first(all, "ballot").body.content = late.body.content),
      "ballot",
      "ballot-altered",
      "not what its voter signed",
    );
    if (hasSheets)
      caught("with its voter's help", exchangeVote, "confirmation", "ballot-dropped", "dropped or exchanged");
    else caught("with its voter's help", exchangeVote, closing, "board-changed", OTHER_BOARD);
  });

  describe("a voter added", () => {
    caught(
      "to the office's list",
      (all) => first(all, "roll").body.added.splice(2, 0, newVoter(all)),
      "roll",
      "roll-changed",
      "voters were added or removed, or a weight",
    );
    caught(
      "in an entry of the box's own",
      (all) =>
        insertAt(
          all,
          at(all, "close"),
          resign({
            kind: "roll",
            body: { sequence: first(all, "close").body.sequence, added: [newVoter(all)], replaced: [] },
          }),
        ),
      "roll",
      "voter-added",
      "1 voter was added",
    );
    caught(
      "with a second, and signed by the box",
      (all) => [first(all, "roll").body.added.push(newVoter(all), newVoter(all)), resign(first(all, "roll"))],
      "roll",
      "roll-changed",
      "voters were added or removed, or a weight",
    );
  });

  caught(
    "a weight changed",
    (all) => (first(all, "roll").body.added[1].weight = 4),
    "roll",
    "roll-changed",
    "voters were added or removed, or a weight",
  );

  describe("a candidate renamed", () => {
    caught("under the office's signature", rename, "manifest", "manifest-changed", "a candidate was renamed");
    caught(
      "under an office key of the box's own",
      (all) => {
        const office = newSigningKey(random);
        rename(all);
        all[0].body.keys.office = office.public;
        for (const entry of all.slice(0, 2))
          Object.assign(entry, signMessage(setUp(all[0].body), office, entry.kind, entry.body));
      },
      "manifest",
      "manifest-changed",
      "a candidate was renamed",
    );
  });

  caught(
    "a result without a count",
    (all) => all.splice(at(all, "close") + 1, all.length - at(all, "close") - 2),
    "result",
    "out-of-turn",
    "The result has no proof",
  );

  caught(
    "a wrong count",
    (all) => [all.at(-1).body.counts.board.cy++, resign(all.at(-1))],
    "result",
    "wrong-result",
    'For "Cy Example" in "Who should sit on the board?" the result says 1, and the ballots give 0',
  );

  describe("a record cut off", () => {
    caught("at a line's end", (all) => all.pop(), undefined, "incomplete", "ends before the result");
    test("in the middle of a line", () =>
      expectVerdict([...lines.slice(0, -3), lines.at(-3).slice(0, 99)], undefined, "cut-off", "cut off in the middle"));
  });
});

describe("in an election of format 1, a ballot that is dropped", async () => {
  const { officer, guardians } = await holdCeremony(stage, quickDraft("homomorphic", { format: 1 }), ["Ada"]);
  await officer.vote([{}, {}]);
  await officer.close();
  await attendInTurn(guardians);
  await officer.beginRound([1]);
  await attendInTurn(guardians);
  const lines = await linesOfBoard(stage, { election: officer });

  test.for([
    [[], "attestation", "ballot-dropped", "a ballot was dropped after the close"],
    [["attestation"], "round", "board-changed", "The office had another closed board counted"],
    [["attestation", "round"], "commitment", "board-changed", "a count that never began"],
  ])("with %j is caught at the %s", async ([kinds, kind, reason, words]) => {
    const forged = rechain(lines, boxKey, (all) => [all.splice(at(all, "ballot"), 1), dropKinds(all, ...kinds)]);
    const verdict = await verifyWithMessage(engine, sourceOf(forged));
    expect(verdict).toMatchObject({ kind, reason, message: expect.stringContaining(words) });
  });
});
