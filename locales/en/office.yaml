# Why an officer's step fails, and what the office warns of. A front end adds how its user does what a sentence advises.

tasks:
  back-up: Backing up
  catch-up: Catching up with the board
  check-board: Checking the board
  copy-board: Keeping a copy of the board
  enrol: Putting voters on the roll
  make-codes: Making voting codes
  make-sheets: Making sheets
  read-identities: Reading identities
  restore: Restoring
  retire-codes: Telling the code service
  send: Sending
  store-list: Storing the list
  write-codes: Writing codes
  write-record: Writing the record

# Any step

no-election: "{folder} holds no election."
board-locked: Another command is changing this election. Try again when it has ended.
codes-locked: Another command is sending this election's codes. Try again when it has ended.
interrupted: It was interrupted.
declined: Nothing was changed.
cancelled: The election is cancelled, and its board takes nothing more.
closed-for-good: The election is closed, so nothing about it can change any more.
voting-stopped: The voting has been stopped for good, and the board is waiting for its close.
not-in-format-1: >-
  This election was created by an earlier version of Ostrakon, in record format 1. There, {deed, select,
  update {the election file is fixed from the beginning} remove {no voter can be removed} annul {no ballot can be annulled}
  correct {no weight or group can be corrected} withdraw {no option can be withdrawn} notice {no notice can be given}
  cancel {an election cannot be cancelled} start {voting begins at the opening time}
  revocations {no revocation list is taken} other {the code service has no list to waive}}.
server-unavailable: "{detail}"
storage-failed: "{detail}"
failed: "{detail}"
box-refused: "The ballot box refused ({reason}): {detail}"
bad-server-address: >-
  {server, select, box {The ballot box's} other {The code service's}} address must be like https://vote.example.org.
  Plain HTTP works only on this machine's own address, 127.0.0.1.
clocks-disagree: >-
  {refused, select, true {Nothing was signed. } other {}}The ballot box's clock says {box, zoned}, and this device's says
  {own, zoned}. Correct this device's clock or time zone. If those are right, the box's operator must correct the box's clock.
clock-confirmed: >-
  The ballot box had stopped taking ballots, because its clock had jumped. That clock agrees with this machine's, so the box
  was told to go on.

# Creating and opening

folder-in-use: "{folder} holds an election already."
closing-time-passed: >-
  Voting was to close on {closes, zoned}, which has passed.
  {isFixed, select, true {Create the election anew, with a later time.} other {Write a later time into the election file.}}
