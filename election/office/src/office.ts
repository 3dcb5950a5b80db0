import type { Engine } from "@ostrakon/crypto-lib";
import type { GuardianCard } from "@ostrakon/guardian";
import type { Build } from "@ostrakon/observer";
import type { Manifest } from "@ostrakon/protocol";
import { backUp, restore } from "@ostrakon/server-kit/database";
import type { Transport } from "@ostrakon/transport";
import { updateCopy } from "./board-copy.js";
import { beginTally, closeElection, extendElection, type CloseOptions } from "./closing.js";
import { fetchStatus, tryOrWarn, withContext } from "./context.js";
import type { Environment, OfficeContext, OfficeTask } from "./context.js";
import { createElection, type CreateOptions } from "./creation.js";
import { listNotVoted, readCodeStatus, readCodeStatusTable } from "./delivery/code-status.js";
import type { CodeStatus, NotVoted } from "./delivery/code-status.js";
import { planMailing, previewOf, type MailingOptions, type MailKind, type MailPreview } from "./delivery/mailing.js";
import { exportCodes, printSheets, revealCodes } from "./delivery/on-paper.js";
import type { RevealedCode, SaveFile, Selection, Written } from "./delivery/on-paper.js";
import { sendMailing, type Mailed, type Pace } from "./delivery/sending.js";
import type { SmtpSettings } from "./delivery/smtp-settings.js";
import { Smtp } from "./delivery/smtp.js";
import type { Draft } from "./election-file/draft.js";
import { importVoters, type Imported, type ImportedList, type ImportOptions } from "./import.js";
import { findNextSteps } from "./next-steps.js";
import { OfficeError, withCode, type OfficeProblem } from "./office-error.js";
import { appointGuardians, openElection } from "./opening.js";
import { fetchOverview, inspectElection, type Overview } from "./overview.js";
import { reconcile } from "./reconcile.js";
import { exportRecord, type ExportedRecord } from "./record-export.js";
import { recordPages } from "./record-pages.js";
import { catchUp, changeBoxUrl } from "./recovery.js";
import { makeOfficeFolder, officeDatabase, type KeptStore } from "./storage/folder.js";
import type { LockName } from "./storage/lock.js";
import { SCHEMA } from "./storage/schema.js";
import { addVoter, replaceVoter, type AddOptions, type ChangedVoter, type ReplaceOptions } from "./voter-changes.js";
import type { VoterFields } from "./voter-list/voter.js";

/** Every method takes these among its options. Those given to the constructor are the defaults. */
export interface CallOptions {
  /** Stops long work with the problem `interrupted`. Calling the method again goes on from there. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: { task: OfficeTask; done: number; total: number }) => void;
  /** Hears each warning as it arises, also in a call that then fails. */
  readonly onWarning?: (warning: OfficeProblem) => void;
}

export interface OfficeOptions extends CallOptions {
  /** Holds one election: the office's seed, its voters, and its copy of the board. */
  readonly folder: string;
  readonly transport: Transport;
  /** Called only by the steps that compute, and perhaps several times. The caller closes the engine. */
  readonly getEngine: () => Engine | Promise<Engine>;
  readonly now?: () => Date;
  /**
   * A step ends by bringing the office's copy of the board up to date, which can take minutes. With this, it resolves
   * first, and the caller is handed that work to run once it has shown the result.
   */
  readonly deferCopy?: (update: () => Promise<unknown>) => void;
}

/** What a method resolves to: plain data, with the call's warnings. */
export type Result<T> = Promise<T & { readonly warnings: OfficeProblem[] }>;

export type MailOptions = MailingOptions & Pace & CallOptions;
type WithNext<T> = T & Pick<Overview, "next">;
/** Saves lines that come with their line ends. */
type SaveLines = (lines: AsyncIterable<string>) => Promise<void>;

const addNextSteps = async <T>(context: OfficeContext, result: T): Promise<WithNext<T>> => ({
  ...result,
  next: await findNextSteps(context, await fetchStatus(context)),
});

/**
 * Everything that an election officer does. Each method takes the lock that it needs, and can be
 * called again after an interruption. A foreseen failure is an `OfficeError`.
 */
export class Office {
  readonly #options: OfficeOptions;
  readonly #kept: KeptStore = {};

  constructor(options: OfficeOptions) {
    this.#options = options;
  }

  /**
   * Closes the database, which stays open from the first call. Only this is sure to wipe a removed voter from the files. No
   * call may be under way, and a later one opens the database again.
   */
  async release(): Promise<void> {
    const store = this.#kept.store;
    delete this.#kept.store;
    await (await store)?.close();
  }

