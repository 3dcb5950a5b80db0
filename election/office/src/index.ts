export { manifestOf, type Draft } from "./draft.js";
export { MAX_ELECTION_FILE_BYTES, readElectionFile, type FileProblem } from "./election-file.js";
export { demandAccepted, Office, type Enrolment } from "./office.js";
export type { CodeService } from "./code-office.js";
export type { CodeSheet, Issued } from "./code-sheets.js";
export { SHEET_POLICY, sheetPages } from "./sheet-pages.js";
