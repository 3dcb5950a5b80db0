/** The officer's steps up to the close. Each needs the lock `board`, and may be run again after an interruption. */
import type { Context, Engine } from "@ostrakon/crypto-lib";
import { readGuardianCard } from "@ostrakon/guardian";
import { timeInWords } from "@ostrakon/intl";
import type { Build } from "@ostrakon/observer";
import { Auditor, awaitedGuardians, canonicalJson, ceremonyFingerprint, fingerprintOf } from "@ostrakon/protocol";
import { Refusal } from "@ostrakon/protocol";
import type { Board } from "@ostrakon/protocol";
import type { OfficeContext } from "./storage/desk.js";
import { readLocalTime } from "./election-file/local-time.js";
import { recordPages } from "./record-pages.js";
import { OfficeError } from "./office-error.js";
import { enrolPending } from "./roll.js";
import { squareWithBox } from "./reconcile.js";

export async function appointGuardians(desk: OfficeContext, cards: readonly string[]): Promise<void> {
  const { office } = desk;
  const { id, guardians: wanted } = office.manifest;
  const guardians = cards.map((card, i) => {
    const read = readGuardianCard(card, id);
    if ("problem" in read) throw new OfficeError(`Card ${i + 1}: ${read.problem}`);
    return read;
  });
  const keys = guardians.map(({ key }) => key);
  const twice = guardians.find(({ key }, i) => keys.indexOf(key) < i);
  if (twice) throw new OfficeError(`The card of ${twice.name} is given twice.`);
  if (keys.length !== wanted.count) {
    throw new OfficeError(
      `This election has ${wanted.count} guardians. Give all their cards at once; there were ${keys.length}.`,
    );
  }
  await squareWithBox(desk);
  const appointed = office.accepted("guardians").at(0)?.body.keys;
  if (!appointed) await office.appoint(guardians);
  else if (canonicalJson(appointed) !== canonicalJson(keys)) {
    throw new OfficeError(
      "Other guardians have been appointed, for good. To change them, create the election anew in another folder.",
    );
  }
}

/** Checks the whole board, which is quick until the opening. */
export async function auditCeremony(engine: Engine, { box, office }: OfficeContext): Promise<Board["state"]> {
  const { state } = await new Auditor(engine, box.board(office.manifest.id)).catchUp().catch((error: unknown) => {
    throw error instanceof Refusal ? new OfficeError(`The ballot box's board is not valid. ${error.message}`) : error;
  });
  if (canonicalJson(state.setup.manifest) !== canonicalJson(office.manifest)) {
    throw new OfficeError("The ballot box serves another election than this office created.");
  }
  return state;
}

/** Puts the list on the roll, and lets voting begin at the opening time. The first time, it gives the ceremony's fingerprint. */
export async function openElection(context: Context, desk: OfficeContext, pages?: Build): Promise<string | undefined> {
  const { office, store } = desk;
  const { now, closes } = await squareWithBox(desk);
  if (office.accepted("open").length > 0) return undefined;
  if (office.accepted("guardians").length === 0) {
    throw new OfficeError("The guardians come first: ostrakon election appoint CARD...");
  }
  if (now >= closes) {
    throw new OfficeError(
      `Voting was to close on ${timeInWords(closes, office.manifest.timezone)}, which has passed. Create the election anew.`,
    );
  }
  const state = await auditCeremony(context.engine, desk);
  const awaited = awaitedGuardians(state).map((guardian) => state.guardianNames[guardian - 1]);
  if (!state.election || awaited.length > 0) {
    throw new OfficeError(
      `The key is not made yet. It is the turn of ${awaited.join(", ")} to run: ostrakon guardian attend`,
    );
  }
  if ((await store.voters()).length === 0)
    throw new OfficeError("There are no voters yet: ostrakon voters import FILE");
  if (pages) await recordPages(desk, pages);
  await enrolPending(context, desk, state.election);
  await office.publish("open", { fingerprint: fingerprintOf(state.election) });
  return ceremonyFingerprint(state);
}

/** `time` is as in an election file. */
export async function extendElection(desk: OfficeContext, time: string): Promise<void> {
  const { timezone } = desk.office.manifest;
  const read = readLocalTime(time, timezone);
  if ("problem" in read) throw new OfficeError(`${read.problem}.`);
  const { closes } = await squareWithBox(desk);
  if (read.instant < closes) {
    const [wanted, current] = [read.instant, closes].map((instant) => timeInWords(instant, timezone));
    throw new OfficeError(`${wanted} is before the closing time, ${current}. It can only move later.`);
  }
  if (read.instant > closes) await desk.office.publish("extension", { closes: read.instant });
}
