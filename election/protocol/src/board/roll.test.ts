import { createHash } from "node:crypto";
import fc from "fast-check";
import { expect, test } from "vitest";
import { tryParseKey } from "../columns/columns.js";
import { Roll } from "./roll.js";
import { findTrace } from "./traces.js";

const GROUPS = ["north", "south"];
const keyOf = (name) => createHash("sha256").update(String(name)).digest("hex");
/** These differ in one byte only, so a shortened comparison would confuse them. */
const twinOf = (n) => `${"00".repeat(n % 32)}${(1 + (n >> 5)).toString(16).padStart(2, "0")}`.padEnd(64, "0");

class TestRoll extends Roll {
  constructor() {
    super();
    this.setGroups({ voterGroups: GROUPS.map((id) => ({ id })) });
  }
  get unconfirmed() {
    return this.awaitingConfirmation;
  }
}

/** The roll in plain objects and Maps. */
class Model {
  voters = [];
  ballots = [];
  holders = new Map();
  traces = new Map();
  identifiers = new Set();
  confirmationKeys = new Set();

  addVoter({ credential, sheet, ...rest }) {
    const { annulled } = this.holders.get(credential) ?? {};
    const number = this.voters.push({ ...rest, number: this.voters.length + 1, annulled, isRemoved: false });
    this.replaceCredential(number, credential, sheet);
  }
  replaceCredential(number, credential, sheet) {
    const voter = Object.assign(this.voters[number - 1], { credential, sheet, casts: 0, castAt: undefined });
    this.holders.set(credential, voter);
    if (sheet) this.confirmationKeys.add(sheet.confirmationKey);
  }
  removeVoter(number, deed) {
    this.annulBallot(number, deed);
    this.voters[number - 1].isRemoved = true;
  }
  castBallot(number, { tracker, salt, time, needsConfirmation }, entry) {
    const voter = this.voters[number - 1];
    if (voter.ballot) this.traces.get(voter.ballot.tracker).successor = entry;
    const ballot = { ...entry, tracker, counts: !needsConfirmation };
    Object.assign(voter, { ballot, annulled: undefined, casts: voter.casts + 1, castAt: time });
    this.traces.set(tracker, { ballot: entry, time });
    this.identifiers.add(voter.credential + salt);
    this.ballots.push({ entry, voter, ballot });
  }
  confirmBallot(number, entry) {
    const ballot = Object.assign(this.voters[number - 1].ballot, { counts: true, confirmedAt: entry.position });
    this.traces.get(ballot.tracker).confirmation = entry;
  }
  annulBallot(number, deed) {
    const voter = this.voters[number - 1];
    if (!voter.ballot) return;
    this.traces.get(voter.ballot.tracker).annulment = deed;
    Object.assign(voter, { annulled: voter.ballot.tracker, ballot: undefined });
  }
}

const SALTS = [0, 1, 31, 63].map(twinOf);

/** The call that a drawn step stands for, if the board's rules would allow it. */
function callOf(model, { kind, pick, flag, weight, group }, position) {
  const entry = { position, hash: keyOf(`entry ${position}`) };
  const voter = model.voters[pick % model.voters.length];
  const isFree = voter?.isRemoved && model.holders.get(voter.credential) === voter;
  const credential = twinOf(position);
  const sheet = flag ? { returnKey: keyOf(`k ${position}`), confirmationKey: keyOf(`c ${position}`) } : undefined;
  if (kind === "add" || !voter) return ["addVoter", { credential, sheet, weight, group }];
  if (isFree) return ["addVoter", { credential: voter.credential, sheet, weight, group }];
  if (voter.isRemoved) return undefined;
  if (kind === "replace") return ["replaceCredential", voter.number, credential, sheet];
  if (kind === "withdraw") return [flag ? "removeVoter" : "annulBallot", voter.number, entry];
  if (kind === "confirm") return voter.ballot?.counts === false ? ["confirmBallot", voter.number, entry] : undefined;
  const salt = SALTS.find((each) => !model.identifiers.has(voter.credential + each));
  const time = new Date(1e12 + 1001 * position).toISOString();
  return (
    salt && ["castBallot", voter.number, { tracker: twinOf(position), salt, time, needsConfirmation: flag }, entry]
  );
}

const spread = (weights) => weights.flatMap(({ group, weight, count = 1 }) => Array(count).fill(group + weight)).sort();
const weightOf = (voters) => voters.reduce((sum, { weight }) => sum + weight, 0);

