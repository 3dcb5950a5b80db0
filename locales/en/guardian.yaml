# What a guardian reads. The command and the page share most of it.

# Where the election stands: a headline for each stage, and then what happens next.
headlines:
  unappointed: Send your card to the officer
  ceremony: The key ceremony is under way
  ready: The election's key is made
  never-opened: The election was never opened
  scheduled: Voting has not begun
  open: The election is open
  ended: Voting has ended
  clocks-disagree: The clocks disagree
  unapproved: You have not agreed to decrypt
  signed: You have signed the closed board
  decrypting: The votes are being decrypted
  needs-round: This round cannot be finished from here
  counted: The votes are counted
  cancelled: The election is cancelled
unappointed: The key ceremony begins once the officer has appointed all guardians.
ceremony: Waiting for {awaited, list}. Every guardian takes three turns.
ready: >-
  Compare the ceremony fingerprint before the officer opens the election.{awaitsBox, select,
  true {}
  other { First, {awaited, list} must attend once, to show that no key has been lost.}}
never-opened: >-
  Its closing time was {closes, zoned}, so nobody can vote in it. Ask the officer whether there is a new election.
scheduled: >-
  It begins {onCue, select, true {when the officer starts it} other {on {opens, zoned}}}. There is nothing for you to do yet.
open: There is nothing for you to do yet.
ended: It ended on {closes, zoned}. Waiting for the officer to close the board. You are then asked to sign it.
clocks-disagree: >-
  Nothing was signed. The ballot box's clock says {box, zoned}, and this device's says {own, zoned}.
  Correct this device's clock or time zone. If those are right, the box's operator must correct the box's clock.
  Then try again.
unapproved: Compare the closed board's hash with the officer and the other guardians, and then attend again.
signed: >-
  {hasQuorum, select,
  true {Waiting for the officer to begin the decryption.}
  other {Waiting for {awaited, list}. Once {quorum, number} guardians have signed,
  {hasRounds, select, true {the officer begins the decryption} other {the votes can be decrypted}}.}}
decrypting: >-
  {awaitsBox, select,
  true {{awaitsMerge, select,
    true {Waiting for the officer to go through the names that voters wrote in. The result follows that.}
    other {Waiting for the ballot box to publish the result.}}}
  other {{opensNames, select, true {Names that voters wrote in could change an outcome, so they are decrypted too. } other {}}Waiting
  for {awaited, list}.{hasRounds, select, true {} other { Any {quorum, number} guardians are enough.}}}}{isInRound, select,
  true {}
  other { You are not in this round, and are needed only if it stalls.}}
needs-round: >-
  You began it on another device, or your notes are gone.
  Finish it where you began, or ask the officer to begin a new round. No vote is lost.
