/** The steps from appointing the guardians to the opening. Each needs the lock `board`, and is safe to repeat. */
import { parseGuardianCard, type GuardianCard } from "@ostrakon/guardian";
import type { Build } from "@ostrakon/observer";
import {
  Auditor,
  awaitedGuardians,
  cardScopeOf,
  ceremonyFingerprint,
  fingerprintOf,
  Refusal,
  type Board,
} from "@ostrakon/protocol";
import { canonicalJson } from "@ostrakon/protocol/encoding";
import type { OfficeContext } from "./context.js";
import { OfficeError, zoned } from "./office-error.js";
import { reconcile } from "./reconcile.js";
import { recordPages } from "./record-pages.js";
import { enrolPending } from "./roll.js";

/** A card is the line that a guardian has sent, or what that line says. */
export async function appointGuardians(
  context: OfficeContext,
  cards: readonly (string | GuardianCard)[],
): Promise<void> {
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
  await reconcile(context);
  const appointed = signer.accepted("guardians").at(0)?.body.keys;
  if (!appointed) await signer.appoint(guardians);
  else if (canonicalJson(appointed) !== canonicalJson(keys)) throw new OfficeError("other-guardians-appointed");
}

/** Checks the whole board, which is quick until the opening. */
export async function auditCeremony({ box, manifest, getEngine }: OfficeContext): Promise<Board["state"]> {
  const { state } = await new Auditor(await getEngine(), box.board(manifest.id)).catchUp().catch((error: unknown) => {
    throw error instanceof Refusal ? new OfficeError("invalid-board", { detail: error.message }) : error;
  });
  if (canonicalJson(state.setup.manifest) !== canonicalJson(manifest)) throw new OfficeError("other-election");
  return state;
}

/** Resolves to the key ceremony's fingerprint, unless the election was open already. */
export async function openElection(context: OfficeContext, pages?: Build): Promise<string | undefined> {
  const { signer, store, manifest } = context;
  const { now, closes } = await reconcile(context);
  if (signer.closedBoard) throw new OfficeError("already-closed");
  if (signer.fingerprint) return undefined;
  if (signer.accepted("guardians").length === 0) throw new OfficeError("no-guardians");
  if (now >= closes) throw new OfficeError("closing-time-passed", { closes: zoned(manifest, closes) });
  const state = await auditCeremony(context);
  const names = awaitedGuardians(state, now).map((guardian) => state.guardianNames[guardian - 1]);
  if (!state.election || names.length > 0) throw new OfficeError("key-not-made", { names });
  if ((await store.readVoters()).length === 0) throw new OfficeError("no-voters");
  if (pages) await recordPages(context, pages);
  else if (!manifest.trial) throw new OfficeError("pages-required");
  await enrolPending(context, state.election);
  await signer.publish("open", { fingerprint: fingerprintOf(state.election) });
  return ceremonyFingerprint(state);
}
