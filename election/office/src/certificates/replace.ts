/** What `voters replace` can do where there is no code to replace. */
import type { Context } from "@ostrakon/crypto-lib";
import type { CertificatePolicy } from "@ostrakon/protocol";
import type { OfficeContext } from "../storage/desk.js";
import { credentialFor, findMember, membersOf } from "../members.js";
import { OfficeError } from "../office-error.js";
import { enrolOrWithdraw, openElectionOf } from "../roll.js";
import type { ListedVoter } from "../voter-list/list.js";
import { demandOwnIdentities } from "./identities.js";

/** Shuts a voter out, or has a certificate for another address stand for them. A vote that was cast stays. */
export async function replaceIdentity(
  context: Context,
  desk: OfficeContext,
  policy: CertificatePolicy,
  id: string,
  { email, withhold = false }: { email?: string; withhold?: boolean },
): Promise<ListedVoter> {
  const byAddress = policy.identity === "email";
  if (!withhold && !(byAddress && email)) {
    throw new OfficeError(
      `Voters sign in with certificates, so there is no code to replace. A renewed certificate works at once. ${byAddress ? "--email ADDRESS admits one for another address instead" : "To change an address, import the list again"}, and --withhold shuts the voter out.`,
    );
  }
  if (withhold && email)
    throw new OfficeError("Give either --email or --withhold. A voter who is shut out gets no mail.");
  const election = await openElectionOf(context, desk);
  if (!election) throw new OfficeError("The election is not open yet. Correct the list, and import it again.");
  const members = await membersOf(desk);
  const member = findMember(members, id);
  const asked = member.replaced + 1;
  const changed = { ...member, listed: { ...member.listed, email: email ?? member.listed.email }, withhold, asked };
  const credential = credentialFor(desk.office, { ...changed, serial: asked });
  const wanted =
    withhold && member.replaced > 0 ? credentialFor(desk.office, { ...changed, serial: member.replaced }) : credential;
  // The same command may have been interrupted after its change had reached the board.
  if (wanted === member.credentials.at(-1)) {
    await desk.store.changeVoters([], [{ ...changed, asked: member.replaced }]);
    return changed.listed;
  }
  if (members.some(({ credentials }) => credentials.includes(credential)))
    throw new OfficeError(
      `${changed.listed.email} has been on the roll already, and an address can be there only once.`,
    );
  demandOwnIdentities(desk.office.manifest, [...members.filter((other) => other !== member), changed]);
  await desk.store.changeVoters([], [changed]);
  await enrolOrWithdraw(context, desk, election);
  return changed.listed;
}
