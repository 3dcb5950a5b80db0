/** Taking over a voter list, before or after the opening. */
import { issuerOf } from "./credentials/issuers.js";
import { demandOwnIdentities, identityCredentialOf } from "./credentials/certificates.js";
import type { OfficeContext } from "./context.js";
import { INVITATION } from "./delivery/standing.js";
import { prepareNewcomers, readEveryone, type Member } from "./members.js";
import { OfficeError } from "./office-error.js";
import { demandFitsRoll, demandNewAddresses, enrolOrWithdraw, prepareRollChange } from "./roll.js";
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
  readonly kept: readonly { readonly id: string; readonly what: FixedField }[];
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
): { before: Member; after: Member; kept: Imported["kept"] } {
  const { listed: old, number } = member;
  const { weight, group } = number ? old : voter;
  const { email } = hasFixedAddress(context, member) ? old : voter;
  // The list takes "A 1" and "A1" for the same id, but a certificate does not.
  const isRenamed =
    number && identityCredentialOf(context, { id: voter.id, email }) !== identityCredentialOf(context, old);
  const { id } = isRenamed ? old : voter;
  const withhold = number ? member.withhold : (withheld ?? member.withhold);
  const after = { ...member, listed: { ...voter, id, weight, group, email }, withhold };
  // A code follows from the id alone, but a certificate holder's credential follows from what may have changed.
  if (!number && context.certificates) after.firstCredential = issuerOf(context).credentialOf(context, after);
  const kept: FixedField[] = [];
  if (weight !== voter.weight || group !== voter.group) kept.push("weight-or-group");
  if (!isSameAddress(email, voter.email)) kept.push("address");
  if (id !== voter.id) kept.push("id");
  if (number && withheld && !member.withheld) kept.push("withheld");
  return { before: member, after, kept: kept.map((what) => ({ id: old.id, what })) };
}

/** Before the opening, the list takes the place of the old one. After it, only its newcomers are added to the roll. */
export async function importVoters(
  context: OfficeContext,
  list: ImportedList,
  options: ImportOptions,
): Promise<Imported> {
  const election = await prepareRollChange(context);
  const { manifest, store } = context;
  const { voters, problems } = fitToElection({ problems: [], notes: [], ...list }, manifest, options);
  if (problems.length > 0) throw new OfficeError("list-has-problems", { count: problems.length });
  const everyone = await readEveryone(context);
  const members = everyone.filter(({ isRemoved }) => !isRemoved);
  const struckOff = await readStruckOff(context);
  const inList = new Map(voters.map((voter) => [idKey(voter.id), voter]));
  const known = new Set(everyone.map(({ key }) => key));
  const unknown = voters.filter(({ id }) => !known.has(idKey(id)));
  const newcomers = unknown.filter(({ id }) => !struckOff.has(id));
  const absent = members.filter(({ key }) => !inList.has(key));
  const [staying, removed] = [absent.filter(({ number }) => number), absent.filter(({ number }) => !number)];
  // A spreadsheet that has turned 007 into 7 makes a member look new, and an import takes nobody off the roll.
  if (!options.newPeople && newcomers.length > 0 && staying.length > 0) {
    throw new OfficeError("ids-may-have-changed", {
      added: newcomers.length,
      addedId: newcomers[0].id,
      missing: staying.length,
      missingId: staying[0].listed.id,
    });
  }
  if (!options.newPeople) demandNewAddresses(everyone, newcomers);
  if (election) demandFitsRoll(context, newcomers);

  const changes = members.flatMap((member) => {
    const voter = inList.get(member.key);
    return voter ? amend(context, member, voter) : [];
  });
  const updated = changes.filter(
    ({ before, after }) => !isSameVoter(before.listed, after.listed) || before.withhold !== after.withhold,
  );
  const added = await prepareNewcomers(context, newcomers, everyone);
  const gone = everyone.filter(({ isRemoved }) => isRemoved);
  demandOwnIdentities(context, [...gone, ...staying, ...changes.map(({ after }) => after), ...added]);
  await store.changeVoters({ removed, written: [...updated.map(({ after }) => after), ...added] });
  await store.forgetRefusals(
    updated.flatMap(({ before, after }) => (isSameAddress(before.listed.email, after.listed.email) ? [] : after.key)),
  );
  if (election) await enrolOrWithdraw(context, election);
  // This is read anew, since a folder from a backup may have learnt only now of a voter who was removed.
  const offRoll = election
    ? (await readEveryone(context)).filter(({ isRemoved, key }) => isRemoved && inList.has(key))
    : [];
  return {
    late: election !== undefined,
    added: added.length - offRoll.filter(({ key }) => !known.has(key)).length,
    updated: updated.length,
    removed: removed.map(({ listed }) => listed.id),
    staying: staying.map(({ listed }) => listed.id),
    leftOut: [...offRoll.map(({ listed }) => listed), ...unknown.filter(({ id }) => struckOff.has(id))].map(
      ({ id }) => id,
    ),
    kept: changes.flatMap(({ kept }) => kept),
  };
}
