/** The officer's list, joined with what the office has put on the roll and with what has become of each code. */
import { setImmediate } from "node:timers/promises";
import { issuerOf } from "./credentials/issuers.js";
import type { OfficeContext } from "./context.js";
import type { Delivery, StoredVoter } from "./storage/store.js";
import { OfficeError } from "./office-error.js";
import type { OfficeSigner } from "./signer.js";
import type { ListedVoter } from "./voter-list/list.js";
import { idKey } from "./voter-list/voter.js";

export interface Member extends StoredVoter {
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

interface Place {
  readonly number: number;
  readonly rights: Pick<ListedVoter, "weight" | "group">;
  readonly credentials: string[];
}

const KEYS_AT_ONCE = 256;

/** The places on the roll, by the first credential that each has had. */
function rollOf(signer: OfficeSigner): Map<string, Place> {
  const messages = signer.accepted("roll").map(({ body }) => body);
  const roll = messages
    .flatMap(({ added }) => added)
    .map(({ credential, ...rights }, i) => ({ number: i + 1, rights, credentials: [credential.key] }));
  for (const { voter, credential } of messages.flatMap(({ replaced }) => replaced))
    roll[voter - 1].credentials.push(credential.key);
  return new Map(roll.map((place) => [place.credentials[0], place]));
}

/** A folder from a backup may lag behind the roll, and the roll then decides. */
function memberOf(voter: StoredVoter, place: Place | undefined): Omit<Member, "deliveries"> {
  const { number, rights, credentials = [] } = place ?? {};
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
    withheld,
    enrolled: number !== undefined && serial === replaced,
  };
}

export async function readMembers({ store, signer }: OfficeContext): Promise<Member[]> {
  const roll = rollOf(signer);
  const members = new Map(
    (await store.readVoters()).map((voter) => [
      voter.key,
      { ...memberOf(voter, roll.get(voter.firstCredential)), deliveries: new Map<string, Delivery>() },
    ]),
  );
  for (const delivery of await store.readDeliveries()) {
    const member = members.get(delivery.voter);
    if (member?.serial === delivery.serial) member.deliveries.set(delivery.way, delivery);
  }
  return [...members.values()];
}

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
export function findMember(members: readonly Member[], text: string): Member {
  const key = idKey(text);
  const byId = members.find((member) => member.key === key);
  const found = byId ? [byId] : members.filter(({ listed }) => key !== "" && idKey(listed.email) === key);
  if (found.length === 1) return found[0];
  if (found.length === 0) throw new OfficeError("unknown-voter", { text });
  throw new OfficeError("ambiguous-voter", { text, count: found.length, ids: found.map(({ listed }) => listed.id) });
}

/** Finds each voter once, even one who is named several times. */
export const findMembers = (members: readonly Member[], texts: readonly string[]): Member[] => [
  ...new Set(texts.map((text) => findMember(members, text))),
];
