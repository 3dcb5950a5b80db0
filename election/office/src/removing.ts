/** Taking a voter off the roll, and correcting a weight or group. Each needs the lock `board`, and is safe to repeat. */
import { credentialKindNameOf } from "@ostrakon/protocol";
import { fetchBallotState, fetchFate, NO_BALLOT, type BallotFate } from "./ballot-fate.js";
import type { OfficeContext } from "./context.js";
import { placeOf } from "./credentials/issuer.js";
import { issuerOf } from "./credentials/issuers.js";
import { eraseVoidTables } from "./erasing.js";
import { findById, findMember, type Member } from "./members.js";
import { OfficeError, problemOf } from "./office-error.js";
import { demandFitsRoll, enrolOrWithdraw, prepareRollChange } from "./roll.js";
import { demandCountable, readRollAfter } from "./secrecy.js";
import { demandConsent, demandFormat2, prepareDeed, type ConfirmOptions } from "./stage.js";
import { readStruckOff } from "./struck-off.js";
import { fitVoter, parseVoter, type ChangedVoter } from "./voter-changes.js";
import type { VoterFields } from "./voter-list/voter.js";

export interface RemovedVoter extends BallotFate {
  readonly id: string;
  /** False before the opening, when the voter has only left the list. */
  readonly wasOnRoll: boolean;
}

export type Correction = Pick<VoterFields, "weight" | "group">;

export interface CorrectedVoter extends ChangedVoter, BallotFate {
  readonly weight: number;
  readonly group: string;
  /** False if the voter had this weight and group already. */
  readonly changed: boolean;
}

async function dropFromList(context: OfficeContext, member: Member): Promise<RemovedVoter> {
  const { id } = member.listed;
  await (await readStruckOff(context)).add(id);
  await context.store.changeVoters({ removed: [member] });
  return { id, wasOnRoll: false, ...NO_BALLOT };
}

export async function removeVoter(
  context: OfficeContext,
  text: string,
  options: ConfirmOptions,
): Promise<RemovedVoter> {
  await prepareDeed(context, "remove");
  const { signer, store } = context;
  const isGone = (await readStruckOff(context)).has(text) && !(await findById(context, text));
  if (isGone) return { id: text, wasOnRoll: false, ...NO_BALLOT };
  const member = await findMember(context, text);
  const { number, listed, replaced } = member;
  const { id, name } = listed;
  if (!number) return dropFromList(context, member);
  if (!member.isRemoved) {
    if (signer.fingerprint) demandCountable(context, await readRollAfter(context, [], member));
    await demandConsent(
      options,
      problemOf("will-remove", { id, name: name || undefined, ballot: await fetchBallotState(context, member) }),
    );
    await signer.publish("roll", { added: [], replaced: [], removed: [number] });
  }
  // A mailing that is under way sees from this that the code is no longer the voter's.
  if (!context.certificates) await store.changeVoters({ written: [{ ...member, requested: replaced + 1 }] });
  await eraseVoidTables(context);
  return { id, wasOnRoll: true, ...(await fetchFate(context, await findMember(context, id), NO_BALLOT)) };
}

/** On the roll, this is a removal and an addition in one message. The voter keeps their code, unless it has a sheet. */
export async function correctVoter(
  context: OfficeContext,
  text: string,
  { weight, group, ...options }: Correction & ConfirmOptions,
): Promise<CorrectedVoter> {
  demandFormat2(context, "correct");
  if (weight === undefined && group === undefined) throw new OfficeError("nothing-to-correct");
  const election = await prepareRollChange(context);
  const { signer, store, manifest } = context;
  if (election) await enrolOrWithdraw(context, election);
  const member = await findMember(context, text, { refuseRemoved: true });
  const { number, listed: old, replaced } = member;
  const { id, email, name } = old;
  const typed = parseVoter({ id, weight: weight ?? String(old.weight), group: group ?? old.group });
  const fitted = fitVoter(context, { ...old, weight: typed.weight, group: typed.group });
  const listed = { ...old, weight: fitted.weight, group: fitted.group };
  const changed = listed.weight !== old.weight || listed.group !== old.group;
  const result = { id, email, changed, weight: listed.weight, group: listed.group, enrolled: number !== undefined };
  if (!number) {
    await store.changeVoters({ written: [{ ...member, listed }] });
    return { ...result, ...NO_BALLOT };
  }
  if (!changed) return { ...result, ...NO_BALLOT };
  if (!election) throw new OfficeError("opening-unfinished");
  await demandFitsRoll(context, [{ ...listed, count: 1 }], member);
  const hasEnded = context.now().toISOString() >= signer.closes;
  const hasSheet = context.codeService !== undefined;
  const ballot = await fetchBallotState(context, member);
  await demandConsent(options, problemOf("will-correct", { id, name: name || undefined, ballot, hasSheet, hasEnded }));
  const serial = replaced + Number(hasSheet);
  const holder = { ...member, listed, serial, change: "correct" as const };
  if (hasSheet) await issuerOf(context).enrol(context, election, [holder], () => undefined);
  else {
    const credential = { kind: credentialKindNameOf(manifest), key: member.credentials[replaced] };
    await signer.changeRoll([{ ...placeOf(holder), credential }]);
  }
  await store.changeVoters({ written: [{ ...member, listed, requested: serial, withhold: member.withheld }] });
  await eraseVoidTables(context);
  return { ...result, ...(await fetchFate(context, await findMember(context, id), NO_BALLOT)) };
}
