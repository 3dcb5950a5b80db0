import { g, gTo, p } from "../support/electionguard-1/arithmetic.js";
import { BALLOTS, writeRecord } from "../support/electionguard-1/record.js";
import { badCommitment, changed, cheated, chosenChallenge, edited } from "../support/electionguard-1/tampering.js";
import { foreign, next, refusals, shifted, written } from "../support/electionguard-1/tampering.js";

const step = await refusals();
const [ENCRYPTED, TALLY, COEFFICIENTS] = ["encrypted_tally.json", "tally.json", "coefficients.json"];
const submitted = (id) => `submitted_ballots/submitted_ballot_${id}.json`;
const decrypted = (id) => `spoiled_ballots/spoiled_ballot_${id}.json`;
const SPOILED = decrypted("c");

/** Of an option's shares, the one at 0 is a present guardian's and the one at 1 an absent one's. */
const ADA = "contests.mayor.selections.ada";
const [OWN, REBUILT, PART] = ["0", "1", "1.recovered_parts.g1"].map((at) => `${ADA}.shares.${at}`);
const atAda = (file, change) => edited(file, (json) => change(json.contests.mayor.selections.ada));
const fromRecord = (file, plan) => edited(file, (_, record) => (record[file] = writeRecord(plan)[file]));
const removing = (file, remove) => edited(file, (_, record) => Reflect.deleteProperty(record, remove));
const otherVotes = { ballots: BALLOTS.map((ballot) => ({ ...ballot, chosen: [] })) };
const otherNonces = { ballots: BALLOTS.map((ballot) => ({ ...ballot, nonces: `other ${ballot.id}` })) };

/** One more vote, which the share at `i` is bent to give. */
const stuffed = (file, i) =>
  atAda(file, (json) => {
    json.tally++;
    json.value = shifted(json.value);
    json.shares[i].share = (json.shares[i].share * gTo(-1n)) % p;
  });

const entries = (file) =>
  [
    ["a missing contest", edited(file, (json) => delete json.contests.mayor)],
    ["an extra contest", edited(file, ({ contests }) => (contests.more = { ...contests.mayor, object_id: "more" }))],
    ["a missing option", edited(file, (json) => delete json.contests.mayor.selections.bo)],
    ["an extra option", changed(file, "contests.mayor.selections", (all) => ({ ...all, more: all.bo }))],
    ["an option under another's key", changed(file, `${ADA}.object_id`, "bo")],
  ].map(([name, record]) => [`${name} in ${file}`, "wrong-tally-entries", record]);

const shares = (file) => [
  ["a missing share", "wrong-shares", atAda(file, (json) => json.shares.pop())],
  ["one guardian's share twice", "wrong-shares", atAda(file, (json) => (json.shares[2] = json.shares[0]))],
  ["a stranger's share", "wrong-shares", changed(file, `${OWN}.guardian_id`, "g9")],
  ["a share of another option", "wrong-shares", changed(file, `${OWN}.object_id`, "bo")],
  ["a share without a proof", "wrong-shares", changed(file, `${OWN}.proof`, null)],
  ["a proof and parts from a present guardian", "wrong-shares", changed(file, `${OWN}.recovered_parts`, {})],
  ["a share without parts", "wrong-shares", changed(file, `${REBUILT}.recovered_parts`, null)],
  ["a proof from an absent guardian", "wrong-shares", atAda(file, ({ shares: [a, b] }) => (b.proof = a.proof))],
  ["a share bent for one more vote", "invalid-decryption-proof", stuffed(file, 0)],
  ...["own", "part"].flatMap((kind) =>
    [
      [`a chosen challenge (${kind})`, chosenChallenge(file, `${kind}Challenge`)],
      [`equation 0 false (${kind})`, badCommitment(file, `${kind}Commitments`, 0)],
      [`equation 1 false (${kind})`, badCommitment(file, `${kind}Commitments`, 1)],
    ].map(([name, { make }]) => [
      name,
      "invalid-decryption-proof",
      edited(file, (_, record) => (record[file] = make()[file])),
    ]),
  ),
  ["a missing part", "wrong-recovered-parts", atAda(file, (json) => delete json.shares[1].recovered_parts.g1)],
  ...["object_id", "guardian_id", "missing_guardian_id"].map((field) => [
    `a part with another ${field}`,
    "wrong-recovered-parts",
    changed(file, `${PART}.${field}`, "g3"),
  ]),
  ["a sound part under a made-up key", "wrong-recovery-key", fromRecord(file, { cheats: { backup: (b) => b.key++ } })],
  ["a rebuilt share bent for one more vote", "wrong-rebuilt-share", stuffed(file, 1)],
];

