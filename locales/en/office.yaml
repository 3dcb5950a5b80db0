# Why an officer's step fails, and what the office warns of. A front end adds how its user does what a sentence advises.

tasks:
  back-up: Backing up
  catch-up: Catching up with the board
  copy-board: Keeping a copy of the board
  enrol: Putting voters on the roll
  make-codes: Making voting codes
  make-sheets: Making sheets
  read-identities: Reading identities
  restore: Restoring
  retire-codes: Telling the code service
  send: Sending
  write-codes: Writing codes
  write-record: Writing the record

# Any step

no-election: "{folder} holds no election."
board-locked: Another command is changing this election. Try again when it has ended.
codes-locked: Another command is sending this election's codes. Try again when it has ended.
interrupted: It was interrupted.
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
closing-time-passed: Voting was to close on {closes, zoned}, which has passed. Create the election anew, with a later time.
code-service-mismatch: An election with return codes needs a code service, and no other takes one.
not-a-card: Card {number, number} is not a guardian's card, which is one line that begins with "guardian-".
card-damaged: "Card {number, number} is damaged: a part of it is missing or was changed. Ask the guardian to send it again."
card-of-another-election: Card {number, number} was made for another election. Send the guardian this election's link.
card-given-twice: The card of {name} is given twice.
wrong-number-of-cards: >-
  This election has {wanted, plural, one {# guardian} other {# guardians}}. Give all their cards at once; there were
  {given, number}.
other-guardians-appointed: >-
  Other guardians have been appointed, for good. To change them, create the election anew in another folder.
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

# Voters

list-has-problems: >-
  Nothing was imported. The list has {count, plural, one {# problem} other {# problems}}. Correct those rows, and import
  the list again.
weight-required: The election has weights, so this voter needs one, even if it is 1.
ids-may-have-changed: >-
  Nothing was imported. The list has {added, plural, one {# new voter} other {# new voters}}, such as {addedId}, and lacks
  {missing, number} who are on the roll, such as {missingId}. A member whose id has changed would get a second vote.
address-on-roll: Nobody was added. {id} has the address of {otherId}, who is on the roll.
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

# Closing and counting

extension-too-early: "{wanted, zoned} is before the closing time, {closes, zoned}. It can only move later."
not-opened: The election has not been opened.
still-running: Voting runs until {closes, zoned}.
not-begun: Nothing was closed. Voting begins only on {opens, zoned}.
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
