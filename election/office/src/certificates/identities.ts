/** How the voters of a list are known on a roll of certificate holders. */
import { credentialOfIdentity, normalIdentity } from "@ostrakon/protocol";
import type { CertificatePolicy } from "@ostrakon/protocol";
import type { OfficeContext } from "../context.js";
import { OfficeError } from "../office-error.js";
import type { ListedVoter } from "../voter-list/list.js";
import { quoted } from "../voter-list/wording.js";

type Named = Pick<ListedVoter, "id" | "email">;

/** What the voter's certificate must state. */
export function identityOf(
  { identity: kind }: CertificatePolicy,
  { id, email }: Named,
): { identity: string } | { problem: string } {
  const identity = normalIdentity(kind, kind === "email" ? email : id);
  if (identity) return { identity };
  return {
    problem: email
      ? `No certificate can hold the address ${quoted(email)}, which has letters outside ASCII`
      : "The voter needs an email address, since this election's certificates are matched by it",
  };
}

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
export function demandOwnIdentities(
  election: Election,
  voters: readonly { readonly listed: ListedVoter; readonly firstCredential: string }[],
): void {
  if (!election.certificates) return;
  const holders = new Map<string | undefined, ListedVoter>();
  for (const { listed, firstCredential } of voters) {
    for (const credential of new Set([firstCredential, identityCredentialOf(election, listed)])) {
      const other = holders.get(credential);
      if (other) throw new OfficeError("shared-identity", { id: other.id, otherId: listed.id });
      holders.set(credential, listed);
    }
  }
}