const results = (file) => [
  ["another count", "wrong-value", changed(file, `${ADA}.tally`, 7)],
  [
    "another count with its value",
    "wrong-decryption",
    atAda(file, (json) => Object.assign(json, { tally: 1, value: g })),
  ],
];

step(1, [
  ["a negative count", "malformed", changed(TALLY, `${ADA}.tally`, -1)],
  [
    "a foreign part",
    "foreign-element",
    fromRecord(TALLY, { cheats: { partShare: (s) => (s.share = foreign(s.share)) } }),
  ],
  // With two guardians present, the signs cancel in the product.
  ["foreign shares", "foreign-element", cheated(TALLY, { ownShare: (json) => (json.share = foreign(json.share)) })],
]);

step(8, [
  ...entries(ENCRYPTED),
  ...entries(TALLY),
  [
    "a contest that nobody voted in left out",
    "wrong-tally-entries",
    edited(TALLY, (json) => delete json.contests.unused),
  ],
  ["another contest description", "wrong-tally-entries", changed(ENCRYPTED, "contests.mayor.description_hash", next)],
  ["another option description", "wrong-tally-entries", changed(ENCRYPTED, `${ADA}.description_hash`, next)],
  ["a tally of other votes", "wrong-encrypted-tally", fromRecord(ENCRYPTED, otherVotes)],
  ["another pad", "wrong-encrypted-tally", changed(ENCRYPTED, `${ADA}.ciphertext.pad`, shifted)],
  ["a counted ballot that is gone", "wrong-encrypted-tally", removing(ENCRYPTED, submitted("b"))],
  [
    "a cast ballot that is not counted",
    "wrong-encrypted-tally",
    { ...changed(submitted("c"), "state", 1), file: ENCRYPTED },
  ],
  ["a sound decryption of other votes", "wrong-message", fromRecord(TALLY, otherVotes)],
]);

step(9, [
  ["another coefficient", "wrong-coefficients", changed(COEFFICIENTS, "coefficients.g1", next)],
  ["a stranger's coefficient", "wrong-coefficients", changed(COEFFICIENTS, "coefficients.g9", 1n)],
  ["fewer guardians than the quorum", "no-quorum", written(COEFFICIENTS, { absent: ["g1", "g2"] })],
  ["coefficients for other guardians", "wrong-shares", { ...fromRecord(COEFFICIENTS, { absent: [] }), file: TALLY }],
  ...shares(TALLY),
]);

step(10, results(TALLY));

const alsoDecrypting = (state) =>
  written(decrypted("b"), { ballots: BALLOTS.with(1, { ...BALLOTS[1], state, decrypted: true }) });

step(11, [
  ...entries(SPOILED),
  ...shares(SPOILED),
  ...results(SPOILED),
  ["a sound decryption of other ciphertexts", "wrong-message", fromRecord(SPOILED, otherNonces)],
  ["a decrypted cast ballot", "not-spoiled", alsoDecrypting(1)],
  ["a decrypted undecided ballot", "not-spoiled", alsoDecrypting(999)],
  ["a decryption of no ballot", "not-spoiled", removing(SPOILED, submitted("c"))],
  ["two decryptions", "repeated-decryption", edited(decrypted("d"), (_, all) => (all[decrypted("d")] = all[SPOILED]))],
  ["a spoiled ballot that is not decrypted", "missing-decryption", removing(submitted("c"), SPOILED)],
]);
