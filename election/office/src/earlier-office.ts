/** Reading the team and the voters from another election's office folder, which may be finished. That folder does not change. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { boardSourceOf } from "@ostrakon/observer";
import {
  certificatePolicyOf,
  isCeremonyMessage,
  isSigned,
  messageHash,
  setUp,
  signingBaseOf,
} from "@ostrakon/protocol";
import type { BoardSource, Manifest2, Message, MessageKind, OfficeBody } from "@ostrakon/protocol";
import { digestOf } from "@ostrakon/protocol/encoding";
import { BOARD_FILE, parseSignedEntry, UnavailableError } from "@ostrakon/transport";
import { type Environment, type StoredElection } from "./context.js";
import { appointmentInForce, manifestInForce } from "./drafts.js";
import { collectMembers, isStillWithheld } from "./members.js";
import { OfficeError, zoned } from "./office-error.js";
import type { Listing } from "./packed-list.js";
import { officeDatabase, recordFolderIn } from "./storage/folder.js";
import { ELECTION_SETTING } from "./storage/schema.js";
import { OfficeStore, type ReadScope } from "./storage/store.js";
import type { OwnTeam } from "./team.js";
import type { ListedVoter } from "./voter-list/list.js";

export interface EarlierOffice {
  readonly folder: string;
  readonly manifest: Manifest2;
  readonly boxUrl: string;
  readonly codeServiceToken: string | undefined;
  readonly team: OwnTeam;
  readonly roster: Omit<OfficeBody<"guardians">, "sequence">;
  /** The guardians' messages, in an order in which a board takes them. */
  readonly ceremony: readonly Message[];
  /** Those who have not been removed. */
  readonly voters: Listing<ListedVoter>;
}

const STEPS: readonly MessageKind[] = ["guardian-key", "guardian-shares", "guardian-confirmation"];
/** Keeps a long board's ballots from being parsed. */
const MAY_BE_CEREMONY = /"kind":"(guardian-|presence")/;

async function withFolder<T>(
  folder: string,
  scope: ReadScope,
  work: (store: OfficeStore, stored: StoredElection) => Promise<T>,
): Promise<T> {
  const file = officeDatabase(folder);
  const store = existsSync(file) ? await OfficeStore.openToRead(file, scope) : undefined;
  try {
    const stored = await store?.readSetting<StoredElection>(ELECTION_SETTING);
    if (!store || !stored) throw new OfficeError("like-no-election", { folder });
    return await work(store, stored);
  } finally {
    await store?.close();
  }
}

/** The address of the ballot box that the office in this folder uses. */
export const readBoxUrl = (folder: string): Promise<string> =>
  withFolder(folder, "settings", (_, { boxUrl }) => Promise.resolve(boxUrl));

/** Each guardian's latest message of each kind from `from` on. It reads the folder's copy, and then what the box has beyond. */
async function readCeremony(
  { manifest, roster, folder }: Pick<EarlierOffice, "manifest" | "roster" | "folder">,
  box: BoardSource,
  from: number,
): Promise<Message[]> {
  const base = signingBaseOf(setUp(manifest), { guardians: roster.keys, guardianNames: roster.names }, "presence");
  const found = new Map<string, Message>();
  let position = from;
  async function read(source: BoardSource): Promise<void> {
    for await (const line of source(position)) {
      position++;
      const entry = MAY_BE_CEREMONY.test(line) ? parseSignedEntry(line, manifest) : undefined;
      if (!entry || !isCeremonyMessage(entry.kind)) continue;
      const { kind, body, signature } = entry;
      const hash = messageHash(base, kind, digestOf(body));
      const author = roster.keys.find((key) => isSigned(key, hash, signature));
      if (author) found.set(`${kind} ${author}`, { kind, body, signature });
    }
  }
  const inOrder = (kinds: readonly MessageKind[]): Message[] =>
    kinds.flatMap((kind) => roster.keys.flatMap((key) => found.get(`${kind} ${key}`) ?? []));
  const isWhole = (): boolean => inOrder(STEPS).length === STEPS.length * roster.keys.length;

  const record = recordFolderIn(folder);
  if (existsSync(join(record, BOARD_FILE))) await read(boardSourceOf(record));
  await read(box).catch((error: unknown) => {
    // That box may be gone. All that it could add is a later presence, which a roll call makes up for.
    if (!(error instanceof UnavailableError && isWhole())) throw error;
  });
  if (!isWhole()) throw new OfficeError("like-ceremony-unfinished", { folder });
  return inOrder([...STEPS, "presence"]);
}

export const readEarlierOffice = (environment: Environment, folder: string): Promise<EarlierOffice> =>
  withFolder(folder, "all", async (store, stored) => {
    const { boxUrl, codeServiceToken, laterTeams = [] } = stored;
    const { messages } = await store.readMessageLog();
    const manifest = manifestInForce(stored.manifest, messages);
    if (manifest.format === 1) throw new OfficeError("like-format-1", { folder });
    // The roster comes from the office's own messages, or a box could put guardians of its own in their place.
    const appointment = appointmentInForce(stored.manifest, messages);
    if (!appointment) throw new OfficeError("like-ceremony-unfinished", { folder });
    const key = [stored.team, ...laterTeams].find((each) => each?.key.public === manifest.team.office)?.key;
    if (!key && manifest.team.expires < environment.now().toISOString())
      throw new OfficeError("team-term-over", { expires: zoned(manifest, manifest.team.expires) });
    if (!key) throw new OfficeError("like-key-missing", { folder });
    const roster = { keys: appointment.body.keys, names: appointment.body.names };
    const box = environment.transport.box(boxUrl).board(manifest.id);
    const ceremony = await readCeremony({ manifest, roster, folder }, box, appointment.receipt.position);
    const certificates = certificatePolicyOf(manifest);
    const voters = await collectMembers({ store }, (member) => ({
      ...member.listed,
      withheld: isStillWithheld({ certificates }, member),
    }));
    const team = { key, keys: manifest.team.keys, expires: manifest.team.expires };
    return { folder, manifest, boxUrl, codeServiceToken, team, roster, ceremony, voters };
  });
