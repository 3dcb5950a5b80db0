/** The officer's list, joined with what the office has put on the roll and with what has become of each code. */
import { setImmediate } from "node:timers/promises";
import { sql, type RawBuilder } from "kysely";
import { credentialOf } from "@ostrakon/protocol";
import { readSetting } from "@ostrakon/server-kit/database";
import { votingCodeOf } from "../secrets.js";
import type { ListedVoter } from "../voter-list/list.js";
import { oneOf, selectRows, type Database } from "./bulk.js";
import { findPlace, PLACE_COLUMNS, placeIn, type Place, type PlaceRow } from "./places.js";
import { ELECTION_SETTING, type Delivery, type DeliveryState, type StoredVoter } from "./schema.js";

export interface Member extends StoredVoter, Pick<Place, "isRemoved" | "wasVoided" | "changedBy"> {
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

const COLUMNS = `key, position, json(listed), v.first_credential, asked, withhold,
  json((select json_group_array(json_array(serial, way, state, detail, time)) from deliveries d where d.voter = key)),
  ${PLACE_COLUMNS}`;
type DeliveryRow = [number, string, DeliveryState, string, string];
type MemberRow = [string, number, ListedVoter, string, number, number, DeliveryRow[], ...(PlaceRow | [null])];

/** A voter who was removed and added again has gone on in a new place, with the next code. */
async function followPlace(db: Database, key: string, removed: Place): Promise<Place> {
  const stored = await readSetting(db, ELECTION_SETTING);
  const { seed, manifest } = JSON.parse(stored ?? "{}") as { seed: string; manifest: { id: string } };
  let place = removed;
  while (place.isRemoved) {
    const code = votingCodeOf(seed, key, place.credentials.length);
    const next = await findPlace(db, credentialOf(manifest.id, code).public);
    if (!next) break;
    place = { ...next, credentials: [...place.credentials, ...next.credentials] };
  }
  return place;
}

/** A folder from a backup may lag behind the roll, and the roll then decides. */
function memberOf(row: MemberRow, place: Place | undefined): Member {
  const [key, position, listed, firstCredential, requested, withhold, attempts] = row;
  const { number, rights, credentials = [], isRemoved = false, wasVoided = false, changedBy = 0 } = place ?? {};
  const replaced = Math.max(0, credentials.length - 1);
  const serial = Math.max(requested, replaced);
  const deliveries = new Map<string, Delivery>();
  for (const [own, way, state, detail, time] of attempts)
    if (own === serial) deliveries.set(way, { voter: key, serial, way, state, detail, time });
  return {
    key,
    position,
    listed: Object.assign(listed, rights),
    firstCredential,
    requested,
    withhold: withhold === 1,
    serial,
    number,
    replaced,
    credentials,
    isRemoved,
    wasVoided,
    changedBy,
    // Such a folder does not know why the code was replaced, and its address may be a stranger's.
    withheld: withhold === 1 || replaced > requested,
    enrolled: number !== undefined && serial === replaced,
    deliveries,
  };
}

/** `voters` is a query for rows of that table. */
async function selectMembers(db: Database, voters: RawBuilder<unknown>, order: string): Promise<Member[]> {
  const source = sql`(${voters}) v left join places p on p.first_credential = v.first_credential`;
  const members: Member[] = [];
  for (const row of await selectRows<MemberRow>(db, COLUMNS, source, order)) {
    const place = row[7] === null ? undefined : placeIn(row.slice(7) as PlaceRow);
    members.push(memberOf(row, place?.isRemoved ? await followPlace(db, row[0], place) : place));
  }
  return members;
}

/** An `address` is folded as an id is. */
export type MemberField = "key" | "position" | "first_credential" | "address";

/** Those who have one of these values, in the order of the list. The removed are among them. */
export function findMembers(db: Database, field: MemberField, values: readonly (string | number)[]): Promise<Member[]> {
  const condition =
    field === "address"
      ? sql`key in (select voter from addresses where address in ${oneOf(values)})`
      : sql`${sql.ref(field)} in ${oneOf(values)}`;
  return selectMembers(db, sql`select * from voters where ${condition}`, "position");
}

/** Each walk's order, and the query for the voters who follow one. */
const WALKS = {
  list: {
    order: "position",
    after: (last?: Member) => sql`select * from voters where position > ${last?.position ?? -1} order by position`,
  },
  "by-key": {
    order: "key",
    after: (last?: Member) => sql`select * from voters where key > ${last?.key ?? ""} order by key`,
  },
  "by-credential": {
    order: "v.first_credential, key",
    after: (last?: Member) => sql`
      select * from voters where (first_credential, key) > (${last?.firstCredential ?? ""}, ${last?.key ?? ""})
      order by first_credential, key`,
  },
  /** Only the members whose latest code the roll lacks, by their first credentials. */
  unenrolled: {
    order: "v.first_credential, key",
    after: (last?: Member) => sql`
      select voters.* from unenrolled u cross join voters on key = voter
      where (u.first_credential, voter) > (${last?.firstCredential ?? ""}, ${last?.key ?? ""})
      order by u.first_credential, voter`,
  },
};
export type Walk = keyof typeof WALKS;

/** Gives the voters in pages of `size`, the removed among them. The caller may write between two pages. */
export async function* walkMembers(db: Database, walk: Walk, size: number): AsyncIterable<Member[]> {
  const { order, after } = WALKS[walk];
  for (let last: Member | undefined; ;) {
    const page = await selectMembers(db, sql`${after(last)} limit ${size}`, order);
    last = page.at(-1);
    if (page.length > 0) yield page;
    if (page.length < size) return;
    // The event loop must turn for libsql to free its statements, and to notice when a connection to the box closes.
    await setImmediate();
  }
}