function expectSame(roll, model, positions) {
  const eligible = model.voters.filter(({ isRemoved }) => !isRemoved);
  const voted = eligible.filter(({ ballot }) => ballot?.counts);
  expect(model.voters.map(({ number }) => roll.voterAt(number))).toEqual(model.voters);
  expect([roll.voterAt(0), roll.voterAt(model.voters.length + 1)]).toEqual([undefined, undefined]);
  expect([...roll.countedVoters()]).toEqual(
    voted.map(({ number, ballot }) => ({ number, confirmedAt: ballot.confirmedAt })),
  );
  expect([...roll.castBallots()]).toEqual(
    model.ballots.map(({ entry, voter, ballot }) => {
      return { ...entry, counts: voter.ballot === ballot && ballot.counts, group: voter.group, weight: voter.weight };
    }),
  );
  expect([spread(roll.eligibleWeights), spread(roll.votedWeights)]).toEqual([spread(eligible), spread(voted)]);
  expect(roll.unconfirmed).toBe(eligible.filter(({ ballot }) => ballot?.counts === false).length);
  expect(roll.groups).toEqual(
    GROUPS.map((group) => {
      const [own, cast] = [eligible, voted].map((list) => list.filter((voter) => voter.group === group));
      return { group, voters: own.length, weight: weightOf(own), turnout: cast.length, castWeight: weightOf(cast) };
    }),
  );
  // The public page gets the traces from a worker.
  const cloned = structuredClone(roll.ballotTraces);
  expect(
    positions.map((position) => [
      roll.lastHolderOf(twinOf(position))?.number,
      roll.voterWith(twinOf(position))?.number,
      roll.hasConfirmationKey(keyOf(`c ${position}`)),
      SALTS.map((salt) => roll.hasIdentifier(twinOf(position), salt)),
      findTrace(cloned, twinOf(position)),
    ]),
  ).toEqual(
    positions.map((position) => [
      model.holders.get(twinOf(position))?.number,
      eligible.find(({ credential }) => credential === twinOf(position))?.number,
      model.confirmationKeys.has(keyOf(`c ${position}`)),
      SALTS.map((salt) => model.identifiers.has(twinOf(position) + salt)),
      model.traces.get(twinOf(position)),
    ]),
  );
}

test("the roll answers as a plain model does, whatever happens to its voters", () => {
  const step = fc.record({
    kind: fc.constantFrom("add", "cast", "cast", "cast", "confirm", "replace", "withdraw", "withdraw"),
    pick: fc.nat(1000),
    flag: fc.boolean(),
    weight: fc.constantFrom(1, 2, 2 ** 33),
    group: fc.constantFrom(...GROUPS),
  });
  fc.assert(
    fc.property(fc.array(step, { maxLength: 200, size: "max" }), (steps) => {
      const [roll, model] = [new TestRoll(), new Model()];
      for (const [position, drawn] of steps.entries()) {
        const [method, ...args] = callOf(model, drawn, position) ?? [];
        for (const each of method ? [roll, model] : []) each[method](...args);
      }
      expectSame(roll, model, [...steps.keys()]);
    }),
    { seed: 17, numRuns: 60 },
  );
});

test("nothing is lost when the columns and their indexes grow past a chunk", () => {
  const roll = new TestRoll();
  const numbers = Array.from({ length: 9000 }, (_, i) => i + 1);
  const time = "2030-01-01T00:00:00.000Z";
  for (const n of numbers) roll.addVoter({ credential: keyOf(n), group: GROUPS[n % 2], weight: 1 });
  for (const n of numbers.toReversed()) {
    const ballot = { tracker: keyOf(-n), salt: SALTS[0], time, needsConfirmation: false };
    roll.castBallot(n, ballot, { position: 9001 - n, hash: keyOf(n) });
  }
  const isKept = (n) => {
    const { number, group, ballot } = roll.voterWith(keyOf(n));
    const { position, hash } = roll.traceOf(ballot.tracker).ballot;
    const isOwn = number === n && group === GROUPS[n % 2] && ballot.tracker === keyOf(-n);
    return isOwn && position === 9001 - n && hash === keyOf(n) && roll.hasIdentifier(keyOf(n), SALTS[0]);
  };
  expect(numbers.filter((n) => !isKept(n))).toEqual([]);
});

test("only a key's own spelling finds its voter", () => {
  const [roll, credential] = [new TestRoll(), keyOf(1)];
  roll.addVoter({ credential, group: "north", weight: 1 });
  expect(roll.voterWith(credential).number).toBe(1);
  for (const text of ["", "zz", credential.toUpperCase(), credential.slice(2), `${credential}00`, `${credential}\n`])
    expect(roll.lastHolderOf(text)).toBeUndefined();
  // Some of these characters have a digit's code in their low bits.
  for (const at of [0, 1, 62, 63])
    for (const code of [0, 0x67, 0x80 + credential.charCodeAt(at), 0x100 + credential.charCodeAt(at)])
      expect(
        tryParseKey(credential.slice(0, at) + String.fromCharCode(code) + credential.slice(at + 1)),
      ).toBeUndefined();
});
