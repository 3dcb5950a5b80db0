/** The roll, as the office's own messages have made it. */
import type { OfficeSigner } from "./signer.js";
import type { ListedVoter } from "./voter-list/list.js";

export type Rights = Pick<ListedVoter, "weight" | "group">;

/** One voter on the roll. A correction gives the voter another number, and is still the same place. */
export interface Place {
  number: number;
  rights: Rights;
  /** The latest is last. */
  readonly credentials: string[];
  isRemoved: boolean;
  /** Whether the latest replacement annulled the voter's ballot. */
  wasVoided: boolean;
  /** The position on the board of the latest message about this voter. */
  changedAt: number;
}

export function placesOf(signer: OfficeSigner): Place[] {
  const byNumber: Place[] = [];
  const removedByCredential = new Map<string | undefined, Place>();
  for (const { body, receipt } of signer.accepted("roll")) {
    const changedAt = receipt.position;
    const leaving = (body.removed ?? []).map((number) => byNumber[number - 1]);
    for (const place of leaving)
      removedByCredential.set(place.credentials.at(-1), Object.assign(place, { isRemoved: true, changedAt }));
    for (const { credential, ...rights } of body.added) {
      // The office removes and adds in one message only to correct one voter.
      const known = leaving.at(0) ?? removedByCredential.get(credential.key);
      const latest = { number: byNumber.length + 1, rights, isRemoved: false, wasVoided: false, changedAt };
      const place = Object.assign(known ?? { credentials: [] as string[] }, latest);
      if (place.credentials.at(-1) !== credential.key) place.credentials.push(credential.key);
      byNumber.push(place);
    }
    for (const { voter, credential, annul = false } of body.replaced)
      Object.assign(byNumber[voter - 1], { wasVoided: annul, changedAt }).credentials.push(credential.key);
  }
  return [...new Set(byNumber)];
}

/** Everybody who may vote, even if a folder from a backup does not know them. */
export const eligibleOf = (signer: OfficeSigner): (Rights & { readonly number: number })[] =>
  placesOf(signer).flatMap(({ isRemoved, number, rights }) => (isRemoved ? [] : { ...rights, number }));

/** The credentials that the roll has had, and that no longer vote. */
export const voidCredentialsOf = (signer: OfficeSigner): string[] =>
  placesOf(signer).flatMap(({ isRemoved, credentials }) => (isRemoved ? credentials : credentials.slice(0, -1)));
