/** Bringing the roll on the board up to the officer's list. */
import { chunks } from "@ostrakon/crypto-lib";
import { checkElection, MAX_ROLL_CHANGES, MAX_TOTAL_WEIGHT, type Election } from "@ostrakon/protocol";
import { issuerOf } from "./credentials/issuers.js";
import type { OfficeContext } from "./context.js";
import { readMembers, type Member } from "./members.js";
import { hasCode, OfficeError } from "./office-error.js";
import { eligibleOf, type Rights } from "./places.js";
import { demandCountableAfter } from "./secrecy.js";
import { prepareMessage } from "./stage.js";
import type { ListedVoter } from "./voter-list/list.js";
import { idKey } from "./voter-list/voter.js";

const readPending = async (context: OfficeContext): Promise<Member[]> =>
  (await readMembers(context)).filter(({ enrolled }) => !enrolled);

/** Puts every credential that the roll lacks on it. After an interruption it goes on where it was. `annulling` is the key of a voter whose ballot is annulled too. */
export async function enrolPending(context: OfficeContext, election: Election, annulling?: string): Promise<void> {
  // Each message is sorted too, but without this the message that a voter is in would show their place in the list.
  const pending = (await readPending(context)).sort((a, b) => (a.firstCredential < b.firstCredential ? -1 : 1));
  const report = context.progress("enrol");
  for (const [i, part] of chunks(pending, MAX_ROLL_CHANGES).entries()) {
    const reportPart = (done: number): void => {
      report(i * MAX_ROLL_CHANGES + done, pending.length);
    };
    await issuerOf(context).enrol(
      context,
      election,
      part.map((member) => (member.key === annulling ? { ...member, change: "annul" as const } : member)),
      reportPart,
    );
    reportPart(part.length);
  }
}

/** Reconciles, and resolves to the election with its key if it is open. Before that, voters wait in the list. */
export async function prepareRollChange(context: OfficeContext): Promise<Election | undefined> {
  const status = await prepareMessage(context);
  const { closedBoard, fingerprint } = context.signer;
  if (closedBoard) throw new OfficeError("roll-closed");
  if (context.signer.has("stop")) throw new OfficeError("voting-stopped");
  return fingerprint === undefined ? undefined : checkElection(await context.getEngine(), status, fingerprint);
}

/** As `enrolPending`, but what the box refuses is taken out of the list again, or it would hold up every later change. */
export async function enrolOrWithdraw(context: OfficeContext, election: Election, annulling?: string): Promise<void> {
  try {
    await enrolPending(context, election, annulling);
  } catch (error) {
    const pending = hasCode(error, "box-refused") ? await readPending(context) : [];
    await context.store.changeVoters({
      removed: pending.filter(({ number }) => !number),
      written: pending.filter(({ number }) => number).map((member) => ({ ...member, requested: member.replaced })),
    });
    throw error;
  }
}

/** Refuses what the board would, if these voters joined its roll and the one numbered `leaving` left it. */
export function demandFitsRoll(context: OfficeContext, joining: readonly Rights[], leaving?: number): void {
  const staying = eligibleOf(context.signer).filter(({ number }) => number !== leaving);
  if ([...staying, ...joining].reduce((sum, { weight }) => sum + weight, 0) > MAX_TOTAL_WEIGHT)
    throw new OfficeError("total-weight-too-high", { limit: MAX_TOTAL_WEIGHT });
  demandCountableAfter(context, joining, leaving);
}

/** Refuses a newcomer who has the address of a voter who is or was on the roll, and so may be that voter under another id. */
export function demandNewAddresses(members: readonly Member[], newcomers: readonly ListedVoter[]): void {
  const enrolled = members.filter(({ number, listed }) => number && listed.email);
  const byAddress = new Map(enrolled.map((member) => [idKey(member.listed.email), member]));
  for (const { id, email } of newcomers) {
    const other = byAddress.get(idKey(email));
    if (other) throw new OfficeError("address-on-roll", { id, otherId: other.listed.id, isRemoved: other.isRemoved });
  }
}
