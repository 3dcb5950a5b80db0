import { sampleManifest } from "../support/electionguard-1/manifest.js";
import { BALLOTS } from "../support/electionguard-1/record.js";
import { badCommitment, changed, cheated, chosenChallenge, edited } from "../support/electionguard-1/tampering.js";
import { foreign, next, refusals, shifted, written } from "../support/electionguard-1/tampering.js";

const step = await refusals();
const [A, B, C, D] = ["a", "b", "c", "d"].map((id) => `submitted_ballots/submitted_ballot_${id}.json`);
const [ADA, PLACEHOLDER] = [0, 2].map((i) => `contests.0.ballot_selections.${i}`);
const selections = (change) => cheated(A, { contest: (json) => change(json.ballot_selections) });
const withFourth = (ballot) => written(D, { ballots: [...BALLOTS, { ...ballot, file: "d" }] });

/** Ballot a with other votes for mayor, where the honest ones are 1 for ada and 0 for bo and the placeholder. */
const voting = (votes, more) => ({
  vote: (vote, ballot, id) => (vote.m = ballot === "a" ? (votes[id] ?? vote.m) : vote.m),
  ...more,
});

step(1, [
  ...["pad", "data"].flatMap((part) => [
    [`a ${part} of zero`, "out-of-range", cheated(A, { ciphertext: (json) => (json[part] = 0n) })],
    [`a foreign ${part}`, "foreign-element", cheated(A, { ciphertext: (json) => (json[part] = foreign(json[part])) })],
  ]),
  ["a nonce of zero", "out-of-range", cheated(A, { vote: (vote, _, id) => id === "bo" && (vote.r = 0n) })],
  ["a published nonce", "malformed", changed(A, "nonce", 5n)],
  ["an unknown state", "malformed", changed(A, "state", 3)],
]);

step(4, [
  ["another election's ballot", "other-manifest", changed(A, "manifest_hash", next)],
  ["an unknown style", "unknown-style", changed(A, "style_id", "constructor")],
  ["a missing contest", "wrong-contests", cheated(A, { contests: (all) => all.pop() })],
  ["an extra contest", "wrong-contests", cheated(A, { contests: (all) => all.push(sampleManifest().contests[2]) })],
  ["a repeated contest", "wrong-contests", cheated(A, { contests: (all) => all.push(all[0]) })],
  ["a missing option", "wrong-options", selections((all) => all.shift())],
  ["a repeated option", "wrong-options", selections((all) => all.push(all[0]))],
  ["a missing placeholder", "wrong-options", selections((all) => all.pop())],
  ["a placeholder of another id", "wrong-options", changed(A, `${PLACEHOLDER}.object_id`, "mayor-4-placeholder")],
  ...["contests.0", ADA, PLACEHOLDER].flatMap((at) => [
    [`another description at ${at}`, "wrong-description", changed(A, `${at}.description_hash`, next)],
    [`another order at ${at}`, "wrong-description", changed(A, `${at}.sequence_order`, 77)],
  ]),
  ["an option as a placeholder", "wrong-placeholder-flag", changed(A, `${ADA}.is_placeholder_selection`, true)],
  [
    "a placeholder as an option",
    "wrong-placeholder-flag",
    changed(A, `${PLACEHOLDER}.is_placeholder_selection`, false),
  ],
]);

step(5, [
  [
    "votes of 2 and -1, which add up",
    "invalid-selection-proof",
    written(A, { ballots: BALLOTS.with(1, { ...BALLOTS[1], chosen: ["bo"] }), cheats: voting({ ada: 2n, bo: -1n }) }),
  ],
  ["challenges that do not add up", "invalid-selection-proof", chosenChallenge(A, "selectionChallenge")],
  ["a stated challenge that is wrong", "invalid-selection-proof", changed(A, `${ADA}.proof.challenge`, next)],
  ...[0, 1, 2, 3].map((i) => [
    `a selection with equation ${i} false`,
    "invalid-selection-proof",
    badCommitment(A, "selectionCommitments", i),
  ]),
  ["a false proof on a spoiled ballot", "invalid-selection-proof", changed(C, `${ADA}.proof.proof_one_response`, next)],
  ...["pad", "data"].map((part) => [
    `an accumulation with another ${part}`,
    "wrong-accumulation",
    changed(A, `contests.0.ciphertext_accumulation.${part}`, shifted),
  ]),
  [
    "an overvote that claims the right limit",
    "invalid-contest-proof",
    cheated(A, voting({ bo: 1n }, { contest: (json) => json.object_id === "mayor" && (json.proof.constant = 1) })),
  ],
  ["a contest's chosen challenge", "invalid-contest-proof", chosenChallenge(A, "contestChallenge")],
  ["a contest with equation 0 false", "invalid-contest-proof", badCommitment(A, "contestCommitments", 0)],
  ["a contest with equation 1 false", "invalid-contest-proof", badCommitment(A, "contestCommitments", 1)],
  ["another selection hash", "wrong-selection-hash", cheated(A, { selection: (json) => (json.crypto_hash = 1n) })],
  ["another contest hash", "wrong-contest-hash", cheated(A, { contest: (json) => (json.crypto_hash = 1n) })],
  ["another ballot hash", "wrong-ballot-hash", cheated(A, { ballot: (json) => (json.crypto_hash = 1n) })],
  [
    "the earliest bad ballot, though a later one's fault is found sooner",
    "invalid-contest-proof",
    edited(A, (json, record) => {
      json.contests[0].proof.response = 1n;
      record[B] = "{";
    }),
  ],
]);

step(6, [["an overvote with a sound proof of its own sum", "wrong-limit", cheated(A, voting({ bo: 1n }))]]);

step(7, [
  ["another code", "wrong-code", changed(A, "code", next)],
  ["another time", "wrong-code", changed(A, "timestamp", 5)],
  ["a file that was copied", "repeated-code", edited(D, (_, record) => (record[D] = record[A]))],
  ["two ballots of one id", "repeated-ballot", withFourth({ ...BALLOTS[1], nonces: "fresh" })],
  ["a voter's selections under a new id", "repeated-pad", withFourth({ ...BALLOTS[1], id: "d", nonces: "b" })],
  ["a spoiled copy of a cast ballot", "repeated-pad", withFourth({ ...BALLOTS[1], id: "d", nonces: "b", state: 2 })],
  [
    "a placeholder with an option's pad",
    "repeated-pad",
    cheated(A, { vote: (vote, _, id) => ["ada", "mayor-3-placeholder"].includes(id) && (vote.r = 7n) }),
  ],
]);
