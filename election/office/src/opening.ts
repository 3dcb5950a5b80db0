/** The steps from appointing the guardians to the opening. Each needs the lock `board`, and is safe to repeat. */
import { parseGuardianCard, type GuardianCard } from "@ostrakon/guardian";
import type { Build } from "@ostrakon/observer";
import {
  Auditor,
  awaitedGuardians,
  cardScopeOf,
  ceremonyFingerprint,
  DIRECTION_MARKS,
  fingerprintOf,
  foldName,
  Refusal,
  type Board,
} from "@ostrakon/protocol";
import { canonicalJson } from "@ostrakon/protocol/encoding";
import { demandListsForOpening } from "./certificates/revocation-lists.js";
import type { OfficeContext } from "./context.js";
import { isSameRoster } from "./drafts.js";
import { Headcounts } from "./headcounts.js";
import { readMembers } from "./members.js";
import { OfficeError, problemOf, zoned } from "./office-error.js";
import { recordPages } from "./record-pages.js";
import { findMisfits, refitVoters } from "./refitting.js";
import { demandFitsRoll, enrolPending } from "./roll.js";
import { demandCountable, warnOfSmallRolls } from "./secrecy.js";
import { prepareMessage } from "./stage.js";
import { TAKING_OVER } from "./taking-over.js";

/** People tell the guardians apart by name, on every page and in the minutes. */
function demandDistinctNames(names: readonly string[]): void {
  const turning = names.findIndex((name) => DIRECTION_MARKS.test(name));
  if (turning >= 0) throw new OfficeError("name-turns-direction", { number: turning + 1 });
  const folded = names.map(foldName);
  const repeated = names.find((_, i) => folded.indexOf(folded[i]) < i);
  if (repeated) throw new OfficeError("same-guardian-name", { name: repeated });
}

/** A card is the line that a guardian has sent, or what that line says. */
export async function appointGuardians(
  context: OfficeContext,
  cards: readonly (string | GuardianCard)[],
): Promise<void> {
  const { guardiansFixed } = await prepareMessage(context);
  const { signer, manifest } = context;
  const guardians = cards.map((card, i) => {
    const read = typeof card === "string" ? parseGuardianCard(card, cardScopeOf(signer.setup)) : card;
    if ("problem" in read) throw new OfficeError(read.problem.code, { number: i + 1 });
    return read;
  });
  const keys = guardians.map(({ key }) => key);
  const twice = guardians.find(({ key }, i) => keys.indexOf(key) < i);
  if (twice) throw new OfficeError("card-given-twice", { name: twice.name });
  const wanted = manifest.guardians.count;
  if (keys.length !== wanted) throw new OfficeError("wrong-number-of-cards", { wanted, given: keys.length });
  const names = guardians.map(({ name }) => name);
  const appointed = signer.appointment?.body;
  if (manifest.format === 1 && appointed) {
    if (canonicalJson(appointed.keys) !== canonicalJson(keys)) throw new OfficeError("other-guardians-appointed");
    return;
  }
  if (appointed && isSameRoster(appointed, { keys, names })) return;
  if (guardiansFixed) throw new OfficeError("guardians-fixed", { isDraft: !signer.has("roll") });
  if (manifest.format !== 1) demandDistinctNames(names);
  await signer.appoint(guardians);
  if (appointed) context.warn(problemOf("guardians-replaced"));
}

/** Checks the whole board, which is quick until the opening. */
export async function auditCeremony({ box, manifest, getEngine }: OfficeContext): Promise<Board["state"]> {
  const { state } = await new Auditor(await getEngine(), box.board(manifest.id)).catchUp().catch((error: unknown) => {
    throw error instanceof Refusal ? new OfficeError("invalid-board", { detail: error.message }) : error;
  });
  if (canonicalJson(state.setup.manifest) !== canonicalJson(manifest)) throw new OfficeError("other-election");
  return state;
}

/** All of this comes before the first voter is on the roll, since the election file is fixed from then on. */
async function prepareList(context: OfficeContext): Promise<void> {
  const misfits = await findMisfits(context);
  if (misfits) throw new OfficeError(misfits);
  await refitVoters(context);
  const [all, joining] = [new Headcounts(), new Headcounts()];
  for await (const page of readMembers(context)) {
    for (const { listed, number } of page) {
      all.add(listed);
      if (!number) joining.add(listed);
    }
  }
  const roll = all.list();
  if (roll.length === 0) throw new OfficeError("no-voters");
  await demandFitsRoll(context, joining.list());
  demandCountable(context, roll);
  warnOfSmallRolls(context, roll);
}

/** Resolves to the key ceremony's fingerprint, unless the election was open already. */
export async function openElection(context: OfficeContext, pages?: Build): Promise<string | undefined> {
  const status = await prepareMessage(context);
  const { now, closes } = status;
  const { signer, store, manifest } = context;
  if (signer.closedBoard) throw new OfficeError("already-closed");
  if (signer.fingerprint) return undefined;
  const like = await store.readSetting<string | null>(TAKING_OVER);
  if (like) throw new OfficeError("taking-over-unfinished", { folder: like });
  if (!signer.appointment) throw new OfficeError("no-guardians");
  if (now >= closes)
    throw new OfficeError("closing-time-passed", {
      closes: zoned(manifest, closes),
      isFixed: manifest.format === 1 || signer.has("roll"),
    });
  const state = await auditCeremony(context);
  const names = awaitedGuardians(state, now).map((guardian) => state.guardianNames[guardian - 1]);
  if (!state.election || state.confirmed.size < state.guardians.length)
    throw new OfficeError("key-not-made", { names });
  if (names.length > 0) throw new OfficeError("roll-call-open", { names });
  await prepareList(context);
  await demandListsForOpening(context, status);
  if (pages) await recordPages(context, pages);
  else if (!manifest.trial) throw new OfficeError("pages-required");
  await enrolPending(context, state.election);
  await signer.publish("open", { fingerprint: fingerprintOf(state.election) });
  return ceremonyFingerprint(state);
}
