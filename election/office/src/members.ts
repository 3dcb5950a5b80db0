/** The officer's list, joined with what the office has put on the roll and with what has become of each code. */
import { setImmediate } from "node:timers/promises";
import { certificatePolicyOf, credentialOf } from "@ostrakon/protocol";
import { identityCredentialOf } from "./certificates/identities.js";
import type { OfficeContext } from "./storage/desk.js";
import type { Delivery, StoredVoter } from "./storage/store.js";
import { OfficeError } from "./office-error.js";
import type { OfficeSigner } from "./office.js";
import { voidCredentialOf, votingCodeOf } from "./secrets.js";
import type { ListedVoter } from "./voter-list/list.js";
import { idKey } from "./voter-list/voter.js";

export interface Member extends StoredVoter {
  /** On the roll, counted from 1. */
  readonly number: number | undefined;
  /** How often the roll has replaced this voter's code. */
  readonly replaced: number;
  /** All that the roll has had for this voter, the latest last. */
  readonly credentials: readonly string[];
  /** The number of the voter's latest code, from 0. */
  readonly serial: number;
  /** Whether the roll has that code. */
  readonly enrolled: boolean;
  /** Whether that code goes out only if the officer names the voter. */
  readonly withheld: boolean;
  /** Of that code, by way. */
  readonly deliveries: ReadonlyMap<string, Delivery>;
}

interface Place {
  readonly number: number;
  readonly rights: Pick<ListedVoter, "weight" | "group">;
  readonly credentials: string[];
}

const KEYS_AT_ONCE = 256;

/** By first credential. */
function rollOf(office: OfficeSigner): Map<string, Place> {
  const messages = office.accepted("roll").map(({ body }) => body);
  const roll = messages
    .flatMap(({ added }) => added)
    .map(({ credential, ...rights }, i) => ({ number: i + 1, rights, credentials: [credential.key] }));
  for (const { voter, credential } of messages.flatMap(({ replaced }) => replaced))
    roll[voter - 1].credentials.push(credential.key);
  return new Map(roll.map((place) => [place.credentials[0], place]));
}

/** A folder from a backup may lag behind the roll, which then has the last word. */
function memberOf(voter: StoredVoter, place: Place | undefined): Omit<Member, "deliveries"> {
  const { number, rights, credentials = [] } = place ?? {};
  const replaced = Math.max(0, credentials.length - 1);
  const serial = Math.max(voter.asked, replaced);
  // Such a folder does not know why the code was replaced, and its address may be a stranger's.
  const withheld = voter.withhold || replaced > voter.asked;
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

export async function membersOf({ store, office }: OfficeContext): Promise<Member[]> {
  const roll = rollOf(office);
  const members = new Map(
    (await store.voters()).map((voter) => [
      voter.key,
      { ...memberOf(voter, roll.get(voter.firstCredential)), deliveries: new Map<string, Delivery>() },
    ]),
  );
  for (const delivery of await store.deliveries()) {
    const member = members.get(delivery.voter);
    if (member?.serial === delivery.serial) member.deliveries.set(delivery.way, delivery);
  }
  return [...members.values()];
}

export const codeOf = ({ charter }: OfficeSigner, { key, serial }: Pick<Member, "key" | "serial">): string =>
  votingCodeOf(charter.seed, key, serial);

/** What the roll is to hold for the voter. */
export function credentialFor(
  office: OfficeSigner,
  voter: Pick<Member, "key" | "serial" | "listed" | "withhold">,
): string {
  const { manifest, seed } = office.charter;
  const identified = identityCredentialOf(manifest, voter.listed);
  if (identified === undefined) return credentialOf(manifest.id, codeOf(office, voter)).public;
  return voter.withhold ? voidCredentialOf(seed, voter.key, voter.serial) : identified;
}

/** Voters as they will be stored, after `members` in the list. */
export async function newMembers(
  { office, report }: OfficeContext,
  voters: readonly ListedVoter[],
  members: readonly Member[],
): Promise<StoredVoter[]> {
  const progress = report.progress(certificatePolicyOf(office.manifest) ? "Reading identities" : "Making voting codes");
  const last = members.at(-1)?.position ?? 0;
  const stored: StoredVoter[] = [];
  for (const listed of voters) {
    const key = idKey(listed.id);
    const firstCredential = credentialFor(office, { key, listed, serial: 0, withhold: false });
    stored.push({ key, listed, firstCredential, position: last + stored.length + 1, asked: 0, withhold: false });
    if (stored.length % KEYS_AT_ONCE > 0) continue;
    progress.update(stored.length, voters.length);
    // An idle connection to the box must be seen to close, or the next request would be sent into it.
    await setImmediate();
  }
  progress.end();
  return stored;
}

/** By id, or by an address that only one voter has. */
export function findMember(members: readonly Member[], text: string): Member {
  const key = idKey(text);
  const byId = members.find((member) => member.key === key);
  const found = byId ? [byId] : members.filter(({ listed }) => key !== "" && idKey(listed.email) === key);
  if (found.length === 1) return found[0];
  throw new OfficeError(
    found.length === 0
      ? `No voter has the id or address "${text}".`
      : `${found.length} voters share the address ${text}. Name one by id: ${found.map(({ listed }) => listed.id).join(", ")}`,
  );
}

/** Each once, however often and in whichever way it is named. */
export const findMembers = (members: readonly Member[], texts: readonly string[]): Member[] => [
  ...new Set(texts.map((text) => findMember(members, text))),
];
