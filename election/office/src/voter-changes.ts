/** Adding one voter, who may have been removed before. It needs the lock `board`. */
import type { Election } from "@ostrakon/protocol";
import { issuerOf } from "./credentials/issuers.js";
import { demandOwnIdentities } from "./credentials/certificates.js";
import type { OfficeContext } from "./context.js";
import { findById, findMember, prepareNewcomers, type Member } from "./members.js";
import { OfficeError } from "./office-error.js";
import { demandFitsRoll, demandNewAddresses, enrolOrWithdraw, prepareRollChange } from "./roll.js";
import { readStruckOff } from "./struck-off.js";
import { makeVoterFitter } from "./voter-list/fit.js";
import type { ListedVoter } from "./voter-list/list.js";
import { readVoter, type VoterFields } from "./voter-list/voter.js";

export interface AddOptions {
  /** Go on, although a newcomer may be a voter already under another id. */
  readonly newPeople?: boolean;
}

export interface ChangedVoter {
  readonly id: string;
  readonly email: string;
  /** False before the opening, when a voter is only in the list. */
  readonly enrolled: boolean;
}

export interface AddedVoter extends ChangedVoter {
  /** Whether the officer had removed this voter. */
  readonly readmitted: boolean;
}

export function parseVoter(fields: VoterFields): ListedVoter {
  const read = readVoter(fields);
  if ("problem" in read) throw new OfficeError(read.problem);
  return read.voter;
}

export function fitVoter({ manifest }: OfficeContext, voter: ListedVoter): ListedVoter {
  const fitted = makeVoterFitter(manifest)(voter);
  if ("problem" in fitted) throw new OfficeError(fitted.problem);
  return fitted.voter;
}

/** The voter gets a new code, since the old one may be why they were removed. A certificate holder keeps their identity. */
async function readmit(
  context: OfficeContext,
  election: Election | undefined,
  removed: Member,
  listed: ListedVoter,
): Promise<void> {
  if (!election) throw new OfficeError("opening-unfinished");
  const issuer = issuerOf(context);
  const serial = removed.replaced + (context.certificates ? 0 : 1);
  const holder = { ...removed, listed, serial, requested: serial, withhold: false, number: undefined };
  if (context.certificates && issuer.credentialOf(context, holder) !== removed.credentials.at(-1))
    throw new OfficeError("identity-not-readmitted", { id: listed.id });
  await context.store.changeVoters({ written: [holder] });
  await issuer.enrol(context, election, [holder], () => undefined);
}

export async function addVoter(context: OfficeContext, fields: VoterFields, options: AddOptions): Promise<AddedVoter> {
  const election = await prepareRollChange(context);
  const { manifest, certificates, store } = context;
  if (manifest.maxWeight > 1 && !fields.weight?.trim()) throw new OfficeError("weight-required");
  const typed = parseVoter({ ...fields, email: fields.email ?? (fields.id?.includes("@") ? fields.id : undefined) });
  const known = await findById(context, typed.id);
  if (known && !known.isRemoved)
    throw new OfficeError("voter-exists", { id: known.listed.id, certificates: certificates !== undefined });
  const voter = fitVoter(context, typed);
  const { id, email } = voter;
  if (!options.newPeople) await demandNewAddresses(context, [voter]);
  await demandFitsRoll(context, [{ ...voter, count: 1 }]);
  const struckOff = await readStruckOff(context);
  const wasStruckOff = struckOff.has(id);
  if (!known) {
    const written = [...(await prepareNewcomers(context, [voter], await store.readLastPosition()))];
    await demandOwnIdentities(context, written);
    await struckOff.delete(id);
    await store.changeVoters({ written });
  }
  // A folder from a backup may learn only now that the roll has had this voter.
  const member = known ?? (await findMember(context, id));
  if (member.isRemoved) await readmit(context, election, member, voter);
  else if (election) await enrolOrWithdraw(context, election);
  return { id, email, enrolled: election !== undefined, readmitted: wasStruckOff || member.isRemoved };
}