counted: Your part is done.
cancelled: The officer has cancelled it, and no vote is ever decrypted.
result-checked: >-
  This device has checked the result against every ballot and every proof on the board.
  {turnout, number} of {voters, plural, one {# voter} other {# voters}} voted.{invalid, plural,
  =0 {}
  other { Ballots that were no valid vote, and count for nothing: #.}}

# A guardian's steps, and what they will be called back for.
steps:
  join: Make your key file
  make-key: Make the key with the other guardians
  attest: Check and sign the closed board
  decrypt: Decrypt
standings:
  done: Done
  to-come: To come
  not-needed: Not needed
back-for-key: >-
  You may leave now. You will be called back
  {isAppointed, select, true {for your next turn at making the key} other {to make the key}}. If you all stay, it takes one visit.
back-after-close: >-
  You may leave now. Keep your key file and its password. You will be called back after voting closes on {closes, zoned}, to
  check the board and to decrypt.
back-to-decrypt: You may leave now. You may be called back once more, to decrypt, when enough other guardians have come.
back-for-write-ins: >-
  You may leave now. You will be called back only if the names that voters wrote in could change an outcome.
back-for-round: You may leave now. You will be called back to decrypt, if the officer picks you for that.
not-needed-again: You may leave now. You have done all that this election needs from you.
delete-key: You may leave now. Once the election can no longer be challenged, delete every copy of your key file.
keep-key-for-term: >-
  You may leave now. The officer may call your team to further elections until {expires, zoned}, so keep your key file and its
  password. After that, delete every copy of the file, once no election of the team can be challenged any more.
delete-key-after-term: >-
  You may leave now. Your team's term ended on {expires, zoned}. Delete every copy of your key file, once all of the team's
  elections are counted and can no longer be challenged.

# The tables about the election and about the closed board: a term for each row, and then its value.
terms:
  election: Election
  questions: Questions
  opens: Opens
  closes: Closes
  guardians: Guardians
  term: Your key serves until
  contact: Contact
  fingerprint: Fingerprint in the voting links
  turnout: Turnout
  group-turnout: Group {name}
  voters-added: Voters added after opening
  codes-replaced: Codes replaced after opening
  voters-removed: Voters removed after opening
  ballots-annulled: Ballots annulled
  secrecy: Not decrypted
  withheld: Counts withheld
  closed: Closed
  extended: Extended
election: "{title}{trial, select, true { (a trial, not a real election)} other {}}"
questions: "{titles}"
opens: "{onCue, select, true {When the officer starts it} other {{time, zoned}}}"
closes: "{time, zoned}"
guardians: "{count, number}, of whom {quorum, number} must take part in decrypting"
term: "{time, zoned}"
contact: "{contact}"
fingerprint: "{fingerprint}"
turnout: &turnout >-
  {turnout, number} of {voters, number} voters{weighted, select,
  true {, with a weight of {castWeight, number} of {weight, number}}
  other {}}
group-turnout: *turnout
voters-added: "{added, number}{weighted, select, true {, with a weight of {weight, number}} other {}}"
codes-replaced: "{replaced, number}"
voters-removed: "{removed, number}"
ballots-annulled: "{annulled, number}"
secrecy: >-
  Any question with {minimum, plural, one {no ballot} other {fewer than # ballots}}{always, select,
  true {. Totals are decrypted even where a weight gives a vote away}
  other {}}
withheld: "{titles}"
closed: "{time, zoned}"
extended: from {from, zoned} to {to, zoned}

# Warnings and advice.
every-guardian-needed: Every guardian is needed. If one key file or password is lost, the votes can never be counted.
small-turnout: >-
  {grouped, select,
  true {Only {turnout, number} voted in the group {name}.}
  other {Only {turnout, number} voted.}} The result may show how they voted.
closed-early: The officer closed early. Voters were told that they had until {closes, zoned}.
one-closed-board: >-
  If you have signed a closed board of this election before, on any device, stop unless this is the same hash.
confirm-close-first: >-
  This device lacks the notes of your earlier visits, so it cannot tell whether you have signed another closed board of this
  election. Before you agree, ask the other guardians whether they see the same hash.
ask-about-annulments: >-
  The office has annulled {annulled, plural, one {# ballot} other {# ballots}}. Ask the officer why before you agree. An office
  that annuls most ballots could learn how the remaining voters voted.
ask-about-revocations: >-
  For {unchecked, plural, one {# ballot} other {# ballots}}, the board has no revocation list that was current when voting ended,
  so a revoked certificate may have voted. Ask the officer why before you agree.
ask-about-waiver: >-
  The code service's list of confirmed ballots is not on the board, so ballots may be missing. Ask the officer why before you agree.
notes-lost: >-
  This device has no notes of your earlier visits. Compare the ceremony fingerprint with the other guardians again.
taken-back: >-
  The ballot box has taken back entries that you had seen, so ballots may be missing.
  Tell the officer and the other guardians.
  Keep your copy of the board, from which the box's operator may be able to put them back.
copy-behind: Your copy of the board is not up to date. {detail}
compare-fingerprint: Read it aloud with the other guardians and the officer. If anybody has another, stop.
election-fingerprint: "The voting links carry the election's fingerprint: {fingerprint}"
lost-key: Nobody can restore a lost key file or password. If no copy of the file opens, tell the officer at once.
lost-key-can-be-replaced: >-
  Other guardians can still be appointed, so make a new key file.
  Send the officer its card, and say that it replaces your earlier one.
lost-key-can-be-spared: >-
  Once the election's key is made, any {quorum, number} of the {count, number} guardians can count the votes without you.
lost-key-ends-election: >-
  Every guardian is needed, so these votes cannot be counted without your key.
  The officer would have to hold the election anew.

# Tasks, which label a progress bar.
checking-board: Checking the board
checking-shuffle: Checking the shuffle in entry {position}, step {stage}
collecting-ballots: Collecting the ballots that count
copying-board: Keeping a copy of the board
computing: >-
  {kind, select,
  shuffle {Shuffling}
  blinding {Hiding the numbers of votes}
  presence {Signing}
  attestation {Signing}
  commitment {Decrypting}
  reveal {Decrypting}
  response {Decrypting}
  decryption {Decrypting}
  other {Working on the key}}
sending-shuffle: Sending the shuffle

# News.
sent-guardian-key: Published your part of the election's key.
sent-guardian-shares: Sent the other guardians their shares.
sent-guardian-confirmation: Checked the shares that you were sent, and confirmed the key.
sent-presence: Showed that you still have your key.
sent-attestation: Signed the closed board.
sent-commitment: Committed to your part of the decryption.
sent-reveal: Sent your part of the decryption.
sent-response: Proved your part of the decryption.
sent-shuffle: Shuffled ballots, and proved it.
sent-blinding: Hid the numbers of votes on a question, so that only its outcome is decrypted.
sent-decryption: Sent your part of the decryption.
box-checking-shuffle: The ballot box is checking your shuffle, which can take many minutes.
trying-again: "{detail} Trying again until it answers."

# Input that cannot be used.
not-a-link: >-
  This is not a guardian's link, or it is cut off. The whole link ends in "#team=" or "#manifest=", and 64 letters and digits.
appointed-already: >-
  This election's guardians have been appointed already. If you are one, attend with the key file that you made.
name-unfit: Give your name, in up to 100 characters.
password-length: A password has {min} to {max} characters. Five unrelated words make a good one.
password-wrong: The password is wrong. Check it and try again. The key file is not damaged.
password-repeated-wrongly: The two passwords differ.
key-file-missing: Choose your key file.
key-file-unrecognised: This is not a guardian's key file.
key-file-damaged: "The key file is damaged. Use another copy of it: any copy will do, however old."
key-file-in-utf16: The key file has been saved in UTF-16. Save it as UTF-8, or use another copy.
key-file-too-new: The key file has format {format}, and needs a newer Ostrakon.
key-file-of-another-election: This key file is for another election. Choose the one that you made for this election.
notes-too-new: Your notes were written by a newer Ostrakon. Use that.
not-a-card: This is not a guardian's card, which is one line that begins with "guardian-".
card-damaged: "The card is damaged: a part of it is missing or was changed. Ask the guardian to send it again."
card-of-another-election: The card was made for another election. Send the guardian this election's link.

# A ballot box or a browser that cannot be used.
box-unavailable: "{detail}"
no-such-election: >-
  The ballot box has no such election. Ask the officer for its address.
  If the box has lost the election, a guardian's copy of the board brings it back.
message-hidden: The ballot box gave a receipt for your message, but does not show it on the board.
in-use-in-another-tab: This key is in use in another tab. Close one of the two.
no-storage: >-
  This browser cannot store your notes. Allow this site to keep data, or use another browser or the command.
no-randomness: This browser gives no random numbers. Move the pointer about, and try again.
page-failed: This page has stopped working. Reload it, and load your key file again. Nothing is lost.

# Failed checks. Each is followed by `tell-everybody`.
tell-everybody: Tell the officer and the other guardians before you go on.
board-refused: "{detail}"
message-refused: "The ballot box refused your message ({reason}): {detail}"
another-manifest: The ballot box serves another election than the one in the officer's link.
another-team: >-
  This election now has another team than the one in your link or key file.
  The officer may have changed it. Ask whether there is a new link.
not-appointed: >-
  This key is not one of the election's guardians: the officer appointed other cards.
  If you made more than one key file, use the one whose card you sent.
guardians-changed: Your key has dealt its shares for another list of guardians than the one on this board.
keys-changed: The guardians' keys on the board have changed.
keys-missing: Not every guardian's key is on the board.
bad-share: >-
  The share that guardian {from} ({sender}) gave guardian {to} ({recipient}) does not fit the sender's key.
  The officer must create the election anew.
closed-board-unexpected: The ballot box shows another closed board than the one whose hash you gave.
closed-board-unapproved: You have not agreed to decrypt this board.
closed-board-lost: >-
  The ballot box has lost the closed board that you signed.
  Its operator can put it back from your copy of the board, or the officer's.
closed-board-changed: This is not the closed board that this guardian signed, so it will not decrypt it.
cancelled-board-closed: You have seen this election cancelled, so none of its boards may be decrypted.
commitments-changed: The board has changed this round's commitments.
nonces-lost: This guardian no longer has its nonces. The office must begin a new round.
