# The public log of what the office did, on the public page, in the minutes and in `ostrakon verify`.
opened: Opened the election, with {voters, plural, one {# voter} other {# voters}} on the roll.
voters-added: Added {added, plural, one {# voter} other {# voters}}.
weighted-voters-added: Added {added, plural, one {# voter} other {# voters}}, with a weight of {weight, number}.
codes-replaced: Replaced the voting code of {replaced, plural, one {# voter} other {# voters}}.
identities-replaced: Changed or withdrew the identity of {replaced, plural, one {# voter} other {# voters}}.
voters-removed: >-
  Removed {removed, plural, one {# voter} other {# voters}} from the roll{weighted, select,
  true {, with a weight of {weight, number}}
  other {}}.
ballots-annulled: "{annulled, plural, one {# ballot was annulled, and does} other {# ballots were annulled, and do}} not count."
had-voted: "{replaced, plural, one {That voter} other {{hadVoted} of them}} had voted already."
roll-unchanged: Left the roll as it was.
extended: Extended voting to {to, zoned}. It was to end on {from, zoned}.
pages-recorded: "Recorded the pages' code: {files, plural, one {# file} other {# files}}, with the digest {digest}."
pages-changed: Changed the pages' code to {files, plural, one {# file} other {# files}}, with the digest {digest}.
started: Started the voting.
option-withdrawn: Withdrew "{option}" from "{contest}". It cannot win.
notice-given: "Gave notice: {text}"
cancelled: "Cancelled the election. No vote is ever decrypted.{hasReason, select, true { The reason: {reason}} other {}}"
revocations-published: >-
  Published an authority's revocation list{numbered, select, true { number {number}} other {}}, issued on {issued, zoned}, with
  {revoked, plural, =0 {no revoked certificate} one {# revoked certificate} other {# revoked certificates}}.
stopped-early: Ended the voting early. It was to end on {due, zoned}.
list-waived: >-
  Went on without the code service's list of confirmed ballots. Nothing in the record shows that the ballot box has kept them
  all.
closed-early: Closed the election early. Voting was to end on {due, zoned}.
closed: Closed the election, after voting had ended.
decryption-requested: Asked {names, list} to decrypt.
spellings-merged: >-
  Went through the names written in for "{contest}". It merged {merged, plural, =0 {no spellings} one {# spelling} other {# spellings}},
  and ruled out {voided, plural, =0 {none} other {#}}.
