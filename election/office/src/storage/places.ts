/** The roll, as the office's own messages have made it. */
import { sql, type RawBuilder } from "kysely";
import type { OfficeBody } from "@ostrakon/protocol";
import type { Headcount, Rights } from "../headcounts.js";
import { oneOf, queryOf, replaceRows, selectRows, type Database } from "./bulk.js";

/** One voter on the roll. A correction gives the voter another number, and is still the same place. */
export interface Place {
  number: number;
  rights: Rights;
  /** The latest is last. */
  readonly credentials: string[];
  isRemoved: boolean;
  /** Whether the latest replacement annulled the voter's ballot. */
  wasVoided: boolean;
  /** The number of the office's latest message about this voter. */
  changedBy: number;
}

/** The places that one message changes, as they were and as they become. */
export interface Move {
  readonly before: readonly Place[];
  readonly after: readonly Place[];
}

export const PLACE_COLUMNS =
  "number, p.first_credential, json(later_credentials), weight, voter_group, is_removed, was_voided, changed_by";
export type PlaceRow = [number, string, string[], number, string, number, number, number];

export const placeIn = ([number, first, later, weight, group, isRemoved, wasVoided, changedBy]: PlaceRow): Place => ({
  number,
  rights: { weight, group },
  credentials: [first, ...later],
  isRemoved: isRemoved === 1,
  wasVoided: wasVoided === 1,
  changedBy,
});

async function selectPlaces(db: Database, condition: RawBuilder<unknown>): Promise<Place[]> {
  return (await selectRows<PlaceRow>(db, PLACE_COLUMNS, sql`places p where ${condition}`, "number")).map(placeIn);
}

export const findPlace = async (db: Database, firstCredential: string): Promise<Place | undefined> =>
  (await selectPlaces(db, sql`first_credential = ${firstCredential}`)).at(0);

/** Whether the roll has this credential, or has ever had it. */
export async function hasHadCredential(db: Database, credential: string): Promise<boolean> {
  if (await findPlace(db, credential)) return true;
  const replaced = sql`later_credentials <> '[]' and instr(later_credentials, ${JSON.stringify(credential)})`;
  return (await selectPlaces(db, replaced)).length > 0;
}

/** What this message does to the roll, once all before it have been applied. */
export async function planMove(db: Database, body: OfficeBody<"roll">): Promise<Move> {
  const { added, replaced, removed = [], sequence: changedBy } = body;
  const numbers = [...removed, ...replaced.map(({ voter }) => voter)];
  const keys = added.map(({ credential }) => credential.key);
  const before = [
    ...(await selectPlaces(db, sql`number in ${oneOf(numbers)}`)),
    ...(await selectPlaces(
      db,
      sql`is_removed = 1 and coalesce(later_credentials ->> '$[#-1]', first_credential) in ${oneOf(keys)}`,
    )),
  ];
  const highest = db.selectFrom("places").select("number").orderBy("number", "desc").limit(1);
  let last = (await highest.executeTakeFirst())?.number ?? 0;

  const after = before.map((place) => ({ ...place, credentials: [...place.credentials] }));
  const byNumber = new Map(after.map((place) => [place.number, place]));
  function placeNumbered(number: number): Place {
    const place = byNumber.get(number);
    if (!place) throw new Error(`The office's message ${changedBy} names voter ${number}, whom its roll lacks.`);
    return place;
  }
  const leaving = removed.map((number) => Object.assign(placeNumbered(number), { isRemoved: true, changedBy }));
  const gone = new Map(after.filter(({ isRemoved }) => isRemoved).map((place) => [place.credentials.at(-1), place]));
  for (const { credential, weight, group } of added) {
    // The office removes and adds in one message only to correct one voter.
    const known = leaving.at(0) ?? gone.get(credential.key);
    const latest = { number: ++last, rights: { weight, group }, isRemoved: false, wasVoided: false, changedBy };
    const place = Object.assign(known ?? { credentials: [] as string[] }, latest);
    if (place.credentials.at(-1) !== credential.key) place.credentials.push(credential.key);
    if (!known) after.push(place);
  }
  for (const { voter, credential, annul = false } of replaced)
    Object.assign(placeNumbered(voter), { wasVoided: annul, changedBy }).credentials.push(credential.key);
  return { before, after };
}

export async function applyMove(db: Database, { before, after }: Move): Promise<void> {
  const rows = after.map(({ number, credentials: [first, ...later], rights, isRemoved, wasVoided, changedBy }) => {
    const flags = [isRemoved, wasVoided].map(Number);
    return [number, first, JSON.stringify(later), rights.weight, rights.group, ...flags, changedBy];
  });
  await replaceRows(db, "places", rows);
  const counted = (places: readonly Place[], count: number): (string | number)[][] =>
    places.filter(({ isRemoved }) => !isRemoved).map(({ rights }) => [rights.group, rights.weight, count]);
  const changes = [...counted(before, -1), ...counted(after, 1)];
  if (changes.length === 0) return;
  await sql`insert into headcounts ${queryOf(changes)} on conflict do update set voters = voters + excluded.voters`.execute(
    db,
  );
}

/** Everybody who may vote, even if a folder from a backup does not know them. */
export async function countEligible(db: Database): Promise<Headcount[]> {
  const source = sql`headcounts where voters > 0`;
  const rows = await selectRows<[string, number, number]>(db, "voter_group, weight, voters", source, "weight");
  return rows.map(([group, weight, count]) => ({ group, weight, count }));
}

/** The credentials that the roll has had, and that no longer vote. */
export async function listVoidCredentials(db: Database): Promise<string[]> {
  const removed = await selectPlaces(db, sql`is_removed = 1`);
  const replaced = await selectPlaces(db, sql`later_credentials <> '[]' and not is_removed`);
  return [
    ...removed.flatMap(({ credentials }) => credentials),
    ...replaced.flatMap(({ credentials }) => credentials.slice(0, -1)),
  ];
}
