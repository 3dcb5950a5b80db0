/** The board's rules for what the office does between the opening and the close. */
import { afterAll, expect, onTestFinished, test } from "vitest";
import { describe as inWords } from "@ostrakon/intl";
import { en as changeWords } from "@ostrakon/locales/changes";
import { en } from "@ostrakon/locales/guardian";
import { credentialOf, newSigningKey, newVotingCode } from "@ostrakon/protocol";
import { auditRecord } from "@ostrakon/protocol/verification";
import { attendInTurn } from "@ostrakon/simulation";
import { ballotOf, contestOf, startMemoryStage } from "../support/election.js";
import { holdCeremony } from "../support/guardians.js";
import { lastHashAt } from "../support/signer.js";
import { quickDraft, SCHEMES, sealed } from "../support/voters.js";

const stage = await startMemoryStage("deeds", { codes: true });
afterAll(() => stage.stop());
const { box, context } = stage;

const option = (id) => ({ id, name: { en: id } });
const ALL_VOTERS = { bound: "more-than", numerator: 1, denominator: 2, of: "voters" };
const MOTION = { ...contestOf("m", 2, 0, 1), type: "yes-no", options: ["yes", "no"].map(option), majority: ALL_VOTERS };
const SEAT = contestOf("s", 3, 0, 1);
const [YES, NO] = [{ m: ["yes"] }, { m: ["no"] }];
const refused = (reason, words = "") => ({ problem: { params: { reason, detail: expect.stringContaining(words) } } });

/** An open election with one guardian, in which `votes` are cast. */
async function open(votes, { scheme = "homomorphic", ...changes } = {}) {
  const { officer, guardians } = await holdCeremony(
    stage,
    quickDraft(scheme, { ...ballotOf(MOTION, SEAT), ...changes }),
    ["Ada"],
  );
  const voters = await officer.vote(votes);
  const { office, manifest } = officer;
  const { election } = (await officer.follow()).state;
  const keyOf = ({ code }) => credentialOf(manifest.id, code).public;
  async function numberOf(voter) {
    const { state } = await officer.follow();
    return state.voterWith(keyOf(voter)).number;
  }
  async function count(receipts = []) {
    await officer.close();
    await attendInTurn(guardians);
    return auditRecord(context.engine, box.board(manifest.id), { receipts });
  }
  return {
    ...{ officer, office, manifest, voters, keyOf, numberOf, count, ada: guardians[0] },
    cast: async (voter, choices, replaces) =>
      box.send(manifest, await sealed(stage, { election }, voter, choices, replaces)),
    changeRoll: (changes) => office.publish("roll", { added: [], replaced: [], ...changes }),
  };
}

test.for(SCHEMES)(
  "%s: a member who is struck off loses their vote and their place, and a tie becomes 3:2",
  async (scheme) => {
    const { manifest, voters, keyOf, numberOf, changeRoll, cast, count, ada } = await open(
      [YES, YES, YES, NO, NO, NO],
      { scheme },
    );
    const { tracker, position } = await box.voter(manifest.id, keyOf(voters[5]));
    const removed = [await numberOf(voters[5])];
    const { position: annulledAt } = await changeRoll({ removed });
    expect(await box.ballot(manifest.id, tracker)).toMatchObject({ position, annulledAt });
    expect(await cast(voters[5], NO)).toMatchObject({ reason: "unknown-credential" });
    await expect(changeRoll({ removed })).rejects.toMatchObject(refused("mismatch", "no voter"));

    const { verdict } = await count();
    expect(verdict).toMatchObject({
      voters: 5,
      turnout: 5,
      counts: { m: { yes: 3, no: 2 } },
      outcomes: { m: { elected: ["yes"] } },
    });
    const [{ facts, warnings }] = ada.reviews;
    expect(facts.map((fact) => `${inWords(en.terms, fact)}: ${inWords(en, fact)}`)).toEqual(
      expect.arrayContaining(["Voters removed after opening: 1", "Ballots annulled: 1"]),
    );
    expect(warnings.map(({ code }) => code)).toContain("ask-about-annulments");
  },
);

