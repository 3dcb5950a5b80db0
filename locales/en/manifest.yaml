# What can be wrong with a manifest. Each sentence follows the name of the setting, and has no full stop at its end.

# The shape of a value
missing: This is missing
wrong-type: >-
  {expected, select,
  int {Expected a whole number}
  number {Expected a whole number}
  array {Expected a list, as [a, b] or with a dash before each item}
  string {Expected a text. Put it in quotes if it has brackets or a colon}
  record {Expected a text. Put it in quotes if it has brackets or a colon}
  object {Expected settings, each as name: value}
  other {Expected a value of the type {expected}}}
not-one-of: Expected one of {names, list, or}
unknown-keys: There is no setting {names, list, or}
too-small: "{of, select, array {The list needs at least {limit}} other {The least is {limit}}}"
too-big: >-
  {of, select,
  array {The list may have at most {limit}}
  string {The text is longer than {limit} characters}
  other {The most is {limit}}}
empty-text: The text is empty
bad-id: An id is 1 to 64 letters, digits, dots, dashes or underscores
bad-language: Expected a language tag like en or de-CH
bad-instant: Expected a time like 2027-03-01T08:00:00.000Z
bad-value: "{detail}"

# The election
duplicate-id: '"{id}" is used twice'
missing-first-language: The text is missing in {language}, the first language
unlisted-language: "{language} is not among the election's languages"
closes-before-opening: The election must close after it opens
quorum-above-count: The quorum is larger than the number of guardians
quorum-not-majority: The quorum must be more than half, or two quorums could decrypt two different boards
too-many-options: An election has at most {limit} options in all
manifest-too-large: The election's texts take more than 1 MiB
unknown-contest: There is no contest "{id}"
contest-without-voters: No voter group has this contest
mixed-credentials: Certificates cannot be mixed with other credentials
certificates-with-return-codes: >-
  return-codes makes each voter's sheet from a secret voting code, which a voter with a certificate does not have. Use mixed or
  homomorphic

# A contest
minimum-above-maximum: The minimum is above the maximum
more-choices-than-options: There are only {count} options to choose
more-seats-than-options: There are only {count} options for the seats
blank-not-last: Only the last option can be the blank
bad-yes-no: A yes-no contest has the options yes and no, one choice and one seat
approval-with-maximum: Approval has no maximum. Leave out this or the type
unreachable-majority: No result can reach this share
unreachable-turnout: No turnout can reach this share
empty-ballots-unknown: >-
  The count cannot tell how many ballots were left empty here. Demand a choice or a blank, or take a share of ballots
not-for-type: A {type} contest cannot have this
reopen-twice: Only one option can re-open nominations or stand for none of the above
irv-with-seats: Instant run-off fills one seat. For more, use the method stv or meek
too-many-to-rank: A ranked contest has at most {limit} options and seats
more-names-than-choices: Each name that is written in uses up a choice, and a voter has only {count}
lot-with-write-ins: >-
  A lot cannot settle ties here, since the office names the write-in candidates, and could steer it. Leave this out, and a tie is reported
rankings-too-large: >-
  The rounds of these ranked contests would not fit into one result. The squares of their numbers of options may add up to {limit}
ballot-too-large: >-
  The rankings, scores and write-ins on the ballot of the voter group "{id}" are too much for one ballot. Use fewer contests, options or grades

# The scheme
needs-safe-prime: "{scheme} needs a safe-prime group, such as ffdhe3072"
not-with-return-codes: >-
  A sheet of return codes has a code for each option, and none for a rank, a grade or a name. Use the scheme homomorphic or mixed
weights-in-shuffled-contest: >-
  This contest is shuffled, and a shuffle cannot carry weights. Leave out the weights, or use what is summed: scores, a choice
  without write-ins, or schulze with up to {limit} options
group-without-rows: >-
  This contest is shuffled, and {group} cannot hold its votes. Use ristretto255, or ffdhe3072 with exp-servers
weights-in-shuffle: "{scheme} cannot carry weights through its shuffle. Use homomorphic"
exponents-without-shuffle: Only mixed and return-codes have this setting
too-many-code-slots: With return codes a voter may have at most {limit} choices in all
code-service-only-with-return-codes: A code service goes with return-codes, and with no other scheme
wrong-slot-keys: The code service must have one key for each slot of the longest ballot

# Servers
single-server: A secret needs two servers
bad-address: >-
  An address must be like https://exp.example.org: with any path in ASCII, and with no user name, password, query or fragment
unreadable-address: One of these addresses is not a URL
needs-https: "{address} must use HTTPS, since whoever reads the traffic to all servers learns the secrets"
duplicate-server: "{origin} is listed twice, and would see two shares of one secret"
