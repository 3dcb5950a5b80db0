# Why a record is not valid, on the public page and in `ostrakon verify`.

# A rule's own technical detail, where the record shows nothing more. It names the entry itself.
rule-broken: "{detail}"

wrong-election: "It is of another election: its fingerprint is {fingerprint}, not {expected}."
incomplete: "Entry {entry}: It is missing: the record ends before the result, so it is cut off or not yet counted."
cut-off: "Entry {entry}: The record is cut off in the middle of this entry. Get a complete copy."

# An entry that its author did not sign.
manifest-changed: >-
  Entry {entry} ({kind}): The election's description is not what the office signed: a candidate was renamed, or
  another text or setting was changed.
signed-for-other-manifest: >-
  Entry {entry} ({kind}): Its author did not sign it for the election as described here: this entry was changed, or a
  name or setting in the description.
voters-added: >-
  Entry {entry} (roll): The office never signed this addition to the roll:
  {count, plural, one {# voter was} other {# voters were}} added behind its back.
roll-changed: >-
  Entry {entry} (roll): This part of the roll is not what the office signed: voters were added or removed, or a weight,
  a group or a voting code was changed.
ballot-altered: "Entry {entry} (ballot): The ballot is not what its voter signed: it was altered or made up."

# A ballot or a confirmation that does not fit the board before it.
ballot-after-close: "Entry {entry} (ballot): A ballot was added after the close."
ballot-without-voter: >-
  Entry {entry} (ballot): A ballot was added under a {hasCertificate, select, true {certificate} other {voting code}}
  that is not on the roll.
ballot-repeated: "Entry {entry} (ballot): A ballot that is on the board already was added again."
replaced-ballot-missing: "Entry {entry} (ballot): This ballot replaces one that is not on the board: a ballot was dropped."
confirmation-after-close: "Entry {entry} (confirmation): A ballot was made to count by a confirmation after the close."
confirmed-ballot-missing: >-
  Entry {entry} (confirmation): It confirms a ballot that is not on the board: a ballot was dropped or exchanged.

# A closed board that is not the one that the guardians or the office saw.
attested-more-ballots: >-
  Entry {entry} ({kind}): Guardian {guardian} signed a board with {signed, plural, one {# ballot} other {# ballots}},
  and this one has {found, number}: {gap, plural, one {a ballot was} other {# ballots were}} dropped after the close.
attested-fewer-ballots: >-
  Entry {entry} ({kind}): Guardian {guardian} signed a board with {signed, plural, one {# ballot} other {# ballots}},
  and this one has {found, number}: {gap, plural, one {a ballot was} other {# ballots were}} added after the close.
attested-other-board: >-
  Entry {entry} (attestation): Guardian {guardian} signed a board with {signed, plural, one {# ballot} other {# ballots}}.
  This one has as many, but is not the same: after the close a ballot was altered or exchanged, a ballot that does not
  count was added or dropped, or another entry was changed.
closed-other-board: >-
  Entry {entry} (close): The office closed another board than this one: a ballot was dropped, added or altered, or another entry
  was changed.
confirmation-dropped: >-
  Entry {entry} (confirmations): The code service saw another board than this one: a ballot or its confirmation was dropped,
  added or altered.
counted-other-board: >-
  Entry {entry} (round): The office had another closed board counted than this one: after the close a ballot was
  dropped, added or altered, or another entry was changed.
count-never-began: >-
  Entry {entry} ({kind}): A guardian worked on a count that never began in this record: after the close a ballot was
  dropped, added or altered, or another entry was changed.

# A receipt that contradicts the record.
receipt-missing: >-
  Entry {entry}: The record agrees with itself, but not with a receipt. The vote is MISSING, though the ballot box signed
  a receipt for it.
receipt-rewritten: >-
  Entry {entry}: The record agrees with itself, but not with a receipt. The board was REWRITTEN after this receipt was
  signed.
