# The public page, and the minutes that it prints.
tabTitle: Election
needsJavaScript: This page needs JavaScript, because it checks the election on your own device.
name: Public record
trial: A trial, not a real election
loading: Loading the election…
cannotBeShown: The election cannot be shown
mayBeOutOfDate: What you see may be out of date.
loadFailures:
  unknown-election: The ballot box has no such election. Check that the address is complete.
  unreachable: The ballot box cannot be reached. This page keeps trying.
  unreadable: The ballot box describes the election in a way that this page cannot read.

overview:
  otherElection: This is NOT the election that your link was made for.
  otherElectionCause: The ballot box shows another description or another key than your link's fingerprint stands for.
  otherElectionAdvice: Do not rely on this page. Tell the election's office.
  otherDraftAdvice: The election is still a draft, so the office may have changed it. Ask the office for a new link.
  phases:
    setup: Being prepared
    notBegun: Voting has not begun
    awaitsStart: Waiting for the office to start the voting
    open: Voting is open
    ended: Voting has ended
    closed: Closed, and being counted
    counted: Counted
    cancelled: Cancelled
  moments:
    plannedBeginning: Planned beginning
    plannedEnd: Planned end
    closedBeforeBeginning: Closed before voting began
    cancelledBeforeBeginning: Cancelled before voting began
    begins: Voting begins
    began: Voting began
    ends: Voting ends
    ended: Voting ended
    cancelled: Cancelled
  awaits:
    opening: When the office opens the election
    start: When the office starts the voting
  notes:
    closedEarly: Closed early
    extended: Extended
  draft: This is a draft. The office can still change its texts, contests and dates.
  cancellation:
    headline: The office has cancelled this election.
    detail: It has no result, and no vote is ever decrypted.
    reason: "The reason: {reason}"
  clock: The box's clock
  contact: Contact

notices:
  title: Notices from the office
  withdrawn: Withdrawn
  cannotWin: Cannot win.

result:
  title: Result
  good: This browser has verified the result.
  plain: As the ballot box reports it. This browser has not verified it.
  bad: A check in this browser has FAILED. Read its verdict below before you rely on this result.
  print: Print the minutes

downloads:
  title: Download the figures
  kinds:
    counts: Counts (CSV)
    spellings: Names written in (CSV)
    rankings: Rankings (BLT)
  verifyFirst: The single rankings are in the record. Press Verify below, and they can be downloaded here too.
  recount: Any program that reads BLT files can count the rankings again.

