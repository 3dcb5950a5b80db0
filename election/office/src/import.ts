/** Taking over a voter list, before or after the opening. */
import { issuerOf } from "./credentials/issuers.js";
import { demandOwnIdentities, identityCredentialOf } from "./credentials/certificates.js";
import type { OfficeContext } from "./context.js";
import { INVITATION } from "./delivery/standing.js";
import { countRights } from "./headcounts.js";
import { prepareNewcomers, readMembers, type Member } from "./members.js";
import { OfficeError } from "./office-error.js";
import { PackedList, type Listing } from "./packed-list.js";
import { demandFitsRoll, demandNewAddresses, enrolOrWithdraw, prepareRollChange } from "./roll.js";
import { inPages } from "./storage/bulk.js";
import type { StoredVoter } from "./storage/schema.js";
import { readStruckOff } from "./struck-off.js";
import type { AddOptions } from "./voter-changes.js";
import { fitToElection } from "./voter-list/fit.js";
import type { ListedVoter, ListOptions, VoterList } from "./voter-list/list.js";
import { idKey } from "./voter-list/voter.js";

/** What `readVoterList` gives, or just the voters. */
export type ImportedList = Pick<VoterList, "voters"> & Partial<VoterList>;

/** `columns` are those with which the list was read. They may say that it has no weights. */
export type ImportOptions = AddOptions & Pick<ListOptions, "columns">;

type FixedField = "weight-or-group" | "address" | "id" | "withheld";

interface Kept {
  readonly id: string;
  readonly what: FixedField;
}

export interface Imported {
  /** Whether the election was open, so that the added voters are on the roll now. */
  readonly late: boolean;
  readonly added: number;
  /** How many voters had their name, language, other columns or unused address taken over. */
  readonly updated: number;
  /** The ids that the new list lacks, and that have been removed. */
  readonly removed: readonly string[];
  /** The ids that the new list lacks, and that stay because they are on the roll. */
  readonly staying: readonly string[];
  /** The ids that the new list has, and that stay out because the officer has removed them. */
  readonly leftOut: readonly string[];
  /** What the new list says differently, and that an import does not change. */
  readonly kept: readonly Kept[];
}

const isSameAddress = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

const isSameVoter = (a: ListedVoter, b: ListedVoter): boolean =>
  JSON.stringify({ ...a, line: 0 }) === JSON.stringify({ ...b, line: 0 });

function hasFixedAddress({ certificates }: OfficeContext, { deliveries, serial, number }: Member): boolean {
  // Mail to a certificate holder has no secret, but the roll may know the voter by the address.
  if (certificates) return certificates.identity === "email" && number !== undefined;
  // A code may have been replaced because a stranger reads the address that the list still has.
  return serial > 0 || ["sent", "sending"].includes(deliveries.get(INVITATION)?.state ?? "");
}

/** The member as the new list has them, except for what can no longer change. */
function amend(
  context: OfficeContext,
  member: Member,
  { withheld, ...voter }: ListedVoter,
): { after: StoredVoter; kept: Kept[] } {
  const { listed: old, number, key, position, firstCredential, requested, serial } = member;
  const { weight, group } = number ? old : voter;
  const { email } = hasFixedAddress(context, member) ? old : voter;
  // The list takes "A 1" and "A1" for the same id, but a certificate does not.
  const isRenamed =
    number && identityCredentialOf(context, { id: voter.id, email }) !== identityCredentialOf(context, old);
  const { id } = isRenamed ? old : voter;
  const withhold = number ? member.withhold : (withheld ?? member.withhold);
  const after = { key, position, listed: { ...voter, id, weight, group, email }, firstCredential, requested, withhold };
  // A code follows from the id alone, but a certificate holder's credential follows from what may have changed.
  if (!number && context.certificates)
    after.firstCredential = issuerOf(context).credentialOf(context, { ...after, serial });
  const kept: FixedField[] = [];
  if (weight !== voter.weight || group !== voter.group) kept.push("weight-or-group");
  if (!isSameAddress(email, voter.email)) kept.push("address");
  if (id !== voter.id) kept.push("id");
  if (number && withheld && !member.withheld) kept.push("withheld");
  return { after, kept: kept.map((what) => ({ id: old.id, what })) };
}

/** How a new list differs from the stored one. */
interface Comparison extends Pick<Imported, "leftOut" | "kept"> {
  readonly newcomers: Listing<ListedVoter>;
  readonly updated: Listing<StoredVoter & { readonly hasMoved: boolean }>;
  /** The ids of the members whom the new list lacks: those who are on the roll, and the others. */
  readonly staying: readonly string[];
  readonly removed: readonly string[];
}

