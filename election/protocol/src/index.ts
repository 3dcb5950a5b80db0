export { ballotShape, prepareBallot, verifyBallot, type Ballot, type PreparedBallot } from "./ballot.js";
export { countsFrom, marksOf, type Choices, type Counts } from "./choices.js";
export { CLOCK_TOLERANCE_MS, clockDisagreementOf, clockHash, clockStatementShape } from "./clock.js";
export type { ClockDisagreement } from "./clock.js";
export { fingerprintOf, isSameElection, setUp, withKeys, type Election, type Element, type Setup } from "./election.js";
export { findLink, guardianLink, PAGE_PATHS, publicLink, readLink, votingLink, type PageLink } from "./links.js";
export { isVoterMessage, messageHash, messageShape, signBallot, signMessage, type Message } from "./message.js";
export type { MessageKind } from "./message.js";
export { demand, Refusal } from "./refusal.js";
export { isSigned, newSigningKey, sign, signingKeyFrom, type CertifiedKey, type SigningKey } from "./signatures.js";
export type { VoterKey } from "./signatures.js";
export { credentialOf, newVotingCode, readVotingCode } from "./voting-code.js";

export { Auditor, EntryRefusal, type AuditorOptions } from "./board/auditor.js";
export { Authenticated } from "./board/authors.js";
export { Board } from "./board/board.js";
export { Chain, type ChainOwner } from "./board/chain.js";
export { changeShape, withdrawnIn, type Change } from "./board/changes.js";
export type { Withdrawal } from "./board/corrections.js";
export { entryHash, entryOf, entryShape, hashOfReceipt, isReceiptFor, isSignedByBox, NO_ENTRY } from "./board/entry.js";
export {
  closedBoardOf,
  parseEntry,
  readEntry,
  receiptOf,
  receiptShape,
  type Entry,
  type Receipt,
} from "./board/entry.js";
export { BEFORE_BODY, trackerIn } from "./board/entry.js";
export { pageFilesShape, pagesDigest, type PageFile } from "./board/page-files.js";
export { guardianName, isOfficeMessage, MAX_NOTICE_LENGTH, MAX_ROLL_CHANGES } from "./board/office-messages.js";
export type { OfficeBody, OfficeKind } from "./board/office-messages.js";
export type { GroupTurnout } from "./board/census.js";
export { finishedTally } from "./board/rules/result.js";
export { SourceError, type BoardSource } from "./board/source.js";
export { ElectionState, type Phase } from "./board/state.js";
export { ballotPlacesShape, checkElection, fingerprintIn, statusOf, statusShape } from "./board/status.js";
export { voterStatusShape, type BallotPlaces, type BoxTimes, type Status, type VoterStatus } from "./board/status.js";
export type { EntryRef, Step } from "./board/step.js";
export { castWeightsShape, turnoutOf, turnoutShape, type CastWeights, type Turnout } from "./board/turnout.js";
export { authenticateBallot } from "./board/voter-signature.js";

export { absentGuardians, awaitedGuardians } from "./ceremony/awaited.js";
export { ceremonyFingerprint } from "./ceremony/fingerprints.js";
export { keyLabelsOf } from "./ceremony/key-labels.js";
export { isCeremonyMessage, signingBaseOf } from "./ceremony/roster.js";

export { credentialOfIdentity, normalIdentity } from "./certificates/identity.js";
export { MAX_LIST_BYTES, type StatedList } from "./certificates/list-shape.js";
export { certificatePolicyOf, loadCertificateRules } from "./certificates/policy.js";
export { areValidAt, isCurrent, isFromFuture, isLater, RevocationLists } from "./certificates/revocation-lists.js";
export { MAX_AUTHORITIES, MAX_CERTIFICATE_BYTES, MAX_CHAIN_LENGTH } from "./certificates/shapes.js";
export type { CertificatePolicy, IdentityKind } from "./certificates/shapes.js";

export type { Checkers, Posted } from "./checkers/checkers.js";
export { localCheckers } from "./checkers/local.js";

export { countChoices, gradesIn, namesIn, ranksIn, selectedIn, type Answer } from "./contests/answer.js";
export { contestKindOf, isPlain } from "./contests/contest-kinds.js";
export { RANKED_METHODS, SCORE_METHODS } from "./contests/method-names.js";
export { isShuffled, mostSummedRanksOf, tallyOf } from "./contests/tallies.js";
export { isWrittenName, tidyName } from "./contests/write-ins.js";
export { blankOf, candidatesOf, showsBlanks } from "./contests/selection.js";

export { credentialKindNameOf, type CredentialKindName } from "./credentials/credential-kind.js";

export { haveSameCredentials } from "./formats/2/drafts.js";
export { countUncheckedBallots, loadListRules } from "./formats/2/revocations.js";
export { FORMAT, inspectManifest, parseManifest } from "./formats/manifests.js";

export { DIRECTION_MARKS, foldName } from "./formats/2/ceremony.js";
export { awaitsConfirmationList, MAX_LISTED_CONFIRMATIONS } from "./formats/2/closing.js";
export { MAX_NOTICES } from "./formats/2/corrections.js";
export { cardScopeOf, hasConsent, teamHashOf, teamNamedBy, withConsent } from "./formats/2/team.js";
export { MAX_MANIFEST_BYTES, MAX_TOTAL_WEIGHT, optionCount } from "./manifest/limits.js";
export { MAX_GRADES, MAX_NAME_BYTES } from "./manifest/limits.js";
export { contestsOf, type Base, type Contest, type Manifest, type Text } from "./manifest/manifest.js";
export type { Manifest2, Team } from "./manifest/manifest.js";
export { serversOf } from "./manifest/page-servers.js";
export { MAX_CODE_SLOTS, mostSlots, slotCount } from "./manifest/scheme-settings.js";

export { explainOutcome, formatAverage, formatShare, thresholdParams } from "./outcome/explanation.js";
export { formatVotes, unitsOf } from "./outcome/decimals.js";
export { readDetails } from "./outcome/details-shape.js";
export { nameOf, type Naming } from "./outcome/naming.js";
export { outcomeOf, type ContestOutcome, type Findings } from "./outcome/outcome.js";
export { explainRounds } from "./outcome/rounds-explanation.js";
export { explainSchulze } from "./outcome/schulze-explanation.js";
export { explainSeating, explainWithdrawals } from "./outcome/seats-explanation.js";
export { leadingOf, type Candidate, type Standing } from "./outcome/standings.js";
export { summarise, type Decided } from "./outcome/summary.js";
export { figuresOf, finalRoundOf, tabulateBallots } from "./outcome/tabulation.js";
export type { GradesTabulation, RoundsTabulation, SchulzeTabulation } from "./outcome/tabulation.js";

export { MAX_PARTS_BYTES, sizeOfPart } from "./parts/sizes.js";
export { hasParts } from "./parts/with-parts.js";

export { schemeOf } from "./schemes/schemes.js";
export { keysNeededBy, rowWidthOf } from "./schemes/rows.js";
export { SCHEME_TRAITS, traitsOf } from "./schemes/traits.js";

export type { Withheld } from "./secrecy/shapes.js";
export { disclosuresOf, findEndangeredContests, outcomeRowLimitOf, type Disclosure } from "./secrecy/withholding.js";
export { cellBoundsOf } from "./tally/cast-ciphertexts.js";
export type { Details, Spelling, WriteIns } from "./tally/details.js";
export { rankedBallotOf } from "./tally/shuffled-votes.js";
export { spellingsShape } from "./tally/details.js";
export { fieldOf } from "./tally/lot.js";
export type { DecryptedBallot } from "./tally/result-body.js";
