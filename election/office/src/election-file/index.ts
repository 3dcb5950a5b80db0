export { readAuthorities, type Authority } from "../certificates/authority-report.js";
export { describeInputProblem } from "../file-problem-words.js";
export type { FileProblem, InputProblem, Note } from "../file-problem.js";
export { decodeFile, EncodingError, findEncodingGuess, inUtf8 } from "../text-encodings.js";
export { manifestOf, type Draft } from "./draft.js";
export { MAX_ELECTION_FILE_BYTES, readElectionFile, readElectionIn } from "./read.js";
export { starterFile } from "./starter.js";
export { findWarnings } from "./warnings.js";
