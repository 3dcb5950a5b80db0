# What can be wrong with an election file, beside the flaws of its manifest (manifest.yaml).
# A mistake follows the name of its setting, and has no full stop at its end. A warning stands alone.

# The file as a whole
election-file-too-large: An election file may have at most 2 MiB
election-file-limit: >-
  An election file may have at most {limit, number} {of, select,
  lines {lines}
  tokens {texts, signs, spaces and line ends}
  aliases {aliases}
  depth {levels of nesting}
  other {items in one list or mapping}}
election-file-not-text: >-
  {encoding, select,
  undefined {This is not a text file, or it is UTF-16 without a byte order mark}
  other {The file is not valid text in {encoding}}}. Save it as UTF-8
not-settings: "An election file is a list of settings, like title: Board election"
bad-alias: An alias is undefined, contains itself or expands too far. Put a text that begins with * in quotes

# YAML
yaml-syntax: >-
  {kind, select,
  DUPLICATE_KEY {This setting is given twice. Is a dash missing before a new item of a list?}
  BAD_INDENT {This line is not indented like the others at its level, or a bracket before it is not closed}
  BLOCK_AS_IMPLICIT_KEY {Check that this line and the next are indented alike, and put a text with a colon in quotes}
  MULTILINE_IMPLICIT_KEY {A setting is a name, a colon, a space and a value. Check that, and the indentation}
  MULTIPLE_DOCS {A file describes one election. Remove this line}
  other {{detail}}}
duplicate-setting: "{name} is given twice"
no-space-after-colon: Put a space after the colon in "{text}"
cut-off-by-comma: '"{text}" is cut off by a comma. Put the whole text in straight quotes'
cut-off-by-comment: 'The text ends at "#{comment}". Put it in quotes, or put a space after # to begin a comment'

# Settings
unknown-setting: >-
  There is no such setting. The settings here are {names, list}{within, select, option {. Put a name that has a colon in quotes} other {}}
misspelt-setting: There is no such setting. Did you mean {meant}?
misspelt-keyword: Expected one of {names, list, or}. Did you mean {meant}?
empty-setting: This has no value. Write one after the colon, or remove the setting
bad-minimum-ballots: >-
  Expected the fewest ballots that a contest needs to be decrypted, like 3. With 1, even a lone ballot is. For a share of the
  voters, use turnout

# Contests
only-for-yes-no: "Only a contest with type: yes-no has this setting"
options-in-yes-no: "A yes-no contest makes its own options. Name them with yes: and no: instead"
option-needs-name: "Give this option's name in {language}, like {id}: '{' {language}: … '}'"
blank-should-win: A blank wins nothing, so a candidate with fewer votes would beat this choice. List it under options instead
only-for-types: "Only a contest with type: {names, list, or} has this setting"
reopen-needs-ranks: >-
  Only a ranked or score contest has this setting. In any other, list "Re-open nominations" or "None of the above" under options
blank-without-name: >-
  Write true or false. The blank of a ranked or score contest is an empty ballot, and has no name. For a choice that can win, write
  reopen: true or none-of-the-above: true
majority-beside-method: The method says who wins a ranked or score contest, so it cannot demand a majority. It can demand a turnout
all-is-unclear: Leave this out to let voters take as many as they like, or write "exactly" and the number of options to demand all
ranks-and-choose: In a ranked contest, this means the same as ranks. Remove one of them
choose-in-score: A voter may grade any number of options, so a score contest cannot have this. The scale is set by grades
bad-grades: Expected 2 to {limit} grades, as 0 to 10, or as a list with the worst first, like [Poor, Fair, Good]
grades-need-names: Name the grades in {language}, as a list with the worst first
grades-not-from-zero: >-
  In a total, the worst grade and a missing one are worth 0, and each better grade 1 more, so the totals would not be the sums of these
  numbers. Write 0 to {most}, use words, or write method: majority-judgment
