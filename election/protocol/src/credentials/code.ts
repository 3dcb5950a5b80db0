import { demand, UNSIGNED } from "../refusal.js";
import { isSigned } from "../signatures.js";
import { credentialOf, readVotingCode } from "../voting-code.js";
import type { CredentialKind } from "./credential-kind.js";

/** The office gives each voter a secret code, which stands for an Ed25519 key. The roll has the public half. */
export const byCode: CredentialKind = {
  authenticate(_, { credential, certificates, hash, signature }) {
    demand(!certificates, "wrong-credential-kind", "This election takes voting codes, and no certificates.");
    demand(isSigned(credential, hash, signature), "bad-signature", UNSIGNED);
    return Promise.resolve(undefined);
  },

  credentialFrom({ id }, typed) {
    const read = readVotingCode(typed);
    return "problem" in read ? undefined : credentialOf(id, read.code).public;
  },
};
