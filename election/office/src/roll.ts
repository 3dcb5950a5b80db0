/** Bringing the roll on the board up to the officer's list, and changing single voters. */
import { chunks, type Context } from "@ostrakon/crypto-lib";
import { certificatePolicyOf, checkElection, MAX_ROLL_CHANGES, type Election } from "@ostrakon/protocol";
import { demandOwnIdentities } from "./certificates/identities.js";
import { fingerprintAt, type OfficeContext } from "./storage/desk.js";
import { codeOf, credentialFor, findMember, membersOf, newMembers, type Member } from "./members.js";
import { BoxRefusal, OfficeError } from "./office-error.js";
import type { OfficeSigner } from "./office.js";
import { squareWithBox } from "./reconcile.js";
import type { ListedVoter } from "./voter-list/list.js";
import { idKey } from "./voter-list/voter.js";

function enrolIdentities(office: OfficeSigner, members: readonly Member[]): Promise<unknown> {
  const changes = members.map((member) => ({
    credential: { kind: "certificate" as const, key: credentialFor(office, member) },
    weight: member.listed.weight,
    group: member.listed.group,
    replaces: member.number,
  }));
  return office.changeRoll(changes.sort((a, b) => (a.credential.key < b.credential.key ? -1 : 1)));
}

/** Puts every code that the roll lacks on it. After an interruption it goes on where it was. */
export async function enrolPending(context: Context, desk: OfficeContext, election: Election): Promise<void> {
  const { office, report } = desk;
  const pending = (await membersOf(desk))
    .filter(({ enrolled }) => !enrolled)
    // Each message is sorted too, but which message a voter is in would follow the list.
    .sort((a, b) => (a.firstCredential < b.firstCredential ? -1 : 1));
  const progress = report.progress("Putting voters on the roll");
  for (const [i, part] of chunks(pending, MAX_ROLL_CHANGES).entries()) {
    const update = (done: number): void => {
      progress.update(i * MAX_ROLL_CHANGES + done, pending.length);
    };
    if (certificatePolicyOf(office.manifest)) {
      await enrolIdentities(office, part);
    } else {
      const voters = part.map((member) => {
        const { weight, group } = member.listed;
        return { code: codeOf(office, member), weight, group, replaces: member.number };
      });
      await office.enrol(election, await office.withSheets(context, voters, update));
    }
    update(part.length);
  }
  progress.end();
}

/** The election's key, once the office has opened it. Before that, voters wait in the list. */
export async function openElectionOf({ engine }: Context, desk: OfficeContext): Promise<Election | undefined> {
  const status = await squareWithBox(desk);
  if (desk.office.closedBoard) throw new OfficeError("The election is closed, so its roll can no longer change.");
  const fingerprint = fingerprintAt(desk);
  return fingerprint === undefined ? undefined : checkElection(engine, status, fingerprint);
}

/** What the box has refused is taken out of the list again, or it would hold up every later change. */
export async function enrolOrWithdraw(context: Context, desk: OfficeContext, election: Election): Promise<void> {
  try {
    await enrolPending(context, desk, election);
  } catch (error) {
    const pending = error instanceof BoxRefusal ? (await membersOf(desk)).filter(({ enrolled }) => !enrolled) : [];
    await desk.store.changeVoters(
      pending.filter(({ number }) => !number).map(({ key }) => key),
      pending.filter(({ number }) => number).map((member) => ({ ...member, asked: member.replaced })),
    );
    throw error;
  }
}

/** Refuses a newcomer who may be on the roll already under another id. */
export function demandStrangers(members: readonly Member[], newcomers: readonly ListedVoter[]): void {
  const enrolled = members.filter(({ number, listed }) => number && listed.email);
  const byAddress = new Map(enrolled.map(({ listed }) => [idKey(listed.email), listed]));
  for (const { id, email } of newcomers) {
    const other = byAddress.get(idKey(email));
    if (other) {
      throw new OfficeError(
        `Nobody was added. ${id} has the address of ${other.id}, who is on the roll. If they are different people, add --new-people.`,
      );
    }
  }
}

/** Resolves to whether the voter is on the roll now, or only in the list until the opening. */
export async function addVoter(
  context: Context,
  desk: OfficeContext,
  voter: ListedVoter,
  { newPeople = false }: { newPeople?: boolean } = {},
): Promise<boolean> {
  const election = await openElectionOf(context, desk);
  const members = await membersOf(desk);
  const known = members.find(({ key }) => key === idKey(voter.id));
  const { manifest } = desk.office;
  const advice = certificatePolicyOf(manifest) ? "" : " For a lost code, use: ostrakon voters replace ID";
  if (known) throw new OfficeError(`${known.listed.id} is a voter already.${advice}`);
  if (!newPeople) demandStrangers(members, [voter]);
  const added = await newMembers(desk, [voter], members);
  demandOwnIdentities(manifest, [...members, ...added]);
  await desk.store.changeVoters([], added);
  if (election) await enrolOrWithdraw(context, desk, election);
  return election !== undefined;
}

/** The old code stops working. A vote that was cast with it counts until the new one casts another. */
export async function replaceCode(
  context: Context,
  desk: OfficeContext,
  id: string,
  { email, withhold = false }: { email?: string; withhold?: boolean } = {},
): Promise<ListedVoter> {
  // Read first: an interrupted replacement may have reached the board, and is then enough.
  const before = findMember(await membersOf(desk), id);
  const interrupted = before.asked > before.replaced;
  const election = await openElectionOf(context, desk);
  if (!election) {
    throw new OfficeError(
      "No code has been given out, since the election is not open. Correct the list, and import it again.",
    );
  }
  const member = findMember(await membersOf(desk), id);
  // The address changes first, so that the new code can never go to the old one.
  const listed = { ...member.listed, email: email ?? member.listed.email };
  await desk.store.changeVoters([], [{ ...member, listed, withhold, asked: member.serial + (interrupted ? 0 : 1) }]);
  await enrolOrWithdraw(context, desk, election);
  return listed;
}
