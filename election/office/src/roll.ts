/** Bringing the roll on the board up to the officer's list. */
import { checkElection, MAX_ROLL_CHANGES, MAX_TOTAL_WEIGHT, type Election } from "@ostrakon/protocol";
import { issuerOf } from "./credentials/issuers.js";
import type { OfficeContext } from "./context.js";
import type { Headcount } from "./headcounts.js";
import { readMembers, type Member } from "./members.js";
import { hasCode, OfficeError } from "./office-error.js";
import { demandCountable, readRollAfter } from "./secrecy.js";
import { prepareMessage } from "./stage.js";
import type { ListedVoter } from "./voter-list/list.js";
import { idKey } from "./voter-list/voter.js";

/** Puts every credential that the roll lacks on it. After an interruption it goes on where it was. `annulling` is the key of a voter whose ballot is annulled too. */
export async function enrolPending(context: OfficeContext, election: Election, annulling?: string): Promise<void> {
  const { store } = context;
  const [total, report] = [await store.count("unenrolled"), context.progress("enrol")];
  let before = 0;
  const reportPart = (done: number): void => {
    report(before + done, total);
  };
  // They come by their credentials. In the list's order, the message that a voter is in would show their place in the list.
  for await (const part of store.walkMembers("unenrolled", MAX_ROLL_CHANGES)) {
    await issuerOf(context).enrol(
      context,
      election,
      part.map((member) => (member.key === annulling ? { ...member, change: "annul" as const } : member)),
      reportPart,
    );
    reportPart(part.length);
    before += part.length;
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
    if (!hasCode(error, "box-refused")) throw error;
    await context.store.atomically(async (store) => {
      for await (const pending of readMembers({ store }, "unenrolled")) {
        await store.changeVoters({
          removed: pending.filter(({ number }) => !number),
          written: pending.filter(({ number }) => number).map((member) => ({ ...member, requested: member.replaced })),
        });
      }
    });
    throw error;
  }
}

/** Refuses what the board would, if these voters joined its roll and the member `leaving` left it. */
export async function demandFitsRoll(
  context: OfficeContext,
  joining: readonly Headcount[],
  leaving?: Member,
): Promise<void> {
  const roll = await readRollAfter(context, joining, leaving);
  if (roll.reduce((sum, { weight, count }) => sum + weight * count, 0) > MAX_TOTAL_WEIGHT)
    throw new OfficeError("total-weight-too-high", { limit: MAX_TOTAL_WEIGHT });
  if (context.signer.fingerprint && (joining.length > 0 || leaving)) demandCountable(context, roll);
}

/** Refuses a newcomer who has the address of a voter who is or was on the roll, and so may be that voter under another id. */
export async function demandNewAddresses({ store }: OfficeContext, newcomers: readonly ListedVoter[]): Promise<void> {
  const addresses = newcomers.map(({ email }) => idKey(email));
  const keys = new Set(newcomers.map(({ id }) => idKey(id)));
  const others = (await store.findMembers("address", addresses)).filter(({ number, key }) => number && !keys.has(key));
  const byAddress = new Map(others.map((member) => [idKey(member.listed.email), member]));
  for (const [i, { id }] of newcomers.entries()) {
    const other = byAddress.get(addresses[i]);
    if (other) throw new OfficeError("address-on-roll", { id, otherId: other.listed.id, isRemoved: other.isRemoved });
  }
}
