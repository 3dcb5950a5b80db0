/** The files of a record, apart from the manifest. Fields that nothing depends on are passed over. */
import * as z from "zod/mini";
import { whole } from "@ostrakon/protocol/encoding";
import { MAX_GUARDIANS } from "./limits.js";
import { bigNumber, byId, ciphertext, element, id, list, scalar, text } from "./values.js";

export const CAST = 1;
export const SPOILED = 2;
export const UNDECIDED = 999;

const knowledge = z.literal("Prove knowledge of secret value");
const noNonce = z.optional(z.null("Expected null, since a nonce gives the vote away"));
const description = { object_id: text, sequence_order: whole(0), description_hash: scalar };
const chaumPedersen = { pad: element, data: element, challenge: scalar, response: scalar };

export const constantsShape = z.object({
  large_prime: bigNumber,
  small_prime: bigNumber,
  cofactor: bigNumber,
  generator: bigNumber,
});

export const contextShape = z.object({
  number_of_guardians: whole(1, MAX_GUARDIANS),
  quorum: whole(1, MAX_GUARDIANS),
  elgamal_public_key: element,
  commitment_hash: scalar,
  manifest_hash: scalar,
  crypto_base_hash: scalar,
  crypto_extended_base_hash: scalar,
});
export type ContextJson = z.infer<typeof contextShape>;

export const guardianShape = z.object({
  guardian_id: id,
  // A share at 0 would be the secret itself.
  sequence_order: whole(1),
  election_public_key: element,
  election_commitments: list(element),
  election_proofs: list(
    z.object({ public_key: element, commitment: element, challenge: scalar, response: scalar, usage: knowledge }),
  ),
});
export type GuardianJson = z.infer<typeof guardianShape>;

export const deviceShape = z.object({ device_id: z.int(), session_id: z.int(), launch_code: z.int(), location: text });

const selection = z.object({
  ...description,
  ciphertext,
  crypto_hash: scalar,
  is_placeholder_selection: z.boolean(),
  nonce: noNonce,
  proof: z.object({
    proof_zero_pad: element,
    proof_zero_data: element,
    proof_one_pad: element,
    proof_one_data: element,
    proof_zero_challenge: scalar,
    proof_one_challenge: scalar,
    challenge: scalar,
    proof_zero_response: scalar,
    proof_one_response: scalar,
    usage: z.literal("Prove selection's value (0 or 1)"),
  }),
});
export type SelectionJson = z.infer<typeof selection>;

const ballotContest = z.object({
  ...description,
  ballot_selections: list(selection),
  ciphertext_accumulation: ciphertext,
  crypto_hash: scalar,
  nonce: noNonce,
  proof: z.object({ ...chaumPedersen, constant: whole(0), usage: z.literal("Prove value within selection's limit") }),
});
export type BallotContestJson = z.infer<typeof ballotContest>;

export const ballotShape = z.object({
  object_id: id,
  style_id: text,
  manifest_hash: scalar,
  code_seed: scalar,
  contests: list(ballotContest),
  code: scalar,
  timestamp: whole(0),
  crypto_hash: scalar,
  nonce: noNonce,
  state: z.literal([CAST, SPOILED, UNDECIDED]),
});
export type BallotJson = z.infer<typeof ballotShape>;

export const encryptedTallyShape = z.object({
  object_id: text,
  contests: byId(z.object({ ...description, selections: byId(z.object({ ...description, ciphertext })) })),
});
export type EncryptedTallyJson = z.infer<typeof encryptedTallyShape>;

export const coefficientsShape = z.object({ coefficients: byId(scalar) });

const decryptionProof = z.object({ ...chaumPedersen, usage: knowledge });
export type DecryptionProofJson = z.infer<typeof decryptionProof>;

const recoveredPart = z.object({
  object_id: text,
  guardian_id: text,
  missing_guardian_id: text,
  share: element,
  recovery_key: element,
  proof: decryptionProof,
});

const share = z.object({
  object_id: text,
  guardian_id: text,
  share: element,
  proof: z.nullish(decryptionProof),
  recovered_parts: z.nullish(byId(recoveredPart)),
});
export type ShareJson = z.infer<typeof share>;

const decryption = z.object({
  object_id: text,
  tally: whole(0),
  value: element,
  message: ciphertext,
  shares: list(share),
});
export type DecryptionJson = z.infer<typeof decryption>;

/** tally.json, and the decryption of a spoiled ballot. */
export const tallyShape = z.object({
  object_id: text,
  contests: byId(z.object({ object_id: text, selections: byId(decryption) })),
});
export type TallyJson = z.infer<typeof tallyShape>;
