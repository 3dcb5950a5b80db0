export { manifestOf, type Draft } from "./election-file/draft.js";
export { MAX_ELECTION_FILE_BYTES, readElectionFile, readElectionIn } from "./election-file/read.js";
export type { FileProblem } from "./file-problem.js";
export { authoritiesIn, authorityWarnings, type Authority } from "./certificates/authority-report.js";
export { replaceIdentity } from "./certificates/replace.js";
export { warningsOf } from "./election-file/warnings.js";
export { starterFile } from "./election-file/starter.js";
export { decodeFile, describeGuess, EncodingError, inUtf8 } from "./text-encodings.js";
export type { CodeService } from "./return-codes/code-office.js";
export {
  atDesk,
  createDesk,
  fingerprintAt,
  guardianLinkOf,
  makeOfficeFolder,
  moveBox,
  officeDatabase,
  recordFolderAt,
  fetchStatus,
} from "./storage/desk.js";
export type { OfficeContext, Reporter, Server } from "./storage/desk.js";
export type { LockName } from "./storage/lock.js";
export { membersOf, type Member } from "./members.js";
export { demandAccepted } from "./office-error.js";
export { OfficeSigner, type Enrolment } from "./office.js";
export { SCHEMA as OFFICE_SCHEMA } from "./storage/schema.js";
export { importVoters } from "./import.js";
export { addVoter, replaceCode } from "./roll.js";
export { currentStatus, squareWithBox } from "./reconcile.js";
export type { CodeSheet } from "./secrets.js";
export { appointGuardians, auditCeremony, extendElection, openElection } from "./stages.js";
export { beginTally, closeElection } from "./closing.js";
export { clockFaultIn } from "./clocks.js";
export { lastKeptEntry, updateKeptBoard } from "./kept-board.js";

export * from "./delivery/index.js";
export * from "./voter-list/index.js";
export { recordPages } from "./record-pages.js";