test("voiding a code annuls its ballot, the receipt says so, and the voter begins anew", async () => {
  const { manifest, voters, keyOf, numberOf, changeRoll, cast, count } = await open([null]);
  const first = await cast(voters[0], YES);
  const { receipt } = await cast(voters[0], NO, first.receipt.tracker);
  const renewed = { code: newVotingCode(context.random), group: "all" };
  const credential = { kind: "code", key: keyOf(renewed) };
  await changeRoll({ replaced: [{ voter: await numberOf(voters[0]), credential, annul: true }] });
  expect(await box.status(manifest.id)).toMatchObject({ voters: 1, turnout: 0 });
  expect(await cast(renewed, { s: ["s1"] }, receipt.tracker)).toMatchObject({ reason: "superseded" });
  const last = await cast(renewed, { s: ["s1"] });
  const { verdict, fates } = await count([first.receipt, receipt, last.receipt]);
  expect(fates.map(({ standing }) => standing)).toEqual(["replaced", "annulled", "counts"]);
  expect(verdict.counts).toMatchObject({ m: { yes: 0, no: 0 }, s: { s1: 1 } });
});

test("a corrected weight keeps the voter's code, and the annulled ballot cannot be played again", async () => {
  const { officer, manifest, voters, keyOf, changeRoll, cast, count } = await open([YES], { maxWeight: 5 });
  const old = await box.entry(manifest.id, (await officer.follow()).length - 1);
  const added = [{ credential: { kind: "code", key: keyOf(voters[0]) }, weight: 5, group: "all" }];
  await expect(changeRoll({ added })).rejects.toMatchObject(refused("duplicate"));
  await changeRoll({ added, removed: [1] });
  const again = await box.send(manifest, { kind: "ballot", body: old.body, signature: old.signature });
  expect([again.receipt.position, (await box.status(manifest.id)).turnout]).toEqual([old.position, 0]);
  await cast(voters[0], NO);
  expect((await count()).verdict).toMatchObject({ voters: 1, counts: { m: { yes: 0, no: 5 } } });
});

test("a withdrawn candidate cannot win, and the guardian is shown that and the notice", async () => {
  const { office, manifest, count, ada } = await open([{ s: ["s0"] }, { s: ["s0"] }, { s: ["s2"] }]);
  const withdraw = (contest, id) => office.publish("withdrawal", { contest, option: id });
  await withdraw("s", "s0");
  await expect(withdraw("s", "s0")).rejects.toMatchObject(refused("duplicate"));
  await expect(withdraw("s", "s9")).rejects.toMatchObject(refused("mismatch", "no such option"));
  await expect(withdraw("m", "no")).rejects.toMatchObject(refused("mismatch", "Yes and no"));
  await expect(office.publish("notice", { text: { de: "Nur" } })).rejects.toMatchObject(refused("malformed"));
  await office.publish("notice", { text: { en: "It is <b>Ann</b>." } });
  expect(await box.status(manifest.id)).toMatchObject({
    withdrawn: [{ option: "s0" }],
    notices: [{ text: { en: "It is <b>Ann</b>." } }],
  });
  expect((await count()).verdict).toMatchObject({
    counts: { s: { s0: 2, s2: 1 } },
    outcomes: { s: { elected: ["s2"] } },
  });
  expect(ada.reviews[0].deeds.map((deed) => inWords(changeWords, deed))).toEqual([
    'Withdrew "s 0" from "s". It cannot win.',
    "Gave notice: It is <b>Ann</b>.",
  ]);
});

test("a cancelled election takes nothing more, and its record says so", async () => {
  const { office, manifest, voters, cast, ada } = await open([null, null]);
  const { receipt } = await cast(voters[0], YES);
  await office.publish("cancel", { reason: "The wrong list" });
  expect(await cast(voters[1], YES)).toMatchObject({ reason: "closed" });
  for (const kind of ["stop", "cancel"])
    await expect(office.publish(kind, {})).rejects.toMatchObject(refused("out-of-turn"));
  expect(await ada.attend()).toMatchObject({ stage: "cancelled", waiting: false });
  expect(await auditRecord(context.engine, box.board(manifest.id), { receipts: [receipt] })).toMatchObject({
    verdict: { valid: true, cancelled: true, counts: {}, outcomes: {} },
    fates: [{ standing: "cancelled" }],
  });
});

