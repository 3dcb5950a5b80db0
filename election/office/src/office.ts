import type { GuardianCard } from "@ostrakon/guardian";
import type { Build } from "@ostrakon/observer";
import type { Manifest, Text } from "@ostrakon/protocol";
import { backUpOffice, restoreOffice, type BackupOptions, type RestoreOptions } from "./backup.js";
import type { BallotFate } from "./ballot-fate.js";
import { publishRevocations, type PublishedList } from "./certificates/revocation-lists.js";
import { beginTally, closeElection, type CloseOptions } from "./closing.js";
import { fetchStatus, readStoredElection, withContext, type Environment, type OfficeContext } from "./context.js";
import { createElection, type CreateOptions } from "./creation.js";
import { cancelElection, giveNotice, startVoting, withdrawOption, type CancelOptions } from "./deeds.js";
import { listNotVoted, readCodeStatus, readCodeStatusTable } from "./delivery/code-status.js";
import type { CodeStatus, NotVoted } from "./delivery/code-status.js";
import { planMailing, previewOf, type MailingOptions, type MailKind, type MailPreview } from "./delivery/mailing.js";
import { exportCodes, printSheets, revealCodes } from "./delivery/on-paper.js";
import type { RevealedCode, SaveFile, Selection, Written } from "./delivery/on-paper.js";
import { sendMailing, type Mailed, type Pace } from "./delivery/sending.js";
import type { SmtpSettings } from "./delivery/smtp-settings.js";
import { Smtp } from "./delivery/smtp.js";
import { manifestInForce } from "./drafts.js";
import type { Draft } from "./election-file/draft.js";
import { extendElection } from "./extending.js";
import { finishElection, readFinishedOverview, type Finished, type FinishOptions } from "./finishing.js";
import { importVoters, type Imported, type ImportedList, type ImportOptions } from "./import.js";
import { findNextSteps } from "./next-steps.js";
import { OfficeCalls, type CallOptions, type Result } from "./office-calls.js";
import { OfficeError } from "./office-error.js";
import { appointGuardians, openElection } from "./opening.js";
import { fetchOverview, inspectElection, type Overview } from "./overview.js";
import type { Listing } from "./packed-list.js";
import { exportRecord, type ExportedRecord } from "./record-export.js";
import { recordPages } from "./record-pages.js";
import { catchUp, changeBoxUrl } from "./recovery.js";
import { correctVoter, removeVoter, type CorrectedVoter, type Correction, type RemovedVoter } from "./removing.js";
import { replaceVoter, type ReplaceOptions } from "./replacing.js";
import { prepareMessage, type ConfirmOptions } from "./stage.js";
import { withStore } from "./storage/folder.js";
import { updateElection, type Updated, type UpdateOptions } from "./updating.js";
import { addVoter, type AddedVoter, type AddOptions, type ChangedVoter } from "./voter-changes.js";
import type { VoterFields } from "./voter-list/voter.js";
import { listWriteIns, mergeWriteIns, type MergeOptions, type MergeSource } from "./write-ins/merging.js";
import type { TableOptions, WrittenNames } from "./write-ins/merging.js";
import type { MergePlan } from "./write-ins/rulings.js";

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
export class Office extends OfficeCalls {
  /** Puts an election onto a ballot box, and makes the folder. `listed` is how many voters it has taken over. */
  create(draft: Draft, options: CreateOptions & CallOptions): Result<Overview & { listed: number }> {
    return this.call(options, async (environment) => {
      await createElection(environment, draft, options);
      return withContext(environment, undefined, async (context) => ({
        ...(await this.keepingCopy(fetchOverview)(context)),
        listed: await context.store.count("voters"),
      }));
    });
  }

  /** Puts a changed election file in the place of the last one, until the opening begins. */
  update(draft: Draft, options: UpdateOptions & CallOptions): Result<Overview & Updated> {
    return this.change(options, async (context) => {
      const updated = await updateElection(context, draft, options);
      return { ...(await fetchOverview(context)), ...updated };
    });
  }

  /** Reads the manifest from the folder, without asking the box. The folder may be finished. */
  async readManifest(): Promise<Manifest> {
    const read = (environment: Environment): Promise<{ manifest: Manifest }> =>
      withStore(environment, undefined, async (store) => {
        const { manifest } = await readStoredElection({ ...environment, store });
        return { manifest: manifestInForce(manifest, (await store.readMessageLog()).messages) };
      });
    return (await this.call({}, read)).manifest;
  }

  overview(options: CallOptions = {}): Result<Overview> {
    const inspect = async (environment: Environment): Promise<Overview> =>
      (await readFinishedOverview(environment)) ??
      withContext(environment, undefined, this.keepingCopy(inspectElection));
    return this.call(options, inspect);
  }

