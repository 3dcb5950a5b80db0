export { ballotShape, prepareBallot, verifyBallot, type Ballot, type PreparedBallot } from "./ballot.js";
export { countsFrom, type Choices, type Counts } from "./choices.js";
export { fingerprintOf, setUp, withKeys, type Election, type Element, type Setup } from "./election.js";
export { counted, listInWords, numberInWords, timeInWords } from "./in-words.js";
export {
  isVoters,
  messageHash,
  messageShape,
  signBallot,
  signMessage,
  type Message,
  type MessageKind,
} from "./message.js";
export { demand, Refusal } from "./refusal.js";
export { isSigned, newSigningKey, sign, signingKeyFrom } from "./signatures.js";
export type { CertifiedKey, SigningKey, VoterKey } from "./signatures.js";
export { auditRecord, verifyRecord } from "./verifier.js";
export type { Audit, InvalidRecord, ValidRecord, Verdict } from "./verifier.js";
export { credentialOf, newVotingCode, readVotingCode, type CodeProblem } from "./voting-code.js";

export { Auditor, EntryRefusal } from "./board/auditor.js";
export { Board, type BoardSource } from "./board/board.js";
export { Chain } from "./board/chain.js";
export { changeInWords } from "./board/changes.js";
export { BOARD_FILE, checkedEntries, keepBoard, lastEntryOf, lineAt } from "./board/copy.js";
export { signedEntryIn, votersMissingFrom } from "./board/copy.js";
export type { BoardCopy, KeptBoard } from "./board/copy.js";
export { entryOf, hashOfReceipt, isReceiptFor, NO_ENTRY, parseEntry, receiptOf } from "./board/entry.js";
export type { Entry, Receipt } from "./board/entry.js";
export { isOffices, MAX_ROLL_CHANGES, type OfficeBody, type OfficeKind } from "./board/rules/office.js";
export { pageFilesShape, pagesDigest, type PageFile } from "./board/rules/pages.js";
export { deriveResult, finishedRound } from "./board/rules/result.js";
export type { GroupTurnout } from "./board/state.js";

export { credentialOfIdentity, normalIdentity } from "./certificates/identity.js";
export { certificatePolicyOf, loadCertificateRules } from "./certificates/policy.js";
export { MAX_AUTHORITIES, MAX_CERTIFICATE_BYTES } from "./certificates/shapes.js";
export type { CertificatePolicy, IdentityKind } from "./certificates/shapes.js";

export { checkBallot, type CheckedBallot, type CheckFailure } from "./challenge/check.js";
export { compareInvitation, compareVoter, type Comparison, type VoterComparison } from "./challenge/invitation.js";
export { challengeLink, readChallenge, type Challenge } from "./challenge/link.js";

export { canonicalJson, digestOf, MAX_JSON_DEPTH } from "./encoding/canonical.js";
export { chunksOf } from "./encoding/chunks.js";
export { inGroups, readHash } from "./encoding/hash-text.js";
export { excessOfJson } from "./encoding/json-text.js";
export { linesOf } from "./encoding/lines.js";
export { inspect, parse, type Flaw } from "./encoding/shapes.js";

export { attend } from "./guardians/attendance.js";
export { awaitedGuardians } from "./guardians/awaited.js";
export { readGuardianCard } from "./guardians/card.js";
export { ceremonyFingerprint } from "./guardians/fingerprints.js";
export { guardianStep } from "./guardians/guardian.js";
export { cardOf, invitationIn, newIdentity, type Identity, type Invitation } from "./guardians/identity.js";
export { GuardianInputError } from "./guardians/input-error.js";
export { lockKey, MAX_KEY_FILE_BYTES, MIN_PASSWORD_LENGTH, readKeyFile, unlockKey } from "./guardians/key-file.js";
export { lostKeyAdvice } from "./guardians/lost-key.js";
export { notesName, type Notebook } from "./guardians/notes.js";
export { hasMovedOn } from "./guardians/progress.js";
export type { GuardianReport } from "./guardians/report.js";
export type { BoardReview } from "./guardians/review.js";
export type { GuardianSecrets } from "./guardians/secrets.js";

export { blankOf, candidatesOf, isWithinLimits, showsBlanks } from "./manifest/contest-rules.js";
export { MAX_MANIFEST_BYTES, MAX_TOTAL_WEIGHT, optionCount } from "./manifest/limits.js";
export { contestsOf, FORMAT, inspectManifest, parseManifest } from "./manifest/manifest.js";
export type { Contest, Manifest, Text } from "./manifest/manifest.js";
export { MAX_CODE_SLOTS, mostSlots } from "./manifest/scheme-settings.js";
export type { Base, Threshold } from "./manifest/threshold-shapes.js";

export { baseInWords, outcomeInWords, shareInWords, thresholdInWords } from "./outcome/outcome-in-words.js";
export { outcomeOf } from "./outcome/outcome.js";
export type { Standing } from "./outcome/standings.js";

export { BoxClient, type Outcome } from "./remote/box.js";
export { CLOCK_TOLERANCE_MS, clockDisagreement, clockHash, clockStatementShape } from "./remote/clock.js";
export { CodeServiceClient } from "./remote/code-service.js";
export { guardianLink, PAGE_PATHS, publicLink, readLink, votingLink, type PageLink } from "./remote/links.js";
export { serversOf } from "./remote/page-servers.js";
export { demandAnswer, UnavailableError, type Refused } from "./remote/server.js";
export { electionIn, fingerprintIn, statusOf } from "./remote/status.js";
export type { BallotPlaces, BoxTimes, Status, VoterStatus } from "./remote/status.js";
export { turnoutOf } from "./remote/turnout.js";
export { UpkeepClient } from "./remote/upkeep.js";

export { layoutOf } from "./schemes/mixed/layout.js";
export { codeServiceOf } from "./schemes/return-codes/content.js";
export {
  approvalHash,
  codeRequestHash,
  codeRequestShape,
  confirmationShape,
  depositHash,
  depositShape,
  installationShape,
  tablesShape,
} from "./schemes/return-codes/messages.js";
export type { Codes, Deposit, Installation, ServiceKeys, TableEntry } from "./schemes/return-codes/messages.js";
export {
  confirmationKeyOf,
  FINALISATION_DIGITS,
  returnKeyDigest,
  returnSecretOf,
  sealFinalisation,
} from "./schemes/return-codes/sheet.js";
export type { SheetKeys } from "./schemes/return-codes/sheet.js";
export { CODE_DIGITS, lookUp, tableOf } from "./schemes/return-codes/table.js";
export { SentBallot, type Finalised, type ReturnCodes } from "./schemes/return-codes/voter.js";

export type { DecryptedBallot } from "./tally/tally.js";

export { differencesBetween, type Report } from "./verification/differences.js";
export { fateInWords, fateOf, isKept, provesCheating, type Fate } from "./verification/fate.js";
export { ballotIndexOf, boxLedger, verifiedLedger, type BallotIndex, type Ledger } from "./verification/ledger.js";
export { receiptFile } from "./verification/receipt-file.js";
export { checkReceipt, MAX_RECEIPT_BYTES, readReceipt } from "./verification/receipt.js";