test("an election that opens on cue takes no ballot before its one start", async () => {
  const { office, voters, cast } = await open([null], { onCue: true });
  expect(await cast(voters[0], YES)).toMatchObject({ reason: "not-open" });
  await office.publish("start", {});
  expect(await cast(voters[0], YES)).toMatchObject({ accepted: true });
  await expect(office.publish("start", {})).rejects.toMatchObject(refused("out-of-turn"));
});

test("whoever casts a voter's twentieth ballot makes them wait five minutes, and no longer", async () => {
  onTestFinished(() => void (stage.clock.aheadMs = 0));
  const { voters, cast } = await open([null], ballotOf(contestOf("s", 1, 0, 1)));
  let tracker = null;
  for (let casts = 0; casts < 20; casts++) ({ tracker } = (await cast(voters[0], {}, tracker)).receipt);
  for (const minutes of [0, 5]) {
    stage.clock.aheadMs = (minutes + 4) * 60_000;
    expect(await cast(voters[0], {}, tracker)).toMatchObject({ reason: "too-many-votes" });
    stage.clock.aheadMs += 60_000;
    ({ tracker } = (await cast(voters[0], {}, tracker)).receipt);
  }
});

test("the close follows a stop and names the entry before it, and no deed follows the close", async () => {
  const { office, manifest, voters, cast, changeRoll } = await open([YES, null]);
  const close = async (previous) =>
    office.publish("close", { previous: previous ?? (await lastHashAt(box, manifest)) });
  await expect(close()).rejects.toMatchObject(refused("out-of-turn", "not been stopped"));
  await office.publish("stop", {});
  expect(await cast(voters[1], YES)).toMatchObject({ reason: "closed" });
  await expect(office.publish("extension", { closes: manifest.team.expires })).rejects.toMatchObject(refused("closed"));
  const stop = await lastHashAt(box, manifest);
  await office.publish("notice", { text: { en: "Thanks" } });
  await expect(close(stop)).rejects.toMatchObject(refused("mismatch"));
  await close();
  await expect(close()).rejects.toMatchObject(refused("out-of-turn"));
  await expect(changeRoll({ removed: [1] })).rejects.toMatchObject(refused("out-of-turn"));
  for (const [kind, body] of [
    ["cancel"],
    ["withdrawal", { contest: "s", option: "s0" }],
    ["notice", { text: { en: "Late" } }],
  ])
    await expect(office.publish(kind, body)).rejects.toMatchObject(refused("out-of-turn"));
});

test("no key has two roles, and a key on the roll that is no point just never votes", async () => {
  const { officer, manifest, changeRoll, count } = await open([YES]);
  const add = (key) => changeRoll({ added: [{ credential: { kind: "code", key }, weight: 1, group: "all" }] });
  const [guardian] = (await officer.follow()).state.guardians;
  for (const key of [manifest.keys.office, manifest.keys.box, manifest.team.office, guardian])
    await expect(add(key)).rejects.toMatchObject(refused("duplicate", "two roles"));
  await add("02".padEnd(64, "0"));
  expect((await count()).verdict).toMatchObject({ valid: true, voters: 2, turnout: 1 });
});

test("an election of format 1 takes none of this", async () => {
  const { office, changeRoll } = await open([YES], { format: 1 });
  const credential = { kind: "code", key: newSigningKey(context.random).public };
  for (const changes of [{ removed: [1] }, { replaced: [{ voter: 1, credential, annul: true }] }])
    await expect(changeRoll(changes)).rejects.toMatchObject(refused("malformed"));
  for (const kind of ["cancel", "stop", "start", "draft"])
    await expect(office.publish(kind, {})).rejects.toMatchObject(refused("out-of-turn", "no such message"));
});
