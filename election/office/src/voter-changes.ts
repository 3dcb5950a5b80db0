/** Adding one voter, and replacing one voter's credential. Each needs the lock `board`. */
import { credentialKindNameOf, type CredentialKindName } from "@ostrakon/protocol";
import { issuerOf } from "./credentials/issuers.js";
import { demandOwnIdentities } from "./credentials/certificates.js";
import type { OfficeContext } from "./context.js";
import type { FileProblem } from "./file-problem.js";
import { findMember, prepareNewcomers, readMembers } from "./members.js";
import { OfficeError } from "./office-error.js";
import { demandNewAddresses, enrolOrWithdraw, prepareRollChange } from "./roll.js";
import { fitToElection } from "./voter-list/fit.js";
import type { ListedVoter } from "./voter-list/list.js";
import { idKey, readVoter, type VoterFields } from "./voter-list/voter.js";

export interface AddOptions {
  /** Go on, although a newcomer may be a voter already under another id. */
  readonly newPeople?: boolean;
}

export interface ReplaceOptions {
  /** The voter's address from now on. */
  readonly email?: string;
  /** Keep the new code back, or shut a certificate holder out. */
  readonly withhold?: boolean;
}

export interface ChangedVoter {
  readonly id: string;
  readonly email: string;
  /** False before the opening, when a voter is only in the list. */
  readonly enrolled: boolean;
}

function parseVoter(fields: VoterFields): ListedVoter {
  const read = readVoter(fields);
  if ("problem" in read) throw new OfficeError(read.problem);
  return read.voter;
}

export async function addVoter(
  context: OfficeContext,
  fields: VoterFields,
  options: AddOptions,
): Promise<ChangedVoter> {
  const { manifest, certificates, store } = context;
  if (manifest.maxWeight > 1 && !fields.weight?.trim()) throw new OfficeError("weight-required");
  const typed = parseVoter({ ...fields, email: fields.email ?? (fields.id?.includes("@") ? fields.id : undefined) });
  const { voters, problems } = fitToElection({ voters: [typed], problems: [] as FileProblem[], notes: [] }, manifest);
  if (problems.length > 0) throw new OfficeError(problems[0]);
  const [{ id, email }] = voters;

  const election = await prepareRollChange(context);
  const members = await readMembers(context);
  const known = members.find(({ key }) => key === idKey(id));
  if (known) throw new OfficeError("voter-exists", { id: known.listed.id, certificates: certificates !== undefined });
  if (!options.newPeople) demandNewAddresses(members, voters);
  const written = await prepareNewcomers(context, voters, members);
  demandOwnIdentities(context, [...members, ...written]);
  await store.changeVoters({ written });
  if (election) await enrolOrWithdraw(context, election);
  return { id, email, enrolled: election !== undefined };
}

async function replaceCode(context: OfficeContext, id: string, options: ReplaceOptions): Promise<ListedVoter> {
  const { email, withhold = false } = options;
  // This is read before reconciling. An interrupted replacement may have reached the board, and is then enough.
  const before = findMember(await readMembers(context), id);
  const wasInterrupted = before.requested > before.replaced;
  const election = await prepareRollChange(context);
  if (!election) throw new OfficeError("replacing-before-opening", { certificates: false });
  const member = findMember(await readMembers(context), id);
  // The address changes first, so that the new code can never go to the old one.
  const listed = { ...member.listed, email: email ?? member.listed.email };
  const requested = member.serial + (wasInterrupted ? 0 : 1);
  await context.store.changeVoters({ written: [{ ...member, listed, withhold, requested }] });
  await enrolOrWithdraw(context, election);
  return listed;
}

/** Shuts a certificate holder out, or lets a certificate for another address stand for them. */
async function replaceIdentity(context: OfficeContext, id: string, options: ReplaceOptions): Promise<ListedVoter> {
  const { email, withhold = false } = options;
  const byAddress = context.certificates?.identity === "email";
  if (!withhold && !(byAddress && email)) throw new OfficeError("no-code-to-replace", { byAddress });
  if (withhold && email) throw new OfficeError("address-for-shut-out-voter");
  const election = await prepareRollChange(context);
  if (!election) throw new OfficeError("replacing-before-opening", { certificates: true });
  const members = await readMembers(context);
  const member = findMember(members, id);
  const { replaced } = member;
  const listed = { ...member.listed, email: email ?? member.listed.email };
  const changed = { ...member, listed, withhold, requested: replaced + 1 };
  const credential = issuerOf(context).credentialOf(context, { ...changed, serial: replaced + 1 });
  const wanted =
    withhold && replaced > 0 ? issuerOf(context).credentialOf(context, { ...changed, serial: replaced }) : credential;
  // The same step may have been interrupted after its change had reached the board.
  if (wanted === member.credentials.at(-1)) {
    await context.store.changeVoters({ written: [{ ...changed, requested: replaced }] });
    return listed;
  }
  if (members.some(({ credentials }) => credentials.includes(credential)))
    throw new OfficeError("address-used-before", { email: listed.email });
  demandOwnIdentities(context, [...members.filter((other) => other !== member), changed]);
  await context.store.changeVoters({ written: [changed] });
  await enrolOrWithdraw(context, election);
  return listed;
}

const REPLACEMENTS: Readonly<Record<CredentialKindName, typeof replaceCode>> = {
  code: replaceCode,
  certificate: replaceIdentity,
};

/** The old credential stops working. A vote that was cast with it counts until the voter casts another. */
export async function replaceVoter(
  context: OfficeContext,
  idOrAddress: string,
  { email: typed, withhold }: ReplaceOptions,
): Promise<ChangedVoter> {
  const options = { withhold, email: typed === undefined ? undefined : parseVoter({ email: typed }).email };
  const { id, email } = await REPLACEMENTS[credentialKindNameOf(context.manifest)](context, idOrAddress, options);
  return { id, email, enrolled: true };
}