async function compare(context: OfficeContext, voters: Iterable<ListedVoter>): Promise<Comparison> {
  const { store } = context;
  const struckOff = await readStruckOff(context);
  const newcomers = new PackedList<ListedVoter>();
  const updated = new PackedList<StoredVoter & { hasMoved: boolean }>();
  const [leftOut, staying, removed, kept] = [[] as string[], [] as string[], [] as string[], [] as Kept[]];
  const isInList = new Uint8Array(1 + (await store.readLastPosition()));
  for await (const page of inPages(voters)) {
    const keys = page.map(({ id }) => idKey(id));
    const known = new Map((await store.findMembers("key", keys)).map((member) => [member.key, member]));
    for (const [i, voter] of page.entries()) {
      const member = known.get(keys[i]);
      if (member ? member.isRemoved : struckOff.has(voter.id)) leftOut.push((member?.listed ?? voter).id);
      else if (!member) newcomers.push(voter);
      else {
        isInList[member.position] = 1;
        const { after, kept: own } = amend(context, member, voter);
        kept.push(...own);
        if (!isSameVoter(member.listed, after.listed) || member.withhold !== after.withhold)
          updated.push({ ...after, hasMoved: !isSameAddress(member.listed.email, after.listed.email) });
      }
    }
  }
  for await (const page of readMembers(context))
    for (const { position, number, listed } of page)
      if (!isInList[position]) (number ? staying : removed).push(listed.id);
  return { newcomers, updated, leftOut, staying, removed, kept };
}

async function demandNewPeople(context: OfficeContext, { newcomers, staying }: Comparison): Promise<void> {
  const first = newcomers.at(0);
  // A spreadsheet that has turned 007 into 7 makes a member look new, and an import takes nobody off the roll.
  if (first && staying.length > 0) {
    throw new OfficeError("ids-may-have-changed", {
      added: newcomers.length,
      addedId: first.id,
      missing: staying.length,
      missingId: staying[0],
    });
  }
  if (context.signer.has("roll")) for await (const page of inPages(newcomers)) await demandNewAddresses(context, page);
}

/** Stores all of the new list, or nothing. */
function storeList(
  context: OfficeContext,
  { removed, updated }: Comparison,
  added: Listing<StoredVoter>,
): Promise<void> {
  const report = context.progress("store-list");
  return context.store.atomically(async (store) => {
    for await (const ids of inPages(removed))
      await store.changeVoters({ removed: ids.map((id) => ({ key: idKey(id) })) });
    let done = 0;
    for (const voters of [updated, added]) {
      for await (const written of inPages<StoredVoter & { hasMoved?: boolean }>(voters)) {
        await store.changeVoters({ written });
        await store.forgetRefusals(written.flatMap(({ key, hasMoved }) => (hasMoved ? key : [])));
        report((done += written.length), updated.length + added.length);
      }
    }
    // Two voters may have swapped their addresses, so identities are compared only once all are stored.
    for (const voters of context.certificates ? [updated, added] : [])
      for await (const page of inPages(voters)) await demandOwnIdentities({ ...context, store }, page);
  });
}

/** The ids of the newcomers who had been removed, which a folder from a backup learns only once it has them. */
async function findRemovedAmong({ store }: OfficeContext, added: Listing<StoredVoter>): Promise<string[]> {
  const ids: string[] = [];
  for await (const page of inPages(added)) {
    const keys = page.map(({ key }) => key);
    for (const { isRemoved, listed } of await store.findMembers("key", keys)) if (isRemoved) ids.push(listed.id);
  }
  return ids;
}

/** Before the opening, the list takes the place of the old one. After it, only its newcomers are added to the roll. */
export async function importVoters(
  context: OfficeContext,
  list: ImportedList,
  options: ImportOptions,
): Promise<Imported> {
  const election = await prepareRollChange(context);
  const { voters, problems } = fitToElection({ problems: [], notes: [], ...list }, context.manifest, options);
  if (problems.length > 0) throw new OfficeError("list-has-problems", { count: problems.length });
  const comparison = await compare(context, voters);
  const { newcomers, updated, removed, staying, leftOut, kept } = comparison;
  if (!options.newPeople) await demandNewPeople(context, comparison);
  if (election) await demandFitsRoll(context, countRights(newcomers));

  const added = await prepareNewcomers(context, newcomers, await context.store.readLastPosition());
  await storeList(context, comparison, added);
  if (election) await enrolOrWithdraw(context, election);
  const offRoll = election ? await findRemovedAmong(context, added) : [];
  return {
    late: election !== undefined,
    added: added.length - offRoll.length,
    updated: updated.length,
    removed,
    staying,
    leftOut: [...offRoll, ...leftOut],
    kept,
  };
}