bad-write-ins: Write true, false, or how many names a voter may write
write-ins-alone: "List at least one option. If nobody stands, write blank: true"
write-ins-need-choices: >-
  {type, select,
  ranked {A ranked contest cannot have write-ins, since a voter can rank only listed options. To let voters reject them all, write reopen: true}
  score {A score contest cannot have write-ins, since only the listed options' grades are added up. To let voters reject them all, write reopen: true}
  other {A yes-no contest cannot have write-ins, since only yes and no decide it}}
not-a-share: Expected a share, like 2/3 or 50%
bad-turnout: Write "{text}" as a share of the eligible voters, like 25%, 1/3 or more than 1/2
bad-majority: Write "{text}" as a share, like 2/3, 60%, more than 1/2 or absolute
bad-majority-base: Write "of {text}" as "of votes" (without blanks), "of ballots" (with them) or "of eligible voters"

# Times
unknown-time-zone: >-
  "{name}" is not a time zone. {meant, select, undefined {Write one like Europe/Zurich} other {Did you mean {meant}?}}
unreadable-time: >-
  Write "{text}" as a date and a 24-hour time, like 2027-03-01 09:00{setting, select, undefined {} other {, or write now or on cue}}
closes-before-now: "This time has passed: {closes, zoned}. Choose a later one"
ambiguous-date: '"{text}" can mean two days. Write the date as {dayFirst} or {monthFirst}'
no-time-of-day: Add the time of day, like {date} 17:00
ambiguous-midnight: Midnight can begin or end a day. Write 00:00 for its beginning, or 24:00 for its end
ambiguous-twelve: 12 am and 12 pm are often confused. Write 12:00 for noon, 00:00 or 24:00 for midnight
no-such-time: There is no such date or time as {text}
wrong-weekday: >-
  The date in "{text}" is a
  {weekday, plural, =1 {Monday} =2 {Tuesday} =3 {Wednesday} =4 {Thursday} =5 {Friday} =6 {Saturday} other {Sunday}}.
  Correct the weekday or the date
skipped-time: The clocks in {timeZone} skip {text}. Choose another time
repeated-time: The clocks in {timeZone} show {text} twice. Choose another time, or add an offset like +01:00

# Certificate authorities
bad-certificate-settings: "Expected settings, as in '{' authority: ca.pem, identity: email '}'"
no-authority: This is missing. Name the file of the authority's certificate
bad-authority-name: Expected a file's name, or a list of them
no-other-files: Other files cannot be read from here
authority-not-a-file: "{file} is not a file"
authority-unreadable: "{cause, select, ENOENT {There is no file {file}} other {{file} cannot be read ({cause})}}"
not-certificates: "{file} is not a file of certificates in PEM or DER{detail, select, undefined {} other {. {detail}}}"
not-an-authority: "{subject} in {file} may not issue certificates. Name the authority's certificate, and not a voter's"
authority-too-large: "{subject} in {file} has more than {limit} bytes"
authority-invalid: "{subject} in {file} cannot be relied on: {detail}"

# Warnings
single-guardian: >-
  A single guardian can read every vote, and if that one key is lost, so is the result. Take 3 guardians with a quorum of 2.
all-guardians-needed: >-
  All {count} guardians are needed to decrypt, so one lost key loses the result. Take a quorum below the count, such as 2 of 3.
closes-in-the-past: "The closing time has passed: {closes, zoned}. Nobody could vote."
opens-in-the-past: "The opening time has passed: {opens, zoned}. Voting begins as soon as you open the election."
closes-at-midnight: >-
  Voting closes at 00:00, as that day begins, and voters may think that they have all of it. {clearer} is clearer.
closes-at-noon: Voting closes at 12:00, which is noon. For the end of that day, write 23:59.
short-voting-period: >-
  Voting is open for only {unit, select,
  hour {{count, plural, one {# hour} other {# hours}}}
  other {{count, plural, one {# minute} other {# minutes}}}},
  which leaves little time to replace a lost {credential, select, certificate {certificate} other {code}}.
lone-ballot-shown: >-
  With minimum-ballots: 1, a lone ballot is decrypted, and the result shows that voter's vote.{isWeighted, select,
  true { Totals are then also published whatever the weights, and can show how somebody voted.}
  other {}} The default is 3.
two-ballots-shown: "With minimum-ballots: 2, each of two voters can work out the other's vote from the result. The default is 3."
totals-may-show-votes: >-
  With weighted-totals: always, the totals are published even where the weights show how somebody voted. The booth tells voters so.
totals-without-weights: "weighted-totals: always changes nothing here, since every voter counts once. Remove it, or set max-weight."
weights-may-bar-opening: >-
  Totals of unequal weights can show how somebody voted. So the election opens only if the voters of
  {names, list, quoted}{more, plural, =0 {} other { (and # more)}} have equal weights, or very many share each weight. Check the
  voter list against this file before you go on.
weights-may-hide-counts: >-
  If the voters' weights differ, the result of {names, list, quoted}{more, plural, =0 {} other { (and # more)}} may be only
  "accepted" or "not accepted", without numbers of votes.
rankings-published: >-
  Every ranking in {names, list, quoted}{more, plural, =0 {} other { (and # more)}} will be published, without its voter's name. A long or
  unusual ranking can still identify a voter, so somebody who buys or forces a vote could check it. Fewer ranks lessen that. Scores, and
  schulze with few options, publish only sums.
exp-servers-on-curve: >-
  The exp-servers will never be used, since {group} is a curve, and only work in a modular group can be outsourced. Remove
  exp-servers, or write group: electionguard4096.
missing-translations: >-
  There is no text in {language} for {names, list, quoted}{more, plural, =0 {} other { (and # more)}}. Voters see those in {fallback}.
choices-differ-from-seats: >-
  Contest "{contest}" has {seats, plural, one {# seat} other {# seats}}, but a voter may choose
  {isAbove, select, true {up to} other {only}} {max}. seats is how many win, and choose is how many a voter marks.
seat-for-every-option: Contest "{contest}" has a seat for every option, so one vote is enough to win.
same-option-names: Contest "{contest}" has two options named "{name}", which voters cannot tell apart.
blank-named-as-choice: >-
  Contest "{contest}" calls its blank "{name}". A blank wins nothing, even with the most votes. If this choice should be able to
  win, list it under options{isYesNo, select, true { of a contest without type: yes-no} other {}}.
abstention-can-win: >-
  The option "{name}" is counted like a candidate, and could win. To let voters abstain, remove it and write blank: true.
reopen-or-person: >-
  The option "{name}" is taken for a candidate. If it stands for re-opening nominations or for none of the above, give it reopen: true.
  If not, give it reopen: false.
grades-order-guessed: >-
  In "{title}", the best grade is taken to be "{best}", and the worst "{worst}". To say which is which, write
  grades: '{' worst-first: […] '}' or grades: '{' best-first: […] '}'.
grades-order-odd: In "{title}", the file makes "{best}" the best grade and "{worst}" the worst, although they sound the other way round.
empty-beside-blank: Contest "{contest}" can also be left empty, which is not counted as a blank. Set min to 1.
majority-counts-empty-ballots: >-
  Contest "{contest}" counts empty ballots towards its majority's base. To leave them out, add blank: true and a minimum of 1.
nearly-two-thirds: Contest "{contest}" requires a majority that is not exactly two thirds. If you mean that, write 2/3.
majority-below-half: Contest "{contest}" is accepted only with more yes than no, so a majority below half changes nothing.
authority-valid-late: >-
  The authority {name} is valid only from {validFrom, zoned}, after voting opens. Until then its voters cannot vote.
authority-expires-early: >-
  The authority {name} is valid only until {validUntil, zoned}, before voting closes. After that its voters cannot vote.

# Warnings about an election with one list of voters
roll-bars-opening: >-
  The election cannot open with this list. Its weights differ so much that the totals of
  {names, list, quoted}{more, plural, =0 {} other { (and # more)}} could show how somebody voted. Give those voters equal weights, ask
  yes-no questions instead, or set weighted-totals: always, which publishes the totals and tells voters so.
roll-too-heavy: >-
  The election cannot open with this list. The totals of {names, list, quoted}{more, plural, =0 {} other { (and # more)}} could show how
  somebody voted, and the weights are too large for the guardians to find the outcome without them. Round the weights to smaller
  numbers, or set weighted-totals: always, which publishes the totals and tells voters so.
roll-hides-counts: >-
  With these weights, expect the result of {names, list, quoted}{more, plural, =0 {} other { (and # more)}} to be only "accepted" or
  "not accepted". Numbers of votes are published only if enough of those who vote have the same weight.
roll-too-small: >-
  This list has fewer than {minimum, plural, one {# voter} other {# voters}} for {names, list, quoted}{more, plural, =0 {} other { (and # more)}},
  so the result would be withheld even if all of them voted. Add voters{minimum, plural, =1 {} other {, or lower minimum-ballots}}.
