/** Replacing one voter's credential. It needs the lock `board`, and is safe to repeat after an interruption. */
import { credentialKindNameOf, type CredentialKindName } from "@ostrakon/protocol";
import { fetchBallotState, fetchFate, NO_BALLOT, type BallotFate } from "./ballot-fate.js";
import type { OfficeContext } from "./context.js";
import { demandOwnIdentities } from "./credentials/certificates.js";
import { issuerOf } from "./credentials/issuers.js";
import { eraseVoidTables } from "./erasing.js";
import { findMember, type Member } from "./members.js";
import { OfficeError, problemOf } from "./office-error.js";
import { enrolOrWithdraw, prepareRollChange } from "./roll.js";
import { demandConsent, demandFormat2, type ConfirmOptions } from "./stage.js";
import { parseVoter, type ChangedVoter } from "./voter-changes.js";

export interface ReplaceOptions extends ConfirmOptions {
  /** The voter's address from now on. */
  readonly email?: string;
  /** Keep the new code back, or shut a certificate holder out. */
  readonly withhold?: boolean;
  /** Annul the ballot that was cast with the old credential. */
  readonly void?: boolean;
}

/** Refuses what the board would, and tells the officer what becomes of the voter's ballot. */
async function foreseeFate(context: OfficeContext, member: Member, options: ReplaceOptions): Promise<BallotFate> {
  const { manifest, codeService } = context;
  const { id, name } = member.listed;
  const ballot = await fetchBallotState(context, member);
  const [hadVoted, annuls = false] = [ballot === "counts", options.void];
  if (codeService && manifest.format === 1 && ballot !== "none") throw new OfficeError("ballot-sent", { id });
  if (codeService && hadVoted && !annuls) throw new OfficeError("ballot-confirmed", { id });
  await demandConsent(options, problemOf("will-replace", { id, name: name || undefined, ballot, annuls }));
  return { hadVoted, annulled: hadVoted && annuls };
}

async function replaceCode(context: OfficeContext, id: string, options: ReplaceOptions): Promise<BallotFate> {
  const { email, withhold = false } = options;
  // This is read before reconciling. An interrupted replacement may have reached the board, and is then enough.
  const before = await findMember(context, id);
  const wasInterrupted = before.requested > before.replaced;
  const election = await prepareRollChange(context);
  if (!election) throw new OfficeError("replacing-before-opening", { certificates: false });
  const member = await findMember(context, id, { refuseRemoved: true });
  const isDone = wasInterrupted && member.enrolled && (member.wasVoided || !options.void);
  const foreseen = isDone ? NO_BALLOT : await foreseeFate(context, member, options);
  // The address changes first, so that the new code can never go to the old one.
  const listed = { ...member.listed, email: email ?? member.listed.email };
  const requested = isDone ? member.serial : member.replaced + 1;
  await context.store.changeVoters({ written: [{ ...member, listed, withhold, requested }] });
  await enrolOrWithdraw(context, election, options.void ? member.key : undefined);
  return foreseen;
}

/** Shuts a certificate holder out, or lets a certificate for another address stand for them. */
async function replaceIdentity(context: OfficeContext, id: string, options: ReplaceOptions): Promise<BallotFate> {
  const { email, withhold = false } = options;
  const byAddress = context.certificates?.identity === "email";
  if (!withhold && !(byAddress && email)) throw new OfficeError("no-code-to-replace", { byAddress });
  if (withhold && email) throw new OfficeError("address-for-shut-out-voter");
  const election = await prepareRollChange(context);
  if (!election) throw new OfficeError("replacing-before-opening", { certificates: true });
  const member = await findMember(context, id, { refuseRemoved: true });
  const { replaced } = member;
  const listed = { ...member.listed, email: email ?? member.listed.email };
  const changed = { ...member, listed, withhold, requested: replaced + 1 };
  const credential = issuerOf(context).credentialOf(context, { ...changed, serial: replaced + 1 });
  const wanted =
    withhold && replaced > 0 ? issuerOf(context).credentialOf(context, { ...changed, serial: replaced }) : credential;
  // The same step may have been interrupted after its change had reached the board.
  if (wanted === member.credentials.at(-1) && (member.wasVoided || !options.void)) {
    await context.store.changeVoters({ written: [{ ...changed, requested: replaced }] });
    return NO_BALLOT;
  }
  if (await context.store.hasHadCredential(credential))
    throw new OfficeError("address-used-before", { email: listed.email });
  await demandOwnIdentities(context, [changed]);
  const foreseen = await foreseeFate(context, member, options);
  await context.store.changeVoters({ written: [changed] });
  await enrolOrWithdraw(context, election, options.void ? member.key : undefined);
  return foreseen;
}

const REPLACEMENTS: Readonly<Record<CredentialKindName, typeof replaceCode>> = {
  code: replaceCode,
  certificate: replaceIdentity,
};

/** The old credential stops working. Without `void`, a vote that was cast with it counts until the voter casts another. */
export async function replaceVoter(
  context: OfficeContext,
  idOrAddress: string,
  { email: typed, ...given }: ReplaceOptions,
): Promise<ChangedVoter & BallotFate> {
  if (given.void) demandFormat2(context, "annul");
  const options = { ...given, email: typed === undefined ? undefined : parseVoter({ email: typed }).email };
  const { id } = (await findMember(context, idOrAddress)).listed;
  const foreseen = await REPLACEMENTS[credentialKindNameOf(context.manifest)](context, id, options);
  await eraseVoidTables(context);
  const member = await findMember(context, id);
  return { id, email: member.listed.email, enrolled: true, ...(await fetchFate(context, member, foreseen)) };
}
