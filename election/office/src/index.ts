export { Office, type CallOptions, type MailOptions, type OfficeOptions } from "./office.js";
export { demandAccepted, describeProblem, hasCode, OfficeError, type OfficeProblem } from "./office-error.js";
export type { CloseOptions } from "./closing.js";
export type { OfficeTask } from "./context.js";
export type { CreateOptions } from "./creation.js";
export type { NextStep } from "./next-steps.js";
export type { Overview } from "./overview.js";
export type { AddOptions, ChangedVoter, ReplaceOptions } from "./voter-changes.js";

export type { CodeStatus, NotVoted } from "./delivery/code-status.js";
export { MAX_TEMPLATE_BYTES, readTemplate, type Letter } from "./delivery/letter.js";
export type { MailKind, MailPreview } from "./delivery/mailing.js";
export { csvRow } from "./delivery/merge-file.js";
export type { RevealedCode, Selection, Written } from "./delivery/on-paper.js";
export type { Mailed } from "./delivery/sending.js";
export { SHEET_POLICY, sheetPages } from "./delivery/sheet-pages.js";
export { Smtp, type StopReason } from "./delivery/smtp.js";
export type { CodeStanding } from "./delivery/standing.js";

export type { CodeService } from "./return-codes/code-service.js";
export type { CodeSheet } from "./secrets.js";
export { OfficeSigner, type Enrolment } from "./signer.js";
export { officeDatabase } from "./storage/folder.js";
export { SCHEMA as OFFICE_SCHEMA } from "./storage/schema.js";
export * from "./legacy.js";

export * from "./election-file/index.js";
export * from "./voter-list/index.js";