  /** Puts an election onto a ballot box, and makes the folder. */
  create(draft: Draft, options: CreateOptions & CallOptions): Result<Overview> {
    return this.#call(options, async (environment) => {
      await createElection(environment, draft, options);
      return withContext(environment, undefined, this.#keepingCopy(fetchOverview));
    });
  }

  /** Reads the manifest from the folder, without asking the box. */
  async readManifest(): Promise<Manifest> {
    return (await this.#open({}, undefined, ({ manifest }) => Promise.resolve({ manifest }))).manifest;
  }

  overview(options: CallOptions = {}): Result<Overview> {
    return this.#open(options, undefined, this.#keepingCopy(inspectElection));
  }

  /** Takes the cards of all the guardians at once. */
  appointGuardians(cards: readonly (string | GuardianCard)[], options: CallOptions = {}): Result<Overview> {
    return this.#step(options, (context) => appointGuardians(context, cards));
  }

  /** Before the opening, the list replaces the old one. After it, only its newcomers are added to the roll. */
  importVoters(list: ImportedList, options: ImportOptions & CallOptions = {}): Result<WithNext<Imported>> {
    return this.#change(options, async (context) => addNextSteps(context, await importVoters(context, list, options)));
  }

  addVoter(voter: VoterFields, options: AddOptions & CallOptions = {}): Result<WithNext<ChangedVoter>> {
    return this.#change(options, async (context) => addNextSteps(context, await addVoter(context, voter, options)));
  }

  /** Gives a voter a new code, or a certificate holder another identity. The old one stops working. */
  replaceVoter(idOrAddress: string, options: ReplaceOptions & CallOptions = {}): Result<ChangedVoter> {
    return this.#change(options, (context) => replaceVoter(context, idOrAddress, options));
  }

  /** Records the pages, enrols the voters, and lets voting begin at the opening time. A trial needs no `pages`. */
  open(options: { readonly pages?: Build } & CallOptions = {}): Result<Overview> {
    return this.#change(options, async (context) => {
      const ceremony = await openElection(context, options.pages);
      return { ...(await fetchOverview(context)), ceremony };
    });
  }

  /** Signs for the pages that the box serves after an upgrade. `isNew` is false if the board had them already. */
  recordPages(pages: Build, options: CallOptions = {}): Result<{ digest: string; isNew: boolean }> {
    return this.#change(options, async (context) => {
      if ((await reconcile(context)).phase === "counted") throw new OfficeError("already-counted");
      return { digest: pages.digest, isNew: await recordPages(context, pages) };
    });
  }

  /** Mails invitations or reminders to the voters who are due for one. An abort ends the run after the current mail. */
  sendMail(kind: MailKind, server: SmtpSettings, options: MailOptions = {}): Result<Mailed> {
    return this.#call(options, (environment) => {
      const smtp = new Smtp(server);
      return withContext(environment, "codes", async (context) =>
        sendMailing(context, smtp, await planMailing(context, kind, options), options),
      );
    });
  }

  /** What `sendMail` would send. */
  previewMail(kind: MailKind, options: MailOptions = {}): Result<MailPreview> {
    return this.#open(options, undefined, async (context) => previewOf(await planMailing(context, kind, options)));
  }

  /** Hands `save` HTML files with a sheet for each voter, and notes those codes as handed out. */
  printSheets(save: SaveFile, options: Selection & CallOptions = {}): Result<Written> {
    return this.#open(options, undefined, (context) => printSheets(context, options, save));
  }

  /** Hands `save` one CSV file for a mail merge, and notes those codes as handed out. */
  exportCodes(save: SaveFile, options: Selection & CallOptions = {}): Result<Written> {
    return this.#open(options, undefined, (context) => exportCodes(context, options, save));
  }

  /** Gives voters' secret codes to a caller that plays the voters. It notes nothing, and does not ask the box. */
  revealCodes(options: Selection & CallOptions = { all: true }): Result<{ voters: RevealedCode[] }> {
    return this.#open(options, undefined, async (context) => ({ voters: await revealCodes(context, options) }));
  }

  codeStatus(options: CallOptions = {}): Result<CodeStatus> {
    return this.#open(options, undefined, readCodeStatus);
  }

  /** The code status as rows of CSV, which can be imported as the voter list of another election. */
  codeStatusTable(options: CallOptions = {}): Result<{ rows: string[] }> {
    return this.#open(options, undefined, async (context) => ({ rows: await readCodeStatusTable(context) }));
  }

  listNotVoted(options: CallOptions = {}): Result<NotVoted> {
    return this.#open(options, undefined, listNotVoted);
  }

  /** Moves the closing time later. `time` is written as in an election file. */
  extend(time: string, options: CallOptions = {}): Result<Overview> {
    return this.#step(options, (context) => extendElection(context, time));
  }

  close(options: CloseOptions & CallOptions = {}): Result<Overview> {
    return this.#step(options, (context) => closeElection(context, options));
  }

  /** Has the guardians decrypt. With `guardians`, by name or number, it begins anew with those. */
  beginTally(options: { readonly guardians?: readonly string[] } & CallOptions = {}): Result<Overview> {
    return this.#step(options, (context) => beginTally(context, options.guardians));
  }

  /** Hands `save` the lines of the record. */
  exportRecord(save: SaveLines, options: CallOptions = {}): Result<ExportedRecord> {
    return this.#open(options, undefined, (context) => exportRecord(context, save));
  }

  /** Hands `save` the lines of a backup. Whoever has them can act as this office. */
  backUp(save: SaveLines, options: CallOptions = {}): Result<{ backupTime: string }> {
    return this.#open(options, undefined, async ({ folder, progress }) => ({
      backupTime: (await backUp(officeDatabase(folder), SCHEMA, save, progress("back-up"))).time,
    }));
  }

  /** Makes the folder from a backup's lines, which it reads twice. It needs no box, and `recover` should follow. */
  restore(readLines: () => AsyncIterable<string>, options: CallOptions = {}): Result<{ backupTime: string }> {
    return this.#call(options, async ({ folder, progress }) => {
      await makeOfficeFolder(folder);
      return { backupTime: (await restore(officeDatabase(folder), SCHEMA, readLines, progress("restore"))).time };
    });
  }

  /** Catches up with the board after `restore`, and warns of what the backup lacked. */
  recover(options: CallOptions = {}): Result<Overview> {
    return this.#step(options, catchUp);
  }

  /** Goes on with the same ballot box at another address, and then does as `recover`. */
  moveBox(url: string, options: CallOptions = {}): Result<Overview & { moved: boolean }> {
    return this.#open(options, "board", async (before) => {
      const after = await changeBoxUrl(before, url);
      await catchUp(after);
      return { ...(await this.#keepingCopy(fetchOverview)(after)), moved: after.boxUrl !== before.boxUrl };
    });
  }

  /** Runs a change to the board, and resolves to the overview after it. */
  #step(options: CallOptions, work: (context: OfficeContext) => Promise<void>): Result<Overview> {
    return this.#change(options, (context) => work(context).then(() => fetchOverview(context)));
  }

  #change<T>(options: CallOptions, work: (context: OfficeContext) => Promise<T>): Result<T> {
    return this.#open(options, "board", this.#keepingCopy(work));
  }

  /** The same work, followed by bringing the office's copy of the board up to date. */
  #keepingCopy<T>(work: (context: OfficeContext) => Promise<T>): typeof work {
    const { deferCopy } = this.#options;
    const update = (context: OfficeContext): Promise<void> => tryOrWarn(context, "copy-not-updated", updateCopy);
    return async (context) => {
      const result = await work(context);
      if (deferCopy) deferCopy(() => this.#open({}, undefined, (later) => update(later).then(() => ({}))));
      else await update(context);
      return result;
    };
  }

  #open<T>(options: CallOptions, lock: LockName | undefined, work: (context: OfficeContext) => Promise<T>): Result<T> {
    return this.#call(options, (environment) => withContext(environment, lock, work));
  }

  async #call<T>(options: CallOptions, work: (environment: Environment) => Promise<T>): Result<T> {
    const { folder, transport, getEngine, now = () => new Date(), ...defaults } = this.#options;
    const { signal = defaults.signal, onProgress = defaults.onProgress, onWarning = defaults.onWarning } = options;
    const warnings: OfficeProblem[] = [];
    const warn = (warning: OfficeProblem): void => {
      warnings.push(warning);
      onWarning?.(warning);
    };
    const progress = (task: OfficeTask) => (done: number, total: number) => {
      onProgress?.({ task, done, total });
      if (signal?.aborted) throw new OfficeError("interrupted");
    };
    try {
      if (signal?.aborted) throw new OfficeError("interrupted");
      return {
        ...(await work({ folder, kept: this.#kept, transport, getEngine, now, signal, warn, progress })),
        warnings,
      };
    } catch (error) {
      throw withCode(error);
    }
  }
}