code-service-mismatch: An election with return codes needs a code service, and no other takes one.
not-a-card: Card {number, number} is not a guardian's card, which is one line that begins with "guardian-".
card-damaged: "Card {number, number} is damaged: a part of it is missing or was changed. Ask the guardian to send it again."
card-of-another-election: Card {number, number} was made for another election or team. Send the guardian this election's link.
card-given-twice: The card of {name} is given twice.
wrong-number-of-cards: >-
  This election has {wanted, plural, one {# guardian} other {# guardians}}. Give all their cards at once; there were
  {given, number}.
other-guardians-appointed: >-
  Other guardians have been appointed, for good. To change them, create the election anew in another folder.
guardians-fixed: >-
  A guardian has dealt shares of the key, so no others can be appointed.{isDraft, select, true { Other guardians need a new
  team.} other {}}
guardians-replaced: >-
  Other guardians had been appointed, and the key ceremony begins anew. Every guardian must attend, even one who has done so.
same-guardian-name: Two guardians are called {name}. Ask one of them to join again, under a name that tells them apart.
name-turns-direction: >-
  The name on card {number, number} has a hidden mark that turns the direction of text, so it could pass for another name. Ask
  the guardian to join again, and to type the name.
roll-call-open: >-
  Nothing was opened. These guardians have not loaded their key for 60 days, and must show that they still have it:
  {names, list}.
opening-unfinished: The opening was interrupted, and must be finished first.
weights-reveal-votes: >-
  Nothing was opened. With these weights, the totals of {contests, list} could show how somebody voted, and would then be
  withheld. Write "weighted-totals: always" into the election file to publish them anyway, which the booth tells the voters.
  Or make each a yes-no contest with smaller weights, which gives only its outcome. Or give all voters the same weight.
roll-below-minimum: >-
  "{contest}" has {voters, plural, =0 {no voter} one {only # voter} other {only # voters}}, and is withheld with fewer than
  {minimum, number} ballots. Unless voters are added, it will have no result.
no-guardians: The guardians must be appointed first.
key-not-made: The key is not made yet. It is the turn of {names, list}.
no-voters: There are no voters yet.
invalid-board: The ballot box's board is not valid. {detail}
other-election: The ballot box serves another election than this office created.
pages-required: Only a trial election can open without recording its pages.
pages-differ: >-
  The ballot box does not serve this machine's pages, so the office will not sign for them. There
  {count, plural, one {is # difference} other {are # differences}}. The first is at {path}: {detail} Both need the same version of
  Ostrakon, and no proxy may change the pages. They are served at {url}
already-closed: The election is closed, and cannot be opened again.
already-counted: The election is counted, and its board takes nothing more.

# Drafts and teams. `folder` is that of the election whose team is taken.

opening-begun: >-
  {isOpen, select, true {The election is open} other {The opening has begun}}, so its file can no longer change. You can still
  give notice of a correction, withdraw an option, extend the voting, or cancel.
still-a-draft: The election is not open yet, so its file can still be corrected.
team-of-other-group: The team's key is in the group {group}, and the election file needs {wanted}.
team-on-curve: >-
  The team's key is on the curve {group}, and exp-servers can help only in a modular group. To keep the team, remove exp-servers
  from the election file.
team-cannot-shuffle: >-
  The team's key is in the group {group}, which cannot hold the rankings or names that "{contest}" has shuffled. That takes a new team.
team-of-other-size: >-
  The team is {quorum, number} of {count, number} guardians, and the election file has {wantedQuorum, number} of
  {wantedCount, number}.
team-has-too-few-keys: The team has made {keys, number} keys, and this ballot needs {needed, number}.
team-term-over: The team's term ends on {expires, zoned}, before this election closes.
team-left-before: This election has left that team, and cannot go back to it. Create another election with it.
will-leave-team: >-
  The election gets another team, and gives up {hasDealt, select, true {the key ceremony} other {the appointment}} of
  {names, list}.
team-on-another-box: The guardians' key files name another ballot box. Tell them that this election is at {url}
like-no-election: "{folder} holds no election to take a team from."
like-format-1: >-
  The election in {folder} is in record format 1, whose guardians made their key for that election alone. This one needs a
  team of its own.
like-trial: The election in {folder} is a trial, so its team cannot serve a real one.
like-ceremony-unfinished: The guardians of the election in {folder} have not finished making their key.
like-key-missing: "{folder} is from a backup that is older than its team, so it lacks the team's key. Restore a later one."
taking-over-unfinished: Taking the team from {folder} was interrupted.
voters-not-taken: No voter was taken from {folder}.
groups-merged: The voters were in several groups, and this election has one, so all of them get the same ballot.
voters-do-not-fit: >-
  {count, plural, one {# voter does} other {# voters do}} not fit the election file. The first is {id}: {detail}. Import a list
  that fits.
list-read-for-old-file: >-
  The voters were imported when the election had other groups, languages or weights. If your list has a column for those,
  import it again.

# Voters

list-has-problems: >-
  Nothing was imported. The list has {count, plural, one {# problem} other {# problems}}. Correct those rows, and import
  the list again.
weight-required: The election has weights, so this voter needs one, even if it is 1.
ids-may-have-changed: >-
  Nothing was imported. The list has {added, plural, one {# new voter} other {# new voters}}, such as {addedId}, and lacks
  {missing, number} who are on the roll, such as {missingId}. A member whose id has changed would get a second vote.
address-on-roll: >-
  Nobody was added. {id} has the address of {otherId}, who {isRemoved, select, true {was removed from} other {is on}} the roll.
voter-removed: "{id} has been removed from the roll."
identity-not-readmitted: >-
  {id} was removed, and can come back only with the identity that the roll had for them last, and not after being shut out.
nothing-to-correct: Name the voter's new weight, group, or both.
total-weight-too-high: Nothing was changed. The weights on the roll would add up to more than {limit, number}.
change-reveals-votes: >-
  Nothing was changed. With the weights that the roll would then have, the totals of {contests, list} could show how somebody
  voted, and would be withheld. You can choose a weight that many voters have. To keep a voter from voting, you can void and
  withhold their code. Otherwise cancel the election, and hold another with "weighted-totals: always".
will-remove: >-
  {id}{name, select, undefined {} other { ({name})}} {ballot, select, counts {has voted. Removing them annuls that ballot for
  good} unconfirmed {has sent a ballot, and has not confirmed it. It will never count} other {has not voted}}.
will-replace: >-
  {id}{name, select, undefined {} other { ({name})}} {ballot, select, counts {has voted. {annuls, select, true {That ballot will
  be annulled for good} other {That ballot will count until they cast another}}} unconfirmed {has sent a ballot, and has not
  confirmed it. It will never count, and they can vote with the new sheet} other {has not voted}}.
will-correct: >-
  {id}{name, select, undefined {} other { ({name})}} {ballot, select, none {has not voted} other {has sent a ballot. The
  correction annuls it, {hasEnded, select, true {and it is too late to vote again} other {so they must vote again}}}}.{hasSheet, select, true { They will need a new code sheet.} other {}}
ballot-confirmed: "{id} has voted and confirmed the ballot, so a new sheet would have to annul it. Nothing was changed."
ballot-sent: "{id} has sent a ballot, and so gets no new sheet in this election, which is in record format 1."
tables-not-erased: >-
  The code service still has the table of a sheet that is void. The next change to the roll tries again, and the close erases it.
voter-exists: "{id} is a voter already.{certificates, select, true {} other { A lost code can be replaced.}}"
unknown-voter: No voter has the id or address "{text}".
ambiguous-voter: "{count, number} voters share the address {text}. Name one by id: {ids, list, or}"
roll-closed: The election is closed, so its roll can no longer change.
replacing-before-opening: >-
  {certificates, select, true {The election is not open yet.} other {No code has been given out, since the election is not
  open.}} Correct the list, and import it again.
no-code-to-replace: >-
  Voters sign in with certificates, so there is no code to replace. A renewed certificate works at once.
  {byAddress, select, true {You can admit a certificate for another address instead} other {To change an address, import the
  list again}}, or you can shut the voter out.
address-for-shut-out-voter: A voter who is shut out gets no mail, and so takes no new address.
address-used-before: "{email} has been on the roll already, and an address can be there only once."
no-identity: >-
  {id}: {hasAddress, select, true {No certificate can hold the address "{email}", which has letters outside ASCII} other {The
  voter needs an email address, since this election's certificates are matched by it}}.
shared-identity: >-
  Nothing was changed. One certificate would stand for both {id} and {otherId}, so each needs an address of their own.
unenrolled-voters-dropped: >-
  Left out of the list, since they never reached the roll: {count, plural, one {# voter} other {# voters}}
  ({ids, list}{more, select, true {, …} other {}}). Import or add those who should vote.

# Codes and mail

no-codes-yet: There are no voting {certificates, select, true {links} other {codes}} until the election is open.
codes-of-no-use: The election is closed, so its {certificates, select, true {links} other {codes}} are of no more use.
nobody-has-voted: The election is not open yet, so nobody has voted.
voter-not-enrolled: "{id} has no code on the roll yet."
voter-without-address: "{id} has no address."
voting-ended: Voting has ended, so no more mail is sent.
template-too-large: The template cannot be used. It may have at most {kibibytes, number} KiB.
template-without-subject: >-
  The template cannot be used. It must be plain text: a first line such as "Subject: '{title}'", and then the letter.
template-unknown-field: The template cannot be used. {field} is not a field. The fields are {fields, list}.
template-secret-in-subject: >-
  The template cannot be used. Mail servers log subjects, so the subject must have neither '{link}' nor '{code}'.
template-without-secret: The template cannot be used. It has neither '{link}' nor '{code}', so nobody could vote with it.
template-has-code: >-
  The template cannot be used. Voters sign in with certificates, so there is no '{code}'. Use '{link}'.
sheets-missing: >-
  Voters who have no code sheet yet: {count, number}. Print the sheets first, or attach them to the mail. A device that can
  read a voter's mail can then fake that voter's return codes.
bad-smtp-url: The mail server's address must be like smtp://user@mail.example.org:587, or smtps://… for port 465.
bad-sender: The sender must be one address, like "Election office <vote@example.org>".
no-smtp-password: The mail server's password is missing.
sender-not-ascii: The mail server takes only addresses in ASCII before the @, since it lacks SMTPUTF8. Name another sender.
mail-server-unusable: "The mail server {host} cannot be used: {detail}"
mail-server-refuses: "The mail server takes no mail: {detail}"
mail-server-took-none: "The mail server took none of the last {count, number} mails: {detail}"
mails-deferred: "Mails that the server has put off: {count, number}."
retrying: Trying again in {seconds, number} s.

# Withdrawals, notices, the start and cancelling

no-such-contest: '"{text}" is not one contest. The contests are {ids, list}.'
unknown-candidate: '"{text}" is not one option that could win. The options are {ids, list}.'
motion-not-withdrawn: '"{contest}" is a yes-no contest, and neither answer can be withdrawn. You can give notice, or cancel.'
bad-public-text: The text has {length, number} characters, and must have from 1 to {limit, number}.
unknown-notice-language: >-
  The notice cannot be translated into "{language}". Its own text is in {first}, and the election has
  {count, plural, =0 {no other language} other {also {others, list}}}.
too-many-notices: An election has at most {limit, number} notices.
not-on-cue: This election does not wait for a start. Its opening time is {opens, zoned}.
too-late-to-start: Voting was to close on {closes, zoned}, so it can no longer start.
will-cancel: >-
  Cancelling ends the election for good, and nothing is ever decrypted. {count, plural, =0 {Nobody has voted}
  one {# voter has voted} other {# voters have voted}}.
service-not-ended: The code service may still have this election's keys and tables. Run the same step again to retry.

# Closing and counting

extension-too-early: "{wanted, zoned} is before the closing time, {closes, zoned}. It can only move later."
extension-too-late: >-
  Voting was to close on {closes, zoned}, which has passed, so it can no longer be extended.{isDraft, select, true { Write a later
  time into the election file.} other {}}
extension-beyond-term: >-
  The guardians' term ends on {expires, zoned}, and voting cannot close later.{isDraft, select, true { A later time in the
  election file gets the election a new team.} other {}}
withheld-for-turnout: >-
  If the election closed now, "{contest}" would have no result: it has {ballots, plural, one {# ballot} other {# ballots}}, and
  needs {minimum, number}.
withheld-for-weights: >-
  If the election closed now, "{contest}" would have {givesOutcome, select, true {only its outcome, and no totals} other {no
  result}}: with the weights of those who have voted, totals could show a vote.
voting-could-go-on: Voters can vote until {closes, zoned}, and until then you can extend that.
confirmations-unavailable: >-
  The voting is stopped, but the board is not closed: the code service's list of confirmations cannot be had. {detail} Ask the
  service's operator, and close again.
confirmations-refused: >-
  The voting is stopped, but the board is not closed: the ballot box refuses the code service's list of confirmations. {detail}
  It may have lost votes that voters were told are cast. Its operator should restore them from a backup, a mirror or the folder
  {record}, and you then close again.
confirmations-waived: >-
  The code service's list of confirmations is waived, for all to see, so nothing shows that every confirmed vote counts. {detail}
board-unfit-to-close: >-
  The voting is stopped, but the office will not close this board. {detail} If only the office's copy is damaged, give the folder
  {record} another name, and close again. Otherwise the box's operator must restore the board.
close-signed: The office has signed its close, which is not on the board yet. It signs nothing else.
close-refused: >-
  The ballot box refused the close. {detail} The office signs no other, since two closed boards could give a vote away. Send the
  box's operator the folder {record}, and nothing else of the office's. Then close again.
closing-board-lost: >-
  The ballot box no longer has the board that the office has signed its close for. Its operator can put it back from a backup,
  a mirror, or the earlier copies in the folder {record}.
second-close: >-
  The office has given up a close that it had signed. Tell every guardian, and make sure that none has signed that board.
any-quorum-counts: >-
  No guardians need to be named: any {needed, number} who attend count this election.
not-opened: The election has not been opened.
still-running: Voting runs until {closes, zoned}.
not-begun: >-
  Nothing was closed. Voting {onCue, select, true {has not been started} other {begins only on {opens, zoned}}}.
not-closed: The election is not closed yet.
closed-but-unread: The election is closed, but the box could not be read afterwards.
codes-not-retired: The code service may still show some voters' codes. Close again to retry.
unknown-guardian: '"{text}" is not one guardian. In the order of their numbers, they are {names, list}.'
too-few-guardians: Decrypting takes {needed, plural, one {# guardian} other {# guardians}}.
guardians-not-ready: >-
  Decrypting takes {needed, plural, one {# guardian who has} other {# guardians who have}} signed the closed board. Yet to
  sign: {names, list}.

# Losses and recovery. `record` is the folder with the office's copy of the board.

copy-not-updated: The office's copy of the board is not up to date.
copy-damaged: >-
  The office's copy of the board is damaged. {detail} Give the folder {record} another name, and export again.
board-damaged: >-
  The ballot box's board is damaged. {detail} Its operator can mend it from a backup, a mirror or a guardian's copy.
election-lost: >-
  The ballot box at {url} no longer has this election. Send the box's operator the folder {record}, and nothing else of the
  office's. It holds no secret.
election-not-there: >-
  The ballot box at {url} does not have this election, so nothing was changed. Its operator must first restore the old box
  there. Send the box's operator the folder {record}, and nothing else of the office's. It holds no secret.
entries-lost: >-
  The ballot box has lost its board's last {count, plural, one {# entry} other {# entries}}. Send the box's operator the
  folder {record}, and nothing else of the office's. It holds no secret.
ballots-lost: >-
  The ballot box has lost its board's last {count, plural, one {# entry} other {# entries}}, with ballots. Send the box's
  operator the folder {record}, and nothing else of the office's. It holds no secret.
ballots-missing: >-
  {refused, select, true {Nothing was closed. } other {}}The ballot box has lost the ballots of
  {count, plural, one {# voter} other {# voters}}, and has gone on without them. Send the box's operator the folder
  {record}, and nothing else of the office's. It holds no secret.
close-lost: >-
  The ballot box has lost the close that it signed for. Send the box's operator the folder {record}, and nothing else of the
  office's. It holds no secret.
close-and-copy-lost: >-
  The ballot box has lost the close that it signed for. Its operator can put it back from a later backup, a mirror or a
  guardian's copy. If nobody has the closed board, it can be closed again as it is.
counted-close-lost: >-
  The ballot box has lost the close that it signed for. Its operator can put it back from a later backup, a mirror or a
  guardian's copy.
close-never-resent: The ballot box has lost the close that it signed for, which is never sent again.
first-close-back: The ballot box has the board of the first close again.
messages-resent: >-
  The ballot box has lost {count, number} of the office's messages, and is sent them again. It may have lost ballots too: ask
  its operator, and have voters check their receipts.
messages-lost-after-closing-time: >-
  The ballot box has lost {count, number} of the office's messages, and may have lost ballots. Send the box's operator the
  folder {record}, and nothing else of the office's. It holds no secret. A mirror's copy may have more.
message-lost-for-good: >-
  The ballot box has lost the office's {kind} message, and no longer takes it. {detail} Its operator should restore a later
  backup, or a copy of the board.
messages-miscounted: The ballot box counts more of the office's messages than its board has.
finalisation-codes-resent: >-
  The ballot box has lost the finalisation codes of {count, plural, one {# voter} other {# voters}}, and is sent them again.
replaced-since-backup: >-
  {certificates, select, true {Identities} other {Codes}} that were replaced after this backup: {count, number}. It may have
  old addresses for them, so they are withheld.
added-since-backup: >-
  The roll has {count, plural, one {# voter} other {# voters}} whom this backup does not know. Import or add them under the
  same ids, and they keep their {certificates, select, true {places} other {codes}}.
