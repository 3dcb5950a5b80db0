export { manifestOf, type Draft } from "./draft.js";
export { MAX_ELECTION_FILE_BYTES, readElectionFile, type FileProblem } from "./election-file.js";
export { demandAccepted, Office, type Enrolment } from "./office.js";
