export { BOARD_FILE, parseSignedEntry, readCheckedEntries, readLastEntry } from "./board-copy.js";
export { readLineAt, updateBoardCopy, type BoardCopy, type KeptBoard } from "./board-copy.js";
export { boxLedger } from "./box-ledger.js";
export { demandAnswer, SilenceError, UnavailableError, type Refused } from "./failures.js";
export { countMissingVoters } from "./missing-voters.js";
export type { BoxPort, CodeServicePort, Outcome, Transport, UpkeepPort } from "./ports.js";
export { SentBallot, type Finalised, type ReturnCodes } from "./sent-ballot.js";
