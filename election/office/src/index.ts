export type { BallotFate } from "./ballot-fate.js";
export type { CloseOptions } from "./closing.js";
export type { CreateOptions } from "./creation.js";
export { readBoxUrl } from "./earlier-office.js";
export { describeInputProblem } from "./file-problem-words.js";
export type { FileProblem, InputProblem, Note } from "./file-problem.js";
export type { Finished } from "./finishing.js";
export { countRights, type Headcount } from "./headcounts.js";
export type { NextStep } from "./next-steps.js";
export { demandAccepted, describeProblem, hasCode, OfficeError, type OfficeProblem } from "./office-error.js";
export type { OfficeOptions } from "./office-calls.js";
export { Office, type MailOptions } from "./office.js";
export type { Overview } from "./overview.js";
export { firstOf, PackedList, type Listing } from "./packed-list.js";
export type { Correction } from "./removing.js";
export type { ReplaceOptions } from "./replacing.js";
export { problemOfWithholding } from "./secrecy.js";
export type { CodeSheet } from "./secrets.js";
export { OfficeSigner } from "./signer.js";
export type { ConfirmOptions } from "./stage.js";
export { countTeamKeys } from "./team.js";
export { decodeFile, EncodingError, findEncodingGuess, inUtf8 } from "./text-encodings.js";
export type { UpdateOptions } from "./updating.js";
export type { AddOptions, ChangedVoter } from "./voter-changes.js";

export { readAuthorities, type Authority } from "./certificates/authority-report.js";
export type { PublishedList } from "./certificates/revocation-lists.js";

export type { CodeStatus, NotVoted } from "./delivery/code-status.js";
export { MAX_TEMPLATE_BYTES, readTemplate, type Letter } from "./delivery/letter.js";
export type { MailKind, MailPreview } from "./delivery/mailing.js";
export { csvRow } from "./delivery/merge-file.js";
export type { Selection, Written } from "./delivery/on-paper.js";
export type { Mailed } from "./delivery/sending.js";
export { SHEET_POLICY, sheetPages } from "./delivery/sheet-pages.js";
export { Smtp, type StopReason } from "./delivery/smtp.js";
export type { CodeStanding } from "./delivery/standing.js";

export { manifestOf, type Draft } from "./election-file/draft.js";
export { MAX_ELECTION_FILE_BYTES, readElectionFile, readElectionIn } from "./election-file/read.js";
export { starterFile } from "./election-file/starter.js";
export { findWarnings } from "./election-file/warnings.js";

export { officeDatabase } from "./storage/folder.js";

export { fitToElection, type ListRules } from "./voter-list/fit.js";
export { MAX_LIST_BYTES } from "./voter-list/limits.js";
export { COLUMN_ROLES, type ListedVoter, type ListOptions, type VoterList } from "./voter-list/list.js";
export { readVoterList } from "./voter-list/read.js";
export { readVoter, type VoterFields } from "./voter-list/voter.js";
export { SCHEMA as OFFICE_SCHEMA } from "./storage/schema.js";

export type { MergeSource, WrittenNames } from "./write-ins/merging.js";
export type { CountAs, MergePlan } from "./write-ins/rulings.js";
export { MAX_MERGE_TABLE_BYTES } from "./write-ins/table.js";
export { saysReopen } from "./election-file/option-settings.js";