  /** Takes the cards of all the guardians at once. Others can be appointed until the first guardian has dealt. */
  appointGuardians(cards: readonly (string | GuardianCard)[], options: CallOptions = {}): Result<Overview> {
    return this.step(options, (context) => appointGuardians(context, cards));
  }

  /** Before the opening, the list replaces the old one. After it, only its newcomers are added to the roll. */
  importVoters(list: ImportedList, options: ImportOptions & CallOptions = {}): Result<WithNext<Imported>> {
    return this.change(options, async (context) => addNextSteps(context, await importVoters(context, list, options)));
  }

  addVoter(voter: VoterFields, options: AddOptions & CallOptions = {}): Result<WithNext<AddedVoter>> {
    return this.change(options, async (context) => addNextSteps(context, await addVoter(context, voter, options)));
  }

  /** Gives a voter a new code, or a certificate holder another identity. The old one stops working. */
  replaceVoter(
    idOrAddress: string,
    options: ReplaceOptions & CallOptions = {},
  ): Result<WithNext<ChangedVoter & BallotFate>> {
    return this.change(options, async (context) =>
      addNextSteps(context, await replaceVoter(context, idOrAddress, options)),
    );
  }

  /** Takes a voter off the roll, and annuls their ballot. Before the opening, it only takes them off the list. */
  removeVoter(idOrAddress: string, options: ConfirmOptions & CallOptions = {}): Result<WithNext<RemovedVoter>> {
    return this.change(options, async (context) =>
      addNextSteps(context, await removeVoter(context, idOrAddress, options)),
    );
  }

  /** Gives a voter another weight or group, and annuls their ballot. */
  correctVoter(
    idOrAddress: string,
    options: Correction & ConfirmOptions & CallOptions,
  ): Result<WithNext<CorrectedVoter>> {
    return this.change(options, async (context) =>
      addNextSteps(context, await correctVoter(context, idOrAddress, options)),
    );
  }

  /** Records the pages, enrols the voters, and lets voting begin at the opening time. A trial needs no `pages`. */
  open(options: { readonly pages?: Build } & CallOptions = {}): Result<Overview> {
    return this.change(options, async (context) => {
      const ceremony = await openElection(context, options.pages);
      return { ...(await fetchOverview(context)), ceremony };
    });
  }

  /** Signs for the pages that the box serves after an upgrade. `isNew` is false if the board had them already. */
  recordPages(pages: Build, options: CallOptions = {}): Result<{ digest: string; isNew: boolean }> {
    return this.change(options, async (context) => {
      if ((await prepareMessage(context)).phase === "counted") throw new OfficeError("already-counted");
      return { digest: pages.digest, isNew: await recordPages(context, pages) };
    });
  }

  /** Mails invitations or reminders to the voters who are due for one. An abort ends the run after the current mail. */
  sendMail(kind: MailKind, server: SmtpSettings, options: MailOptions = {}): Result<Mailed> {
    return this.call(options, (environment) => {
      const smtp = new Smtp(server);
      return withContext(environment, "codes", async (context) =>
        sendMailing(context, smtp, await planMailing(context, kind, options), options),
      );
    });
  }

  /** What `sendMail` would send. */
  previewMail(kind: MailKind, options: MailOptions = {}): Result<MailPreview> {
    return this.inFolder(options, undefined, async (context) => previewOf(await planMailing(context, kind, options)));
  }

  /** Hands `save` HTML files with a sheet for each voter, and notes those codes as handed out. */
  printSheets(save: SaveFile, options: Selection & CallOptions = {}): Result<Written> {
    return this.inFolder(options, undefined, (context) => printSheets(context, options, save));
  }

  /** Hands `save` one CSV file for a mail merge, and notes those codes as handed out. */
  exportCodes(save: SaveFile, options: Selection & CallOptions = {}): Result<Written> {
    return this.inFolder(options, undefined, (context) => exportCodes(context, options, save));
  }

  /** Gives voters' secret codes to a caller that plays the voters. It notes nothing, and does not ask the box. */
  revealCodes(options: Selection & CallOptions = { all: true }): Result<{ voters: RevealedCode[] }> {
    return this.inFolder(options, undefined, async (context) => ({ voters: await revealCodes(context, options) }));
  }

  codeStatus(options: CallOptions = {}): Result<CodeStatus> {
    return this.inFolder(options, undefined, readCodeStatus);
  }

  /** The code status as rows of CSV, which can be imported as the voter list of another election. */
  codeStatusTable(options: CallOptions = {}): Result<{ rows: Listing<string> }> {
    return this.inFolder(options, undefined, async (context) => ({ rows: await readCodeStatusTable(context) }));
  }

