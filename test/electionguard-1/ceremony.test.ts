import { groups } from "@ostrakon/crypto-lib";
import { p, q } from "../support/electionguard-1/arithmetic.js";
import { badCommitment, changed, cheated, chosenChallenge, edited } from "../support/electionguard-1/tampering.js";
import { foreign, next, refusals, shifted } from "../support/electionguard-1/tampering.js";

const step = await refusals();
const [CONSTANTS, CONTEXT, MANIFEST] = ["constants.json", "context.json", "manifest.json"];
const [FIRST, SECOND] = ["guardians/guardian_g1.json", "guardians/guardian_g2.json"];
const without = (file) => edited(file, (_, record) => Reflect.deleteProperty(record, file));

step(1, [
  ["the prime of version 2", "wrong-constants", changed(CONSTANTS, "large_prime", groups.electionguard4096.p)],
  ["another order", "wrong-constants", changed(CONSTANTS, "small_prime", q + 2n)],
  ["another cofactor", "wrong-constants", changed(CONSTANTS, "cofactor", 2n)],
  ["another generator", "wrong-constants", changed(CONSTANTS, "generator", shifted)],
  ["a key of zero", "out-of-range", changed(FIRST, "election_commitments.1", 0n)],
  ["a key plus p", "out-of-range", changed(CONTEXT, "elgamal_public_key", (key) => key + p)],
  ["a joint key of 1", "out-of-range", changed(CONTEXT, "elgamal_public_key", 1n)],
  ["a response plus q", "out-of-range", changed(FIRST, "election_proofs.0.response", (u) => u + q)],
  ["a quorum above the guardians", "out-of-range", changed(CONTEXT, "quorum", 4)],
  ["a guardian at coordinate 0", "malformed", changed(FIRST, "sequence_order", 0)],
  ["a key outside the group", "foreign-element", cheated(FIRST, { keys: (all) => (all[1] = foreign(all[1])) })],
  ["a foreign commitment", "foreign-element", cheated(FIRST, { keyCommitments: (h) => (h[0] = foreign(h[0])) })],
  ["another usage", "malformed", changed(FIRST, "election_proofs.0.usage", "Unknown")],
  ["a ranked contest", "malformed", changed(MANIFEST, "contests.0.vote_variation", "rcv")],
  ["30 February", "malformed", changed(MANIFEST, "end_date", "2027-02-30T00:00:00Z")],
  ["half a surrogate pair", "malformed", changed(MANIFEST, "election_scope_id", "\ud800")],
  ["too many placeholders", "too-large", changed(MANIFEST, "contests.0.number_elected", 20_000)],
  ["endless placeholder ids", "too-large", changed(MANIFEST, "contests.0.object_id", "x".repeat(3e6))],
  ...[
    [MANIFEST, "contests.0.ballot_selections.0.object_id"],
    [MANIFEST, "candidates.0.object_id"],
    [MANIFEST, "ballot_styles.0.object_id"],
    [MANIFEST, "ballot_styles.0.geopolitical_unit_ids.0"],
    [FIRST, "guardian_id"],
    ["submitted_ballots/submitted_ballot_a.json", "object_id"],
  ].map(([file, path]) => [`a long ${path}`, "too-large", changed(file, path, "x".repeat(1001))]),
  ["a long key", "too-large", changed(CONTEXT, "x".repeat(6001), 0)],
  ...[CONSTANTS, CONTEXT, MANIFEST, "coefficients.json", "encrypted_tally.json", "tally.json"].map((file) => [
    `a record without ${file}`,
    "missing-file",
    without(file),
  ]),
]);

step(2, [
  ["two contests of one id", "ambiguous-manifest", changed(MANIFEST, "contests.0.object_id", "mayor")],
  ["two contests in one place", "ambiguous-manifest", changed(MANIFEST, "contests.0.sequence_order", 2)],
  ["two styles of one id", "ambiguous-manifest", changed(MANIFEST, "ballot_styles.0.object_id", "town")],
  [
    "an option with a placeholder's id",
    "ambiguous-manifest",
    changed(MANIFEST, "contests.1.ballot_selections.0.object_id", "mayor-3-placeholder"),
  ],
  ["a changed manifest", "wrong-manifest-hash", { ...changed(MANIFEST, "contests.0.name", "Other"), file: CONTEXT }],
  ["a missing guardian", "wrong-guardian-count", { ...without(FIRST), file: "guardians" }],
  ["an extra guardian", "wrong-guardian-count", { ...changed(CONTEXT, "number_of_guardians", 2), file: "guardians" }],
  ["a repeated id", "repeated-guardian", changed(SECOND, "guardian_id", "g1")],
  ["a repeated coordinate", "repeated-guardian", changed(SECOND, "sequence_order", 5)],
  ["too few commitments", "wrong-commitment-count", cheated(FIRST, { keys: (all) => all.pop() })],
  ["a key that is not the first commitment", "wrong-guardian-key", changed(FIRST, "election_public_key", shifted)],
  ["another joint key", "wrong-joint-key", changed(CONTEXT, "elgamal_public_key", shifted)],
  ["another commitment hash", "wrong-commitment-hash", changed(CONTEXT, "commitment_hash", next)],
  ["another base hash", "wrong-base-hash", changed(CONTEXT, "crypto_base_hash", next)],
  ["another extended hash", "wrong-extended-hash", changed(CONTEXT, "crypto_extended_base_hash", next)],
]);

step(3, [
  ["a missing proof", "misplaced-key-proof", edited(FIRST, (json) => json.election_proofs.pop())],
  ["sound proofs of other keys", "misplaced-key-proof", edited(FIRST, (json) => json.election_proofs.reverse())],
  ["a chosen challenge", "invalid-key-proof", chosenChallenge(FIRST, "keyChallenge")],
  ["a false equation", "invalid-key-proof", badCommitment(FIRST, "keyCommitments", 0)],
]);
