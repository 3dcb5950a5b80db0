# What the reader of BLT files and `ostrakon count` report.

# The file cannot be counted
empty-file: The file is empty.
line-too-long: Line {line} is longer than {limit, number} characters.
unclosed-comment: A comment opens with /* in line {line} and never closes.
bad-header: >-
  Line {line} should hold the number of candidates and the number of seats, such as "5 2", but it has "{text}".
past-limit: >-
  Line {line} goes past a limit: a file may have at most {limit, number} {of, select,
  candidates {candidates}
  seats {seats}
  lines {lines. Give equal ballots one line, with their number as its weight}
  other {ballots}}.
bad-setting: >-
  Line {line} has a setting that is unknown or incomplete: "{text}". An order for ties and a list of nicknames name every
  candidate once.
bad-weight: >-
  Line {line} should begin with the number of such ballots, but it begins with "{text}". After the last ballot comes a line
  with only 0, and then the names.
missing-weight: The first cell of line {line} is empty. It should hold the number of such ballots.
fractional-weight: >-
  Line {line} has the weight "{text}". The counting rules are for whole ballots, so write a whole number without separators.
  If the weights are fractions, multiply them all by the same number.
unknown-candidate: Line {line} has "{text}" where a candidate's number from 1 to {candidates} should be.
unended-ballot: The ballot in line {line} does not end with 0. Each ballot has one line.
text-after-ballot: >-
  Line {line} goes on with "{text}" after the 0 that ends its ballot. Each ballot has one line, and a skipped rank is
  written as -.
repeated-id: The ballot id "{text}" in line {line} stands in line {first} too.
unended-ballots: >-
  The file ends in line {line} and may be cut off. After the last ballot comes a line with only 0, and then the names.
ballot-among-names: Line {line} looks like a ballot, but an earlier line with only 0 has ended the ballots.
unclosed-quote: A quotation mark opens in line {line} and never closes.
missing-names: >-
  The file has {candidates, plural, one {# candidate} other {# candidates}}, but {found, plural, =0 {no name follows}
  one {only # name follows} other {only # names follow}} line {line}.

# How the file was read and counted
empty-ballots: >-
  {count, plural, one {# ballot ranks nobody and is left out (line} other {# ballots rank nobody and are left out (first in
  line}} {line}).
skipped-ranks: >-
  {count, plural, one {# ballot skips a rank (line} other {# ballots skip a rank (first in line}} {line}). The later choices
  move up.
repeated-candidates: >-
  {count, plural, one {# ballot names a candidate twice (line} other {# ballots name a candidate twice (first in line}}
  {line}). The higher rank counts.
ids-with-weights: The number after a ballot's id was read as its weight (first in line {line}).
ids-without-weights: The number after a ballot's id was read as its first choice (first in line {line}).
ignored-setting: The setting {text} in line {line} has no effect here.
same-names: Candidates who share a name are shown as {names, list, quoted}.
no-title: The file has no title. Check that "{name}" is its last candidate.
text-after-title: >-
  More text follows the title, and is ignored. Check that "{name}" is the last candidate, that "{title}" is the title, and that
  the file holds only one election.
reopen-as-candidate: >-
  "{name}" was counted as an ordinary candidate, who can win only one seat. If it should be able to leave several seats empty,
  add --reopen {number}.
tie-stands: To settle the tie, draw lots, and name the tied candidates with --lot, the luckiest first.
equal-ranks: >-
  {count, plural, one {# ballot gives} other {# ballots give}} candidates the same rank. Such a ballot is exhausted once its
  vote reaches a rank with two candidates who could take it.
tie-by-file-order: >-
  A tie in round {round} decides which of {names, list, quoted} win. No lot was drawn, so the order of the file stands in for one, as in
  the program Droop: of those who are level, the earliest is excluded. Give a lot that was really drawn with --lot, or stop at the tie with --no-lot.
lot-incomplete: >-
  --lot does not put {names, list, quoted} in order, who were tied. Of those, a later one in the file was taken as luckier.
counted: >-
  {ballots, plural, one {# ballot} other {# ballots}}, {candidates, plural, one {# candidate} other {# candidates}} and
  {seats, plural, one {# seat} other {# seats}}, counted by {method, select, irv {instant run-off} stv {the Scottish rules}
  meek {Meek's rule} other {Schulze's method}}.