  listNotVoted(options: CallOptions = {}): Result<NotVoted> {
    return this.inFolder(options, undefined, listNotVoted);
  }

  /** Moves the closing time later. `time` is written as in an election file. */
  extend(time: string, options: CallOptions = {}): Result<Overview> {
    return this.step(options, (context) => extendElection(context, time));
  }

  /** Lets voting begin, in an election that opens on cue. */
  start(options: CallOptions = {}): Result<Overview> {
    return this.step(options, startVoting);
  }

  /** The option can no longer win. Each is named by its id or its name, and the result has the ids. */
  withdraw(
    contest: string,
    option: string,
    options: CallOptions = {},
  ): Result<Overview & { contest: string; option: string }> {
    return this.change(options, async (context) => {
      const withdrawal = await withdrawOption(context, { contest, option });
      return { ...(await fetchOverview(context)), ...withdrawal };
    });
  }

  /** Shows a text in the booth and the minutes. `translations` are by language tag. */
  giveNotice(text: string, options: { readonly translations?: Text } & CallOptions = {}): Result<Overview> {
    return this.step(options, (context) => giveNotice(context, text, options.translations));
  }

  /** Publishes an authority's revocation list. `certificates` lead from its issuer to one of the election's authorities. */
  addRevocations(
    list: Uint8Array,
    options: { readonly certificates?: readonly Uint8Array[] } & CallOptions = {},
  ): Result<WithNext<PublishedList>> {
    return this.change(options, async (context) =>
      addNextSteps(context, await publishRevocations(context, list, options.certificates)),
    );
  }

  /** Ends the election for good, with nothing decrypted. */
  cancel(options: CancelOptions & CallOptions = {}): Result<Overview> {
    return this.step(options, (context) => cancelElection(context, options));
  }

  close(options: CloseOptions & CallOptions = {}): Result<Overview> {
    return this.step(options, (context) => closeElection(context, options));
  }

  /** Shows how the count stands. In format 1 it has the guardians decrypt, and begins anew with any `guardians`. */
  beginTally(options: { readonly guardians?: readonly string[] } & CallOptions = {}): Result<Overview> {
    return this.step(options, (context) => beginTally(context, options.guardians));
  }

  /** What voters have written in, with suggestions, for each contest whose result waits for a merge. */
  listWriteIns(options: TableOptions & CallOptions = {}): Result<WithNext<WrittenNames>> {
    return this.inFolder(options, undefined, async (context) =>
      addNextSteps(context, await listWriteIns(context, options)),
    );
  }

  /** Signs one merge for each contest. `merged` leaves out those that the board had already. */
  mergeWriteIns(
    source: MergeSource,
    options: MergeOptions & CallOptions = {},
  ): Result<Overview & { merged: MergePlan[] }> {
    return this.change(options, async (context) => {
      const merged = await mergeWriteIns(context, source, options);
      return { ...(await fetchOverview(context)), merged };
    });
  }

  /** Hands `save` the lines of the record. */
  exportRecord(save: SaveLines, options: CallOptions = {}): Result<ExportedRecord> {
    return this.call(options, (environment) => exportRecord(environment, save));
  }

  /** Hands `save` the lines of a backup. Whoever has them and the password can act as this office. */
  backUp(save: SaveLines, options: BackupOptions & CallOptions): Result<{ backupTime: string }> {
    return this.inFolder(options, undefined, (context) => backUpOffice(context, save, options));
  }

  /** Makes the folder from a backup's lines, which it reads several times. It needs no box, and `recover` should follow. */
  restore(
    readLines: () => AsyncIterable<string>,
    options: RestoreOptions & CallOptions = {},
  ): Result<{ backupTime: string }> {
    return this.call(options, (environment) => restoreOffice(environment, readLines, options));
  }

  /** Erases the seed and who has voted. Afterwards only `overview`, `exportRecord` and `readManifest` work. */
  finish(options: FinishOptions & CallOptions = {}): Result<Finished> {
    return this.call(options, (environment) => finishElection(environment, options));
  }

  /** Catches up with the board after `restore`, and warns of what the backup lacked. */
  recover(options: CallOptions = {}): Result<Overview> {
    return this.step(options, catchUp);
  }

  /** Goes on with the same ballot box at another address, and then does as `recover`. */
  moveBox(url: string, options: CallOptions = {}): Result<Overview & { moved: boolean }> {
    return this.inFolder(options, "board", async (before) => {
      const after = await changeBoxUrl(before, url);
      await catchUp(after);
      return { ...(await this.keepingCopy(fetchOverview)(after)), moved: after.boxUrl !== before.boxUrl };
    });
  }
}
