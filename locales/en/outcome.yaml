# What a contest's count decided, on pages and in the terminal.
turnout-missed: "Nothing is decided: the turnout was below what is required."
no-votes-left: "Nothing is decided: no remaining option got a vote."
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
seats-unfilled: >-
  {seats, plural, one {There is no winner} other {{open, plural, one {# seat stays} other {# seats stay}} open}}:
  {winners, plural, =0 {no} other {no other}} candidate is left{hasRounds, select, true {} other { who has any support}}.
seats-empty: >-
  {name} wins{seats, plural, one {, so the seat stays}
  other { {empty, plural, one {# seat, which stays} other {# seats, which stay}}}} empty.
tied-in-round: >-
  A tie in round {round} leaves {seats, plural, one {the seat} other {{open, plural, one {# seat} other {# seats}}}}
  undecided between {names, list}. The count does not settle it.
lot-decided: >-
  {count, plural, =0 {A tie was settled by lot.} one {On the way, the lot settled a tie in round {rounds, list}.}
  other {On the way, the lot settled ties in rounds {rounds, list}.}}
unreadable: The ballot box has sent figures for this contest that cannot be read, so no outcome is shown.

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
method: >-
  {method, select,
  irv {Counted by instant run-off.}
  stv {Counted by single transferable vote under the Scottish rules, for {seats, plural, one {# seat} other {# seats}}.}
  meek {Counted by single transferable vote under Meek's rules, for {seats, plural, one {# seat} other {# seats}}.}
  schulze {Counted by Schulze's method, which compares each two options{weighted, select, true {, by weight} other {}}.}
  total {Each ballot gives each option from 0 points, for "{lowest}" or no grade, to {points} for
  "{highest}"{weighted, select, true {, times its weight} other {}}. The most points win.}
  other {Counted by majority judgment. An option's majority grade is the highest that more than half of the ballots give
  it or exceed. An option that a ballot leaves out gets "{lowest}".}}
valid-ballots: >-
  Ballots that count{weighted, select, true {, by weight} other {}}: {total, number}. Blank{hasWithdrawn, select,
  true {, or only for withdrawn options} other {}}: {blank, number}.
invalid-ballots: "Invalid: {invalid, number}."

# What happens in a round of instant run-off or of single transferable vote.
round-elected: >-
  {names, list} {count, plural, one {has} other {have}} {isMajority, select,
  true {more than half of the votes still in the count} other {reached the quota of {quota}}}, and
  {count, plural, one {wins} other {win}}.
round-remaining: "{names, list} {count, plural, one {wins} other {win}}, since no more candidates are left than seats."
round-reopened: "{name} takes {seats, plural, one {# seat, which stays} other {# seats, which stay}} empty."
round-excluded: >-
  {names, list} {count, plural, one {has} other {have}} the fewest votes, {votes}{count, plural, one {, and is}
  other { together, and are}} excluded.
round-excluded-of-level: "{names, list} is excluded, with {votes, select, 0 {no votes} 1 {1 vote} other {{votes} votes}}."
round-reopen-ends: "{names, list} has the fewest votes towards a further seat, {votes}, and takes no more seats."
round-surplus: >-
  The {count, plural, one {surplus} other {surpluses}}{isNamed, select, true {} other { of {names, list}}}
  {count, plural, one {is} other {are}} passed on.
round-gains: >-
  {names, list} {count, plural, one {gains} other {gain}}{isAlone, select, true {} other { the most,}}
  {votes}{count, plural, one {} other { each}}{exhausted, select, 0 {} 1 {, and 1 vote is exhausted}
  other {, and {exhausted} votes are exhausted}}.
round-exhausted: No further choice takes over, so {exhausted, select, 1 {1 vote is} other {{exhausted} votes are}} exhausted.
round-tie-earlier-round: "{areMany, select, true {{count, number} options} other {{names, list}}} are level, so their votes in earlier rounds decide."
round-tie-lot: "{areMany, select, true {{count, number} options} other {{names, list}}} are level, so the lot decides."
round-tie-no-effect: "{areMany, select, true {{count, number} options} other {{names, list}}} are level, but the outcome is the same in any order."
round-tie-unsettled: "{areMany, select, true {{count, number} options} other {{names, list}}} are level, and the rules do not settle that. The count stops here."
round-undecided: Nobody wins or is excluded.

# Why an option wins by Schulze's method or by majority judgment.
schulze-beats-all: "{name} beats every other option head to head, and most narrowly {rival}, by {own, number} to {other, number}."
schulze-none-beats-all: No option beats every other head to head.
schulze-unbeaten: "{name} loses to none, and draws with {rival} at {own, number} each."
schulze-level: "{names, list} are level, since none has a stronger chain of wins over another."
schulze-cycle: >-
  There is a cycle: {name} loses to {rival} by {own, number} to {other, number}, but has the chain of wins {chain}. Its
  weakest win has {strength, plural, one {# vote} other {# votes}}, against {reverse, number} in the strongest chain the
  other way, so {name} comes before {rival}.
same-majority-grade: >-
  {name} and {rival} both have the majority grade "{grade}". {name} is ahead once the middle grades are set aside, one
  from each at a time, until theirs differ.

lot-unused: No tie needed the lot, which is {lot}.
lot-drawn: >-
  The lot is {lot}. It puts the level options in this order, the luckiest first: {order, list}. To repeat that, take the
  SHA-256 of "LOT {contest} ID" for each, with the lot and the id in square brackets filled in. The lowest is the luckiest.

# Names that voters have written in.
written: "{name} (written in)"
write-ins-unopened: >-
  {votes, plural, =0 {No name was written in.}
  one {# name was written in. It could not change the outcome, so it was never decrypted.}
  other {# names were written in. They could not change the outcome, so they were never decrypted.}}
write-ins-opened: >-
  {votes, plural, one {# name was written in. It could change the outcome, so it was decrypted.}
  other {# names were written in. So many could change the outcome, so they were decrypted.}}{unlisted, plural,
  =0 {} one { # counts for nobody: it is no valid text, repeated on its ballot, or too rare to be listed.}
  other { # count for nobody: they are no valid text, repeated on their ballot, or too rare to be listed.}}{isUntouched, select,
  true { The office left every spelling as it was written.} other {}}
spellings-counted-for: >-
  The office counted {spellings, list} for {name}.{repeats, plural, =0 {}
  one { # of these repeats another on its ballot, and does not count.}
  other { # of these repeat another on their ballot, and do not count.}}
spellings-void: The office ruled out {spellings, list}.
merge-changed-outcome: >-
  The office changed this outcome by merging or ruling out spellings. With every name counted just as it was written,
  {winners, plural, =0 {nobody would win} other {{won, list} would win}}{hasTie, select,
  true {, and {tied, list} would be tied} other {}}.
awaits-merge: >-
  The result waits for the election's office. It has yet to say which of the names written in for {titles, list, quoted}
  are spellings of the same person.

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
further-names: >-
  {count, plural, one {# more name was written in, with} other {# more names were written in, each with at most}}
  {votes, plural, one {# vote} other {# votes}}.
badge-written: Written in
share: Share
option: Option
votes: Votes
points: Points
average: Average
majority-grade: Majority grade
round: Round {round}
quota: Quota
exhausted: Exhausted
exhausted-key: A vote is exhausted once its ballot has no further choice who is still in the count.
pairs-key: Each figure is the number of votes that prefer the option in its row to the option in its column.
first-choices: First choices
ranked-by: Ranked by
