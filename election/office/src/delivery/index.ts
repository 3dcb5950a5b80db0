export { MAX_TEMPLATE_BYTES, readTemplate } from "./letter.js";
export { isCoveredByPaper, planMailing, sampleLetter, type Mailing, type MailingOptions } from "./mailing.js";
export { csvRow, mergeFile } from "./merge-file.js";
export { notVotedAmong, recordOnPaper, selectMembers, type Selection } from "./on-paper.js";
export { papersOf, type Papers } from "./papers.js";
export { sendMailing, type Mailed } from "./sending.js";
export { SHEET_POLICY, sheetPages } from "./sheet-pages.js";
export { Smtp, type Handover, type StopReason } from "./smtp.js";
export { INVITATION, needsCode, standingOf, type CodeStanding } from "./standing.js";
