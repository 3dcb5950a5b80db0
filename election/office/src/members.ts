/** The officer's list, joined with what the office has put on the roll and with what has become of each code. */
import { setImmediate } from "node:timers/promises";
import { issuerOf } from "./credentials/issuers.js";
import type { OfficeContext } from "./context.js";
import { standingOf } from "./delivery/standing.js";
import type { Delivery, StoredVoter } from "./storage/store.js";
import { OfficeError } from "./office-error.js";
import { placesOf, type Place } from "./places.js";
import type { ListedVoter } from "./voter-list/list.js";
import { idKey } from "./voter-list/voter.js";

export interface Member extends StoredVoter, Pick<Place, "isRemoved" | "wasVoided" | "changedAt"> {
  /** The voter's number on the roll, counted from 1. */
  readonly number: number | undefined;
  /** How often the roll has replaced this voter's code. */
  readonly replaced: number;
  /** All the credentials that the roll has had for this voter, the latest last. */
  readonly credentials: readonly string[];
  /** The number of the voter's latest code, from 0. */
  readonly serial: number;
  /** Whether the roll has that code. */
  readonly enrolled: boolean;
  /** Whether that code goes out only if the officer names the voter. */
  readonly withheld: boolean;
  /** The attempts to deliver that code, by their way. */
  readonly deliveries: ReadonlyMap<string, Delivery>;
}

const KEYS_AT_ONCE = 256;

/** A voter who was removed and added again has gone on in a new place, with the next code. */
function followPlace(context: OfficeContext, voter: StoredVoter, roll: ReadonlyMap<string, Place>): Place | undefined {
  let place = roll.get(voter.firstCredential);
  while (place?.isRemoved && !context.certificates) {
    const next = roll.get(issuerOf(context).credentialOf(context, { ...voter, serial: place.credentials.length }));
    if (!next) break;
    place = { ...next, credentials: [...place.credentials, ...next.credentials] };
  }
  return place;
}

/** A folder from a backup may lag behind the roll, and the roll then decides. */
function memberOf(voter: StoredVoter, place: Place | undefined): Omit<Member, "deliveries"> {
  const { number, rights, credentials = [], isRemoved = false, wasVoided = false, changedAt = 0 } = place ?? {};
  const replaced = Math.max(0, credentials.length - 1);
  const serial = Math.max(voter.requested, replaced);
  // Such a folder does not know why the code was replaced, and its address may be a stranger's.
  const withheld = voter.withhold || replaced > voter.requested;
  return {
    ...voter,
    listed: { ...voter.listed, ...rights },
    serial,
    number,
    replaced,
    credentials,
    isRemoved,
    wasVoided,
    changedAt,
    withheld,
    enrolled: number !== undefined && serial === replaced,
  };
}

/** The members, and those who have been removed from the roll. */
export async function readEveryone(context: OfficeContext): Promise<Member[]> {
  const { store, signer } = context;
  const roll = new Map(placesOf(signer).map((place) => [place.credentials[0], place]));
  const members = new Map(
    (await store.readVoters()).map((voter) => [
      voter.key,
      { ...memberOf(voter, followPlace(context, voter, roll)), deliveries: new Map<string, Delivery>() },
    ]),
  );
  for (const delivery of await store.readDeliveries()) {
    const member = members.get(delivery.voter);
    if (member?.serial === delivery.serial) member.deliveries.set(delivery.way, delivery);
  }
  return [...members.values()];
}

export const readMembers = async (context: OfficeContext): Promise<Member[]> =>
  (await readEveryone(context)).filter(({ isRemoved }) => !isRemoved);

/** A code that the officer has sent after all is no longer withheld, but a certificate holder stays shut out. */
export const isStillWithheld = ({ certificates }: OfficeContext, member: Member): boolean =>
  certificates ? member.withheld : standingOf({ ...member, enrolled: true }) === "withheld";

/** The members as rows that need no roll beside them: with the roll's weights and groups, and who is still withheld. */
export const readSettledVoters = async (context: OfficeContext): Promise<StoredVoter[]> =>
  (await readMembers(context)).map((member) => ({ ...member, withhold: isStillWithheld(context, member) }));

export async function fetchNotVoted({ box, manifest }: OfficeContext, members: readonly Member[]): Promise<Member[]> {
  const voted = new Set((await box.turnout(manifest.id)).voted);
  return members.filter(({ number = 0 }) => !voted.has(number));
}

/** Makes the rows for new voters, who come after `members` in the list. */
export async function prepareNewcomers(
  context: OfficeContext,
  voters: readonly ListedVoter[],
  members: readonly Member[],
): Promise<StoredVoter[]> {
  const issuer = issuerOf(context);
  const report = context.progress(issuer.task);
  const last = members.at(-1)?.position ?? 0;
  const stored: StoredVoter[] = [];
  for (const { withheld: withhold = false, ...listed } of voters) {
    const key = idKey(listed.id);
    const firstCredential = issuer.credentialOf(context, { key, listed, serial: 0, withhold });
    stored.push({ key, listed, firstCredential, position: last + stored.length + 1, requested: 0, withhold });
    if (stored.length % KEYS_AT_ONCE > 0) continue;
    report(stored.length, voters.length);
    // The event loop must notice when an idle connection to the box closes, or the next request would be sent into it.
    await setImmediate();
  }
  return stored;
}

/** Finds a voter by id, or by an address that only one voter has. */
export function findMember(members: readonly Member[], text: string, { refuseRemoved = false } = {}): Member {
  const key = idKey(text);
  const byId = members.find((member) => member.key === key);
  const byAddress = members.filter(({ listed }) => !byId && key !== "" && idKey(listed.email) === key);
  const staying = byAddress.filter(({ isRemoved }) => !isRemoved);
  const found = byId ? [byId] : staying.length > 0 ? staying : byAddress;
  if (refuseRemoved && found.at(0)?.isRemoved) throw new OfficeError("voter-removed", { id: found[0].listed.id });
  if (found.length === 1) return found[0];
  if (found.length === 0) throw new OfficeError("unknown-voter", { text });
  throw new OfficeError("ambiguous-voter", { text, count: found.length, ids: found.map(({ listed }) => listed.id) });
}

/** Finds each voter once, even one who is named several times. */
export const findMembers = (members: readonly Member[], texts: readonly string[]): Member[] => [
  ...new Set(texts.map((text) => findMember(members, text, { refuseRemoved: true }))),
];
