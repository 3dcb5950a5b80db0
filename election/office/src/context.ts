/** What the office's steps work with. */
import type { Engine } from "@ostrakon/crypto-lib";
import type { Messages } from "@ostrakon/locales/office";
import { certificatePolicyOf, type CertificatePolicy, type Manifest, type Status } from "@ostrakon/protocol";
import type { BoxPort, CodeServicePort, Transport, UpkeepPort } from "@ostrakon/transport";
import { OfficeError, problemOf, withCode, type OfficeProblem } from "./office-error.js";
import { OfficeSigner, type OfficeIdentity } from "./signer.js";
import { recordFolderIn, withStore, type KeptStore } from "./storage/folder.js";
import type { LockName } from "./storage/lock.js";
import { ELECTION_SETTING } from "./storage/schema.js";
import type { OfficeStore } from "./storage/store.js";
import type { OwnTeam } from "./team.js";

export type OfficeTask = keyof Messages["tasks"];

/** What one call of the service has before it opens the folder. */
export interface Environment {
  readonly folder: string;
  readonly kept: KeptStore;
  readonly transport: Transport;
  readonly now: () => Date;
  readonly getEngine: () => Engine | Promise<Engine>;
  readonly signal?: AbortSignal;
  /** Returns the function that reports this task's progress. That function throws once the caller has aborted. */
  readonly progress: (task: OfficeTask) => (done: number, total: number) => void;
  readonly warn: (warning: OfficeProblem) => void;
}

/** The environment, with the folder's election and its servers. */
export interface OfficeContext extends Environment {
  readonly store: OfficeStore;
  readonly signer: OfficeSigner;
  /** The manifest in force. Reconciling can bring a later draft, which changes `certificates` and `codeService` too. */
  readonly manifest: Manifest;
  /** Undefined where voters have codes. */
  readonly certificates: CertificatePolicy | undefined;
  readonly boxUrl: string;
  readonly box: BoxPort;
  readonly upkeep: UpkeepPort;
  readonly codeService: CodeServicePort | undefined;
  /** The folder with the office's copy of the board. */
  readonly record: string;
}

export interface StoredElection extends OfficeIdentity {
  readonly boxUrl: string;
  /** An election of format 1 has none. */
  readonly team?: OwnTeam;
  /** The teams that drafts have named, or were about to. */
  readonly laterTeams?: readonly OwnTeam[];
  /** The box's token is needed only once, and is not kept. */
  readonly codeServiceToken?: string;
}

type Folder = Pick<OfficeContext, "store" | "folder">;

export async function readStoredElection({ store, folder }: Folder): Promise<StoredElection> {
  const stored = await store.readSetting<StoredElection>(ELECTION_SETTING);
  if (!stored) throw new OfficeError("no-election", { folder });
  return stored;
}

/** It needs the lock `board`. Only a context that is loaded afterwards sees the change. */
export async function changeStoredElection(
  folder: Folder,
  change: (stored: StoredElection) => StoredElection,
): Promise<void> {
  await folder.store.writeSetting(ELECTION_SETTING, change(await readStoredElection(folder)));
}

export async function loadContext(environment: Environment, store: OfficeStore): Promise<OfficeContext> {
  const { folder, transport } = environment;
  const stored = await readStoredElection({ store, folder });
  if ("finished" in stored) throw new OfficeError("finished");
  const { boxUrl, codeServiceToken } = stored;
  const box = transport.box(boxUrl);
  const signer = new OfficeSigner(box, stored, await store.readMessageLog(), (url) =>
    transport.codeService(url, codeServiceToken),
  );
  return {
    ...environment,
    store,
    signer,
    get manifest() {
      return signer.manifest;
    },
    get certificates() {
      return certificatePolicyOf(signer.manifest);
    },
    boxUrl,
    box,
    upkeep: transport.upkeep(boxUrl),
    get codeService() {
      return signer.codeService;
    },
    record: recordFolderIn(folder),
  };
}

/** Opens the folder for `work`. Only work under the lock `board` may publish anything. */
export const withContext = <T>(
  environment: Environment,
  lock: LockName | undefined,
  work: (context: OfficeContext) => Promise<T>,
): Promise<T> => withStore(environment, lock, async (store) => work(await loadContext(environment, store)));

export async function fetchStatus({ box, boxUrl, manifest, record }: OfficeContext): Promise<Status> {
  const status = await box.status(manifest.id);
  if (status) return status;
  throw new OfficeError("election-lost", { url: boxUrl, record });
}

/** Runs what follows a step that has succeeded. A failure must not make that step look undone, so it only warns. */
export async function tryOrWarn(
  context: OfficeContext,
  warning: "copy-not-updated" | "closed-but-unread" | "codes-not-retired" | "tables-not-erased" | "service-not-ended",
  work: (context: OfficeContext) => Promise<unknown>,
): Promise<void> {
  try {
    await work(context);
  } catch (error) {
    const cause = withCode(error) as Error;
    context.warn(problemOf(warning));
    context.warn(cause instanceof OfficeError ? cause.problem : problemOf("failed", { detail: cause.message }));
  }
}
