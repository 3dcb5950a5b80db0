/** The office folder: making one, and working in it. */
import { existsSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { bytesToHex } from "@noble/hashes/utils.js";
import type { Random } from "@ostrakon/prng";
import { canonicalJson, clockDisagreement, guardianLink, type Status } from "@ostrakon/protocol";
import { outageOf } from "@ostrakon/server-kit/database";
import { BoxClient, CodeServiceClient, UpkeepClient } from "@ostrakon/transport/http";
import type { Draft } from "../election-file/draft.js";
import { OfficeError } from "../office-error.js";
import { OfficeSigner, type Charter } from "../office.js";
import { lockFolder, type LockName } from "./lock.js";
import { OfficeStore } from "./store.js";

export const officeDatabase = (folder: string): string => join(folder, "office.sqlite");

export const makeOfficeFolder = (folder: string): Promise<unknown> => mkdir(folder, { recursive: true, mode: 0o700 });

export interface Server {
  /** As voters reach it. */
  readonly url: string;
  readonly token: string;
}

interface Stored extends Charter {
  readonly boxUrl: string;
  /** The box's token is needed only once, and is not kept. */
  readonly codeServiceToken?: string;
}

/** How long work and surprises reach the officer. */
export interface Reporter {
  progress(label: string): { update(done: number, total: number): void; end(): void };
  warn(message: string): void;
}

/** An open office folder. */
export interface OfficeContext {
  readonly folder: string;
  readonly store: OfficeStore;
  readonly office: OfficeSigner;
  readonly box: BoxClient;
  readonly upkeep: UpkeepClient;
  readonly boxUrl: string;
  readonly codeService: CodeServiceClient | undefined;
  readonly report: Reporter;
}

async function withStore<T>(
  folder: string,
  lock: LockName | undefined,
  work: (store: OfficeStore) => Promise<T>,
): Promise<T> {
  const store = await OfficeStore.open(officeDatabase(folder));
  let unlock: (() => void) | undefined;
  try {
    unlock = lock && (await lockFolder(folder, lock));
    return await work(store);
  } catch (error) {
    throw outageOf(error) ?? error;
  } finally {
    await store.close();
    unlock?.();
  }
}

async function deskOf(folder: string, store: OfficeStore, stored: Stored, report: Reporter): Promise<OfficeContext> {
  const { boxUrl, manifest, seed, codeServiceToken } = stored;
  const box = new BoxClient(boxUrl, fetch);
  const codeService = manifest.codeService && new CodeServiceClient(manifest.codeService.url, fetch, codeServiceToken);
  return {
    folder,
    store,
    office: new OfficeSigner(box, { manifest, seed }, await store.journal(), codeService),
    box,
    upkeep: new UpkeepClient(boxUrl, fetch),
    boxUrl,
    codeService,
    report,
  };
}

/** Puts an election onto a box, and keeps its office in `folder`. */
export async function createDesk(
  folder: string,
  draft: Draft,
  { random, box, codeService }: { random: Random; box: Server; codeService?: Server },
): Promise<OfficeSigner> {
  await makeOfficeFolder(folder);
  return withStore(folder, "board", async (store) => {
    if (await store.setting("charter"))
      throw new OfficeError(`${folder} holds an election already. Name another folder with --office.`);
    const clock = await new UpkeepClient(box.url, fetch).clock();
    const fault = clock && clockDisagreement(new Date(clock), new Date(), draft.timezone);
    if (fault) throw new OfficeError(`Nothing was signed. ${fault}`);
    const office = await OfficeSigner.found(new BoxClient(box.url, fetch), draft, {
      random,
      operatorToken: box.token,
      trial: false,
      codeService: codeService && {
        url: codeService.url,
        client: new CodeServiceClient(codeService.url, fetch, codeService.token),
      },
    });
    await store.set("charter", {
      ...office.charter,
      boxUrl: box.url,
      codeServiceToken: codeService?.token,
    } satisfies Stored);
    return office;
  });
}

/** Only work under the lock `board` may have the office say anything. */
export async function atDesk<T>(
  folder: string,
  { lock, report }: { lock?: LockName; report: Reporter },
  work: (desk: OfficeContext) => Promise<T>,
): Promise<T> {
  const missing = new OfficeError(
    `${folder} holds no election. Name its folder with --office, or begin one with: ostrakon election create FILE --box URL`,
  );
  if (!existsSync(officeDatabase(folder))) throw missing;
  return withStore(folder, lock, async (store) => {
    const stored = await store.setting<Stored>("charter");
    if (!stored) throw missing;
    return work(await deskOf(folder, store, stored, report));
  });
}

/** Has the office use another address for its box from now on. The desk that is given back already does. */
export async function moveBox(desk: OfficeContext, boxUrl: string): Promise<OfficeContext> {
  const { folder, store, office, report } = desk;
  const status = await new BoxClient(boxUrl, fetch).status(office.manifest.id);
  if (!status || canonicalJson(status.manifest) !== canonicalJson(office.manifest)) {
    throw new OfficeError(
      `The ballot box at ${boxUrl} does not have this election, so nothing was changed. Its operator must first restore the old box there. ${restoreAdviceAt(desk, true)}`,
    );
  }
  const stored: Stored = { ...office.charter, ...(await store.setting<Stored>("charter")), boxUrl };
  await store.set("charter", stored);
  return deskOf(folder, store, stored, report);
}

/** The office's copy of the board. It holds no secret, unlike the folder around it. */
export const recordFolderAt = ({ folder }: OfficeContext): string => join(folder, "record");

/** How the box gets the office's copy of the board. A new box also needs the old one's key, which is in its backups. */
export const restoreAdviceAt = (desk: OfficeContext, isNewBox = false): string =>
  `Send the box's operator the folder ${recordFolderAt(desk)}, and nothing else of the office's. It holds no secret. The operator then runs: ostrakon box restore${isNewBox ? " BACKUP" : ""} --record FOLDER`;

export async function fetchStatus(desk: OfficeContext): Promise<Status> {
  const { box, boxUrl, office } = desk;
  const status = await box.status(office.manifest.id);
  if (status) return status;
  throw new OfficeError(`The ballot box at ${boxUrl} no longer has this election. ${restoreAdviceAt(desk, true)}`);
}

/** Once the office has opened the election. */
export const fingerprintAt = ({ office }: OfficeContext): string | undefined =>
  office.accepted("open").at(0)?.body.fingerprint;

export const guardianLinkOf = ({ boxUrl, office }: OfficeContext): string =>
  guardianLink(boxUrl, office.manifest.id, bytesToHex(office.setup.HB));
