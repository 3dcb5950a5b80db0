/** Reading and finding the voters of the officer's list. */
import { setImmediate } from "node:timers/promises";
import { issuerOf } from "./credentials/issuers.js";
import type { OfficeContext } from "./context.js";
import { standingOf } from "./delivery/standing.js";
import { OfficeError } from "./office-error.js";
import { PackedList, type Listing } from "./packed-list.js";
import type { Member, Walk } from "./storage/member-rows.js";
import type { StoredVoter } from "./storage/schema.js";
import type { ListedVoter } from "./voter-list/list.js";
import { idKey } from "./voter-list/voter.js";

export type { Member };

type Stored = Pick<OfficeContext, "store">;

const KEYS_AT_ONCE = 256;

/** Gives those who have not been removed, a page at a time. */
export async function* readMembers({ store }: Stored, walk?: Walk): AsyncIterable<Member[]> {
  for await (const page of store.walkMembers(walk)) yield page.filter(({ isRemoved }) => !isRemoved);
}

/** What `pick` gives for each member, unless that is undefined. */
export async function collectMembers<T>(
  context: Stored,
  pick: (member: Member) => T | undefined,
  walk?: Walk,
): Promise<Listing<T>> {
  const list = new PackedList<T>();
  for await (const page of readMembers(context, walk))
    for (const item of page.map(pick)) if (item !== undefined) list.push(item);
  return list;
}

/** A code that the officer has sent after all is no longer withheld, but a certificate holder stays shut out. */
export const isStillWithheld = ({ certificates }: Pick<OfficeContext, "certificates">, member: Member): boolean =>
  certificates ? member.withheld : standingOf({ ...member, enrolled: true }) === "withheld";

/** Resolves to a test of whether a member has no ballot that counts. */
export async function fetchNotVoted({ box, manifest }: OfficeContext): Promise<(member: Member) => boolean> {
  const { voted } = await box.turnout(manifest.id);
  // A set of a million numbers would take forty times the memory. No roll reaches the limit, but a box may say anything.
  const flags = new Uint8Array(
    1 +
      Math.min(
        2 ** 24,
        voted.reduce((most, number) => Math.max(most, number), 0),
      ),
  );
  for (const number of voted) flags[number] = 1;
  return ({ number = 0 }) => !flags[number];
}

/** Makes the rows for new voters, who come after the position `last` in the list. */
export async function prepareNewcomers(
  context: OfficeContext,
  voters: Listing<ListedVoter>,
  last: number,
): Promise<Listing<StoredVoter>> {
  const issuer = issuerOf(context);
  const report = context.progress(issuer.task);
  const stored = new PackedList<StoredVoter>();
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

/** The voter with this id, even one who has been removed. */
export const findById = async ({ store }: Stored, id: string): Promise<Member | undefined> =>
  (await store.findMembers("key", [idKey(id)])).at(0);

/** Finds a voter by id, or by an address that only one voter has. */
export async function findMember(context: Stored, text: string, { refuseRemoved = false } = {}): Promise<Member> {
  const byId = await findById(context, text);
  const byAddress = byId ? [] : await context.store.findMembers("address", [idKey(text)]);
  const staying = byAddress.filter(({ isRemoved }) => !isRemoved);
  const found = byId ? [byId] : staying.length > 0 ? staying : byAddress;
  if (refuseRemoved && found.at(0)?.isRemoved) throw new OfficeError("voter-removed", { id: found[0].listed.id });
  if (found.length === 1) return found[0];
  if (found.length === 0) throw new OfficeError("unknown-voter", { text });
  throw new OfficeError("ambiguous-voter", { text, count: found.length, ids: found.map(({ listed }) => listed.id) });
}

/** Finds each voter once, even one who is named several times. */
export async function findMembers(context: Stored, texts: readonly string[]): Promise<Member[]> {
  const members: Member[] = [];
  for (const text of texts) members.push(await findMember(context, text, { refuseRemoved: true }));
  return [...new Map(members.map((member) => [member.key, member])).values()];
}
