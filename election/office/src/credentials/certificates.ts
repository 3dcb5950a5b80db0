/** How the voters of a list are known on a roll of certificate holders. */
import { credentialOfIdentity, normalIdentity } from "@ostrakon/protocol";
import { voidCredentialOf } from "../secrets.js";
import { placeOf, type Holder, type Issuer } from "./issuer.js";
import type { OfficeContext } from "../context.js";
import { OfficeError } from "../office-error.js";
import type { StoredVoter } from "../storage/schema.js";
import type { ListedVoter } from "../voter-list/list.js";
import { idKey } from "../voter-list/voter.js";

type Named = Pick<ListedVoter, "id" | "email">;

type Election = Pick<OfficeContext, "manifest" | "certificates">;

/** The digest of what the voter's certificate must state. Undefined where voters have codes. */
export function identityCredentialOf({ manifest, certificates }: Election, { id, email }: Named): string | undefined {
  if (!certificates) return undefined;
  const kind = certificates.identity;
  const identity = normalIdentity(kind, kind === "email" ? email : id);
  if (!identity) throw new OfficeError("no-identity", { id, email, hasAddress: email !== "" });
  return credentialOfIdentity(manifest.id, kind, identity);
}

/** One certificate must not stand for two voters. An identity that the roll has had stays with its voter. */
export async function demandOwnIdentities(
  election: Election & Pick<OfficeContext, "store">,
  voters: readonly StoredVoter[],
): Promise<void> {
  const { store, certificates } = election;
  if (!certificates) return;
  const identities = voters.flatMap(({ listed }) => identityCredentialOf(election, listed) ?? []);
  // Two spellings of one identity fold to the same text, so two ids that are one identity are one voter already.
  const addresses = certificates.identity === "email" ? voters.map(({ listed }) => idKey(listed.email)) : [];
  const others = [
    ...(await store.findMembers("first_credential", identities)),
    ...(await store.findMembers("address", addresses)),
  ];
  const holders = new Map<string | undefined, ListedVoter>();
  const byKey = new Map([...others, ...voters].map((voter) => [voter.key, voter]));
  for (const { listed, firstCredential } of byKey.values()) {
    for (const credential of new Set([firstCredential, identityCredentialOf(election, listed)])) {
      const other = holders.get(credential);
      if (other) throw new OfficeError("shared-identity", { id: other.id, otherId: listed.id });
      holders.set(credential, listed);
    }
  }
}

/** A voter who is shut out gets a credential that no certificate has. */
function credentialOf(context: OfficeContext, { listed, withhold, key, serial }: Holder): string {
  const identified = identityCredentialOf(context, listed);
  return withhold || !identified ? voidCredentialOf(context.signer.seed, key, serial) : identified;
}

export const certificateIssuer: Issuer = {
  task: "read-identities",
  credentialOf,
  enrol(context, _, holders) {
    const changes = holders.map((holder) => ({
      ...placeOf(holder),
      credential: { kind: "certificate" as const, key: credentialOf(context, holder) },
    }));
    return context.signer.changeRoll(changes.sort((a, b) => (a.credential.key < b.credential.key ? -1 : 1)));
  },
};
