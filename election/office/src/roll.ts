/** Bringing the roll on the board up to the officer's list. */
import { chunks } from "@ostrakon/crypto-lib";
import { checkElection, MAX_ROLL_CHANGES, type Election } from "@ostrakon/protocol";
import { issuerOf } from "./credentials/issuers.js";
import type { OfficeContext } from "./context.js";
import { readMembers, type Member } from "./members.js";
import { hasCode, OfficeError } from "./office-error.js";
import { reconcile } from "./reconcile.js";
import type { ListedVoter } from "./voter-list/list.js";
import { idKey } from "./voter-list/voter.js";

const readPending = async (context: OfficeContext): Promise<Member[]> =>
  (await readMembers(context)).filter(({ enrolled }) => !enrolled);

/** Puts every credential that the roll lacks on it. After an interruption it goes on where it was. */
export async function enrolPending(context: OfficeContext, election: Election): Promise<void> {
  // Each message is sorted too, but without this the message that a voter is in would show their place in the list.
  const pending = (await readPending(context)).sort((a, b) => (a.firstCredential < b.firstCredential ? -1 : 1));
  const report = context.progress("enrol");
  for (const [i, part] of chunks(pending, MAX_ROLL_CHANGES).entries()) {
    const reportPart = (done: number): void => {
      report(i * MAX_ROLL_CHANGES + done, pending.length);
    };
    await issuerOf(context).enrol(context, election, part, reportPart);
    reportPart(part.length);
  }
}

/** Reconciles, and resolves to the election with its key if it is open. Before that, voters wait in the list. */
export async function prepareRollChange(context: OfficeContext): Promise<Election | undefined> {
  const status = await reconcile(context);
  const { closedBoard, fingerprint } = context.signer;
  if (closedBoard) throw new OfficeError("roll-closed");
  return fingerprint === undefined ? undefined : checkElection(await context.getEngine(), status, fingerprint);
}

/** As `enrolPending`, but what the box refuses is taken out of the list again, or it would hold up every later change. */
export async function enrolOrWithdraw(context: OfficeContext, election: Election): Promise<void> {
  try {
    await enrolPending(context, election);
  } catch (error) {
    const pending = hasCode(error, "box-refused") ? await readPending(context) : [];
    await context.store.changeVoters({
      removed: pending.filter(({ number }) => !number),
      written: pending.filter(({ number }) => number).map((member) => ({ ...member, requested: member.replaced })),
    });
    throw error;
  }
}

/** Refuses a newcomer who has the address of a voter on the roll, and so may be that voter under another id. */
export function demandNewAddresses(members: readonly Member[], newcomers: readonly ListedVoter[]): void {
  const enrolled = members.filter(({ number, listed }) => number && listed.email);
  const byAddress = new Map(enrolled.map(({ listed }) => [idKey(listed.email), listed]));
  for (const { id, email } of newcomers) {
    const other = byAddress.get(idKey(email));
    if (other) throw new OfficeError("address-on-roll", { id, otherId: other.id });
  }
}
