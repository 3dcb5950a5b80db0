/** Taking over a voter list, before or after the opening. */
import type { Context } from "@ostrakon/crypto-lib";
import { counted } from "@ostrakon/intl";
import { certificatePolicyOf, type Manifest } from "@ostrakon/protocol";
import { demandOwnIdentities, identityCredentialOf } from "./certificates/identities.js";
import { INVITATION } from "./delivery/standing.js";
import type { OfficeContext } from "./storage/desk.js";
import type { StoredVoter } from "./storage/store.js";
import { credentialFor, membersOf, newMembers, type Member } from "./members.js";
import { OfficeError } from "./office-error.js";
import { demandStrangers, enrolOrWithdraw, openElectionOf } from "./roll.js";
import type { ListedVoter } from "./voter-list/list.js";
import { idKey } from "./voter-list/voter.js";

export interface Import {
  /** Whether the election was open, so that the added voters are on the roll now. */
  readonly late: boolean;
  readonly added: number;
  /** Voters whose name, language, other columns or unused address were taken over. */
  readonly updated: number;
  /** In the office's list, and not in the file. Those on the roll stay. */
  readonly removed: readonly ListedVoter[];
  readonly staying: readonly ListedVoter[];
  /** What the file says differently, and has not been taken over. */
  readonly kept: readonly {
    readonly voter: ListedVoter;
    readonly what: "id" | "address" | "weight or group" | "withheld";
  }[];
}

const isSameAddress = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

/** A code may have been replaced because a stranger reads the address that the file still has. */
function hasSettledAddress(manifest: Manifest, { deliveries, serial, number }: Member): boolean {
  const policy = certificatePolicyOf(manifest);
  // Such mail holds no secret, but the roll may know the voter by the address.
  if (policy) return policy.identity === "email" && number !== undefined;
  return serial > 0 || ["sent", "sending"].includes(deliveries.get(INVITATION)?.state ?? "");
}

/** The voter as the file has them, except for what can no longer change. */
function amended(
  manifest: Manifest,
  member: Member,
  { withheld, ...voter }: ListedVoter,
): { listed: ListedVoter; withhold: boolean; kept: Import["kept"] } {
  const old = member.listed;
  const { weight, group } = member.number ? old : voter;
  const { email } = hasSettledAddress(manifest, member) ? old : voter;
  // Ids that are one to the list, such as "A 1" and "A1", are two to a certificate.
  const isRenamed = identityCredentialOf(manifest, { id: voter.id, email }) !== identityCredentialOf(manifest, old);
  const { id } = member.number && isRenamed ? old : voter;
  const kept = [
    ...(weight === voter.weight && group === voter.group ? [] : [{ voter: old, what: "weight or group" } as const]),
    ...(isSameAddress(email, voter.email) ? [] : [{ voter: old, what: "address" } as const]),
    ...(id === voter.id ? [] : [{ voter: old, what: "id" } as const]),
    ...(member.number && withheld && !member.withheld ? [{ voter: old, what: "withheld" } as const] : []),
  ];
  const withhold = member.number ? member.withhold : (withheld ?? member.withhold);
  return { listed: { ...voter, id, weight, group, email }, withhold, kept };
}

const isSame = (a: ListedVoter, b: ListedVoter): boolean =>
  JSON.stringify({ ...a, line: 0 }) === JSON.stringify({ ...b, line: 0 });

/** As `newMembers`, and withheld where the list says so. */
async function newcomersOf(
  desk: OfficeContext,
  voters: readonly ListedVoter[],
  members: readonly Member[],
): Promise<StoredVoter[]> {
  return (await newMembers(desk, voters, members)).map(({ listed: { withheld = false, ...listed }, ...rest }) => {
    const stored = { ...rest, listed, withhold: withheld };
    return withheld ? { ...stored, firstCredential: credentialFor(desk.office, { ...stored, serial: 0 }) } : stored;
  });
}

/** Before the opening, `voters` takes the place of the list. After it, only newcomers are added to the roll. */
export async function importVoters(
  context: Context,
  desk: OfficeContext,
  voters: readonly ListedVoter[],
  { newPeople = false }: { newPeople?: boolean } = {},
): Promise<Import> {
  const election = await openElectionOf(context, desk);
  const { manifest } = desk.office;
  const members = await membersOf(desk);
  const inFile = new Map(voters.map((voter) => [idKey(voter.id), voter]));
  const known = new Set(members.map(({ key }) => key));
  const newcomers = voters.filter(({ id }) => !known.has(idKey(id)));
  const absent = members.filter(({ key }) => !inFile.has(key));
  const [staying, removed] = [absent.filter(({ number }) => number), absent.filter(({ number }) => !number)];
  // A spreadsheet that has turned 007 into 7 makes a member look new, and the roll never loses a voter.
  if (!newPeople && newcomers.length > 0 && staying.length > 0) {
    throw new OfficeError(
      `Nothing was imported. The list has ${counted(newcomers.length, "new voter")}, such as ${newcomers[0].id}, and lacks ${staying.length} who are on the roll, such as ${staying[0].listed.id}. A member whose id has changed would get a second vote. If none has, add --new-people.`,
    );
  }
  if (!newPeople) demandStrangers(members, newcomers);

  const changes = members.flatMap((member) => {
    const voter = inFile.get(member.key);
    if (!voter) return [];
    const { listed, withhold, kept } = amended(manifest, member, voter);
    // A code follows from the id alone, and a certificate holder's credential from what the file may have changed.
    const mayChange = !member.number && certificatePolicyOf(manifest);
    const firstCredential = mayChange
      ? credentialFor(desk.office, { ...member, listed, withhold })
      : member.firstCredential;
    return { member, listed, withhold, kept, firstCredential };
  });
  const updated = changes.filter(
    ({ member, listed, withhold }) => !isSame(member.listed, listed) || withhold !== member.withhold,
  );
  const added = await newcomersOf(desk, newcomers, members);
  demandOwnIdentities(manifest, [...staying, ...changes, ...added]);
  await desk.store.changeVoters(
    removed.map(({ key }) => key),
    [
      ...updated.map(({ member, listed, withhold, firstCredential }) => ({
        ...member,
        listed,
        withhold,
        firstCredential,
      })),
      ...added,
    ],
  );
  await desk.store.forgetRefusals(
    updated.flatMap(({ member, listed }) => (isSameAddress(member.listed.email, listed.email) ? [] : member.key)),
  );
  if (election) await enrolOrWithdraw(context, desk, election);
  return {
    late: election !== undefined,
    added: added.length,
    updated: updated.length,
    removed: removed.map(({ listed }) => listed),
    staying: staying.map(({ listed }) => listed),
    kept: changes.flatMap(({ kept }) => kept),
  };
}