turnout:
  title: Turnout
  noVoters: The roll has no voters yet.
  summary: >-
    {turnout, number} of {voters, plural, one {# eligible voter} other {# eligible voters}}
    voted{isRunning, select, true { so far} other {}}.
  ofTotal: of {total, number}
  group: Group
  voted: Voted
  byWeight: By weight
  removed: Voters removed
  annulled: Ballots annulled
  invalid: Invalid ballots
  invalidAnswers: Invalid votes, in all contests
  unconfirmed: Sent, but not confirmed

lookUp:
  title: Find your ballot
  tracker: Tracker
  hint: It is on your receipt, and does not show how you voted.
  submit: Look up
  chooseReceipt: Check a saved receipt
  searching: Looking…
  countsUnverified:
    headline: The ballot box says that the ballot counts.
    detail: It has signed for it, and shows no later ballot in its place.
  stored: Stored
  entry: Entry
  replacedBy: Replaced by entry
  annulledBy: Annulled by entry
  fromRecord: Checked against the record that this browser verified.
  fromBox: >-
    This browser has checked the entry's signatures. To check that the board holds it, verify the election once it has
    ended.

# Why a look-up gave no answer.
not-a-tracker: "That is not a whole tracker. A tracker has 64 characters: digits, and letters from a to f."
not-a-receipt: That file is not a receipt. {detail}
receipt-unreadable: That file cannot be read.
look-up-failed: The look-up did not work, which says nothing about the ballot. {detail}

verify:
  title: Verify the election
  withResult: >-
    You need not take the ballot box's word. Your browser can check the whole record, from the first key to the result.
  withCancellation: Your browser can check the whole record, and that it was the office who cancelled the election.
  withoutResult: There is no result yet, but your browser can check everything on the board so far.
  size: It downloads {entries, plural, one {# entry} other {# entries}}, which takes a while in a large election.
  start: Verify
  download: Download the record
  chooseRecord: Verify a saved record
  progress: "{entries, plural, one {# entry} other {# entries}} checked."
  guardiansProofs: Now come the guardians' proofs, which can take longer than all the ballots.
  shuffle: "Checking the shuffle in entry {position}, step {stage}: {percent}%."
  keepOpen: Keep this page open.
  cancel: Cancel
  earlier: "Earlier check: {headline}"
  checkedOn: Checked on {time}.
  exposed: A receipt that the ballot box signed contradicts its board.
  exposedAdvice: Keep the receipt, and show it to the election's office and guardians.
  independentCheck: >-
    This page comes from the ballot box too. For a check that owes it nothing, download the record and run {command} on
    it.

# Why a check could not be finished.
check-not-loaded: >-
  The page could not download the program that does the check. Check your connection. If that works, reload the page.
check-crashed: The check stopped unexpectedly. The connection may have dropped, or the browser run out of memory.
page-behind-file: The file is newer than this page, and the ballot box gave no usable answer about what is new.
record-unavailable: "{detail}"

verdicts:
  valid:
    headline: The record is valid.
    detail: >-
      This browser checked all {entries, plural, one {# entry} other {# entries}}: every signature, every ballot's
      proofs, and the decryption. The result and the figures on this page are the record's.
    cancelled: >-
      This browser checked all {entries, plural, one {# entry} other {# entries}}. They end with the office's
      cancellation, and decrypt no vote. The figures on this page are the record's.
  validSoFar:
    headline: The board is in order so far.
    detail: >-
      This browser checked its {entries, plural, one {# entry} other {# entries}}. They hold no result yet, so no result
      has been verified.
    stale: The page has changed since this check. Verify again to include what is new.
  fileWithoutResult:
    headline: The file ends before the result.
    detail: >-
      It is in order, with {entries, plural, one {# entry} other {# entries}}, but it was cut off, or saved before the
      count. It proves no result.
  pageDiffers:
    headline: This page does NOT show what the record says.
    detail: >-
      The record is in order, with {entries, plural, one {# entry} other {# entries}}, but the ballot box told this page
      something else about {fields, list}.
  invalid:
    headline: The record is NOT valid.
    contradictsReceipt: It agrees with itself, but not with a receipt that the ballot box signed.
  invalidFile:
    headline: The record in the file is NOT valid.
    advice: Keep the file. Press Verify to check the record that the ballot box has.
  failed:
    headline: The check could not be finished.
    advice: That does not mean that the record is wrong. Try again.
  cancelled: The check was cancelled.
  distrustPage: Do not rely on this page.
  keepRecord: Download the record, keep it, and show it to the election's office and guardians.

# Why a saved file says nothing about this election.
wrongFiles:
  receipt:
    headline: That file is a receipt, not a record.
    advice: Use “Check a saved receipt”, under “Find your ballot”.
  not-a-record:
    headline: That file is not an election's record, or its beginning is damaged.
    advice: Choose the file that “Download the record” saves. It is called board.jsonl.
  other-election:
    headline: That file is the record of another election.
    advice: Verify it on that election's own page.
  cut-off:
    headline: The file is cut off, so it proves no result.
    advice: Download the record again.

# These complete the sentence verdicts.pageDiffers.detail.
fields:
  counts: the result
  details: how the result was counted
  lot: the lot for ties
  opened: which written names are decrypted
  spellings: the names that were written in
  accepted: which motions were accepted
  withheld: which results are withheld
  withdrawn: which options are withdrawn
  cancellation: the cancellation
  notices: the notices
  awaitsStart: whether voting has been started
  guardiansFixed: whether other guardians can be appointed
  manifest: the election's description
  keys: the election's key
  phase: how far the election has come
  closes: the closing time
  voters: the number of voters
  turnout: the turnout
  groups: the turnout by group and weight
  unconfirmed: the number of unconfirmed ballots
  invalid: the number of invalid ballots
  guardians: the guardians
  quorum: who decrypted
  closedBoard: the closed board's hash
  changes: what the office did
  entries: the record's length
  officeMessages: the number of the office's messages

changes:
  title: What the office did
  introduction: From the opening on, every step of the election's office is signed, and stays on the board for all to see.
  showAll: Show all {count, number} steps
  showLatest: Show only the latest steps
  when: "{time}, entry {position}"

secrecy:
  title: What stays secret
  published:
    sums: The ballots are added up while they are encrypted, and only their totals are decrypted.
    shuffled: Each contest's votes are shuffled before they are decrypted, so the record does not show whose vote is which.
    rankings: Every ranking is then published, and somebody who knows a voter's unusual ranking can find it there.
    names: >-
      Names that are written in are shuffled apart from the other choices. They are decrypted and published only if there
      are enough to change the outcome.
  forContests: "{rule} This holds for {titles, list, quoted}."
  minimum: >-
    {minimumBallots, plural,
    one {There is no minimum of ballots. If only one voter votes in a contest, the result shows that vote.}
    other {A contest with fewer than # ballots is withheld: it is never decrypted.}}
  coveredWeights: >-
    If the voters' weights differ so much that the totals could show how somebody voted, a yes-no question gives only its
    outcome, and any other contest is withheld.
  anyWeights: The totals are published whatever the voters' weights, and so may show how somebody voted.
  withheld: Under these rules, no numbers of votes will be published for {titles, list, quoted}.

guardians:
  title: Guardians
  alone: One guardian holds the key to the ballots.
  all: The key to the ballots is shared. It takes all {count} guardians to decrypt.
  quorum: The key to the ballots is shared. It takes {quorum} of the {count} guardians to decrypt.
  nobody: The office has appointed nobody yet.
  roles:
    awaitedAtCeremony: Awaited at the key ceremony
    atCeremony: At the key ceremony
    awaitedBeforeOpening: Awaited before the opening
    holdsKey: Holds a part of the key
    notSigned: Has not signed the closed board yet
    signed: Signed the closed board
    awaitedForCounting: Signed the closed board, and is awaited for the count
    awaitedForDecrypting: Awaited for decrypting
    decrypting: Signed the closed board, and is decrypting
    decrypted: Signed the closed board, and decrypted
    awaitedForNames: Decrypted the votes, and is awaited for the names that were written in
    absent: Took no part in the count
    dismissed: Has nothing to decrypt

fingerprints:
  title: Fingerprints
  election: Election
  matches:
    same: It is the one in the link to this page.
    different: It is NOT the one in the link to this page.
    cut-off: The link to this page has only part of a fingerprint. Compare this one with your voting link's.
    not-given: The link to this page has no fingerprint. Compare this one with your voting link's.
  ofDraft: It changes whenever the office changes the draft.
  closedBoard: Closed board
  closedBoardMeaning: No ballot can be added or changed after this. The guardians sign it.

pages:
  title: The pages' code
  introduction: >-
    The office signed a list of the files that make up this election's pages. A page cannot vouch for itself: to compare
    what the ballot box serves with your own copy of Ostrakon, run {command} with this page's address.
  digest: Digest
  recorded: "{files, plural, one {# file} other {# files}}, recorded on {time}."
  changes: Changes
  unchanged: The office has recorded none.
  changed: The office has recorded {count, plural, one {# change} other {# changes}}. See “What the office did”.

minutes:
  title: Minutes
  verification: Verification
  checkedOn: Checked on {time}, by this device's clock.
  notVerified: >-
    The browser that printed these minutes has NOT verified the record. They repeat what the ballot box reports.
  signatures: Signatures
  placeAndDate: Place and date
  office: For the election's office
  guardian: (guardian)
