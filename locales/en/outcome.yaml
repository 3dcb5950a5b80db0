# What a contest's count decided, on pages and in the terminal.
turnout-missed: "Nothing is decided: the turnout was below what is required."
no-ballots: "Nothing is decided: no ballot was cast."
no-votes: "Nothing is decided: no option got a vote."
accepted: Accepted, with {yes, plural, one {# vote} other {# votes}} for and {no, number} against.
rejected: Rejected, with {yes, plural, one {# vote} other {# votes}} for and {no, number} against.
majority-missed: >-
  Rejected: with {yes, plural, one {# vote} other {# votes}} for and {no, number} against, it missed the required
  majority of {needed, number}.
tied: A tie, with {yes, plural, one {# vote} other {# votes}} for and {no, number} against. The count does not settle it.
withheld: The result is withheld, and was never decrypted.
outcome-only: "{accepted, select, true {Accepted} other {Not accepted}}. The numbers of votes were never decrypted."
withdrawn: "{names, list} {count, plural, one {was} other {were}} withdrawn, and cannot win."
winners: "{names, list} {count, plural, one {wins} other {win}}."
tied-for-first: "{names, list} are tied for first place. The count does not settle it."
tied-for-seats: "{names, list} are tied for {seats, plural, one {# seat} other {# seats}}. The count does not settle it."
tied-for-last-seats: >-
  {names, list} are tied for the last {seats, plural, one {seat} other {# seats}}. The count does not settle it.
seats-open: >-
  {seats, plural, one {There is no winner} other {{open, plural, one {# seat stays} other {# seats stay}} open}}:
  {winners, plural, =0 {no} other {no other}} {hasWithdrawn, select, true {remaining option} other {option}}
  {needed, plural, =0 {got a vote} other {reached the required majority of #}}.

# The figures that the decision rests on.
turnout: "Turnout{weighted, select, true { by weight} other {}}: {cast, number} of {eligible, number} ({share})."
shares: >-
  Shares are of {of, select, votes {the ballots that are not blank} ballots {all ballots cast, blank ones included}
  other {all eligible voters}}{weighted, select, true {, by weight} other {}}: {total, number}.
why-withheld: >-
  {tooFew, select,
  true {With fewer than {minimum, plural, one {# ballot} other {# ballots}}, the counts could show how somebody voted.}
  other {The voters' weights differ so much that the counts could show how somebody voted.}}
required: "Required: {inclusive, select, true {at least} other {more than}} {share}, which is {needed, number}."
required-of-motion: >-
  Required: more votes for than against, so a tie fails.{hasMajority, select,
  true { Those for must also be {inclusive, select, true {at least} other {more than}} {share} of {of, select,
  votes {the ballots that are not blank}
  ballots {all ballots cast, blank ones included}
  other {all eligible voters}}, by weight.}
  other {}}

# For the summary of an election file, which states the rules before there is a count.
threshold: "{inclusive, select, true {at least} other {more than}} {share}"
base: >-
  {of, select, votes {the ballots that are not blank} ballots {all ballots cast, blank ones included}
  other {all eligible voters}}{weighted, select, true {, by weight} other {}}

# The chart.
badge-won: Wins
badge-tied: Tied
badge-withdrawn: Withdrawn
options-without-votes: "{count, plural, one {# option} other {# options}} got no vote."
