# What the reader of voter lists reports. A row's problem follows its line's number, and has no full stop at its end.

# The file as a whole is unusable
list-too-large: A voter list may have at most {mebibytes} MiB.
list-limit: >-
  A voter list may have at most {limit, number} {of, select,
  depth {levels of nesting}
  rows {rows}
  columns {columns}
  other {cells. Delete the columns that the election does not need}}.
line-too-long: Line {line} is longer than {limit, number} characters.
unsupported-format: >-
  {format, select,
  xls {This is an old Excel file (.xls), or one with a password. Save the list as .xlsx or CSV, without one.}
  ods {This is an OpenDocument file (.ods). Save the list as .xlsx or CSV.}
  zip {This is an archive, but no xlsx workbook. Save the list as .xlsx or CSV.}
  markup {This is a web page, XML, RTF or vCard, whatever its name. Save the list as .xlsx or CSV.}
  other {This is not a text file. Save the list as .xlsx or CSV.}}
election-file-as-list: This is an election file.
empty-list: The list is empty.
only-a-header: There are no voters below the header.
no-row-at-header: No row begins in line {line}, so it cannot be the header.
bad-delimiter: A delimiter is one character, and no quotation mark.
unclosed-quote: A quotation mark opens in line {line} and never closes. Remove it, or close it.
broken-json: The JSON is broken in line {line}.
json-cut-off: The JSON is cut off, or lacks a bracket after line {line}.
json-voter-too-long: The voter in line {line} has more than {limit, number} characters, or lacks a bracket.
wrapped-json: The JSON wraps a list in an object. Keep the array of voters alone.
damaged-workbook: The workbook is damaged or cut off. Open it in a spreadsheet program, and save it again.
workbook-too-large: A workbook may unzip to at most {mebibytes} MiB. Save the list as CSV.
empty-workbook: The workbook's visible sheets are empty.
sheet-without-workbook: Only an xlsx file has sheets, and this is not one.
unknown-sheet: >-
  There is no sheet "{sheet}". The sheets are {names, list, quoted}{more, plural, =0 {} other { (and # more)}}.
several-sheets: "Several sheets could hold the voters: {names, list, quoted}{more, plural, =0 {} other { (and # more)}}."
unknown-column: >-
  There is no column "{column}". The columns are {names, list, quoted}{more, plural, =0 {} other { (and # more)}}.
column-chosen-twice: One column was given two meanings.
no-id-column: >-
  No column seems to hold ids or email addresses. The columns are
  {names, list, quoted}{more, plural, =0 {} other { (and # more)}}.
several-address-columns: The rows hold several addresses each. Put one voter on each line, or add a header.

# A row gives no voter
rows-joined-by-quote: A quotation mark joins lines {first} to {last} into one row. Remove it, or close it
invalid-json: This is not valid JSON
not-an-object: 'Expected an object like ''{''"address": "ada@example.org"''}'''
inexact-number: A number has too many digits to be read exactly. Put it in quotation marks
voter-above-header: >-
  This looks like a voter, but is above the header{header, plural, =0 {} other { in line #}}. Move it
merged-cell: The {role} lies under the merged cell {range}. Unmerge it, and give each row its own value
too-many-cells: The row has too many cells. Put quotation marks around a value that holds the delimiter
total-or-remark: '"{text}" looks like a total or a remark, not a voter. Delete the row'
formula-error: "The {role} is {text}: a formula has given no value"
field-too-long: The {role} is longer than {limit} characters
not-an-email: '"{text}" is not an email address. Correct it, or leave it empty and print this voter''s code'
several-emails: '"{text}" holds more than one email address. A voter''s code goes to one'
no-id-or-email: A voter needs an id or an email address
id-without-letters: The id "{id}" has no letter or digit
rounded-id: The id "{id}" was rounded by a spreadsheet. Format the column as text, and restore it
repeated-id: The id "{id}" is also in line {line}
repeated-email: The address "{id}" is also in line {line}. Voters who share one need ids of their own
similar-id: The id "{id}" differs only in case or spaces from "{other}" in line {line}
ambiguous-weight: The weight "{text}" could mean {large} or {small}. Write a whole number in digits alone
zero-weight: The weight "{text}" gives no vote. Leave out those who may not vote
weight-above-limit: The weight "{text}" is above the limit of {limit, number}
bad-weight: The weight "{text}" is not a whole number of 1 or more
bad-withheld: Write yes or no for whether the voter is withheld, and not "{text}"

# A row does not fit the election
no-group: >-
  The voter needs a group. The groups are {names, list}{more, plural, =0 {} other { (and # more)}}
unknown-group: >-
  The election has no voter group "{group}". The groups are {names, list}{more, plural, =0 {} other { (and # more)}}
ambiguous-group: >-
  Several groups are called "{group}". Write one of their ids: {names, list, or}{more, plural, =0 {} other { (or # more)}}
weight-above-maximum: The weight {weight} is above the election's max-weight of {maxWeight}
weight-in-shuffled-election: The weight is {weight}, but only a homomorphic election takes weights
weight-in-shuffled-contest: The weight is {weight}, but "{contest}" is shuffled, and so the election takes no weights
total-weight-above-limit: With this voter the weights add up to more than {limit, number}
missing-column: >-
  The election has {role, select, weight {weights} other {groups}}, but no column gives them{heading, select,
  undefined {} other {. They may be in "{heading}"}}{column, select, undefined {} other { (column {column})}}
certificate-needs-email: The voter needs an email address, since this election's certificates are matched by it
certificate-needs-ascii: No certificate can hold the address "{email}", which has letters outside ASCII
repeated-identity: '"{identity}" is also in line {line}, and a certificate stands for one voter'

# Notes
other-sheets: >-
  Only the sheet "{sheet}" was read, and not {names, list, quoted or}{more, plural, =0 {} other { (or # more)}}.
row-of-addresses: The list is one row of addresses, and each was taken for a voter.
unknown-header: Line {line} was taken for a header in unknown words.
read-as-helios: "Read as a Helios list: type, id, email, name. Every voter gets a voting code, whatever the type."
read-as-old-helios: "Read as an older Helios list: id, email, name.{mayBeName, select, true { Column 1 could also be the name.} other {}}"
read-as-zeus: "Read as a Zeus list: id, email, first name, last name, father's name, mobile number, weight."
read-as-belenios: "Read as a Belenios list: address, login, weight. Column 2 could also be the {role}."
read-by-values: No heading says what the columns hold, so their values decided.
competing-column: The {role} is taken from "{used}". It could also be in "{heading}" (column {column}).
better-column: Many rows fail alike. The {role} may be in "{heading}" (column {column}).
unused-columns: "Not used for voting, and kept for the mail-merge file: {names, list, quoted}."
groups-ignored: The list has several groups but the election has one, so all get the same ballot.
empty-group: No voter is in the group "{group}".
few-voters-shuffled: >-
  {group, select, undefined {The election} other {The group "{group}"}} has only {count, plural, one {# voter} other {# voters}},
  whose ballots are decrypted together. That could give a vote away.
few-voters-in-contest: >-
  {group, select, undefined {The election} other {The group "{group}"}} has only {count, plural, one {# voter} other {# voters}},
  so the result of {names, list, quoted}{more, plural, =0 {} other { (and # more)}} could give a vote away.

# Notes about certain lines. Each is worded, and then put into note-with-lines.
note-with-lines: "{note}: {count, plural, one {line} other {lines}} {names, list}{more, plural, =0 {} other { (and # more)}}."
titles-skipped: Passed over as a title ({names, list, quoted})
repeated-header: Passed over as a repeat of the header
multiline-rows: Quotation marks make one row of several lines
hidden-rows: Rows that are hidden or filtered out were read like the others
empty-weights: An empty weight counts as 1
withheld-voters: Withheld voters go on the roll, but get nothing to vote with
voters-without-email: Voters without an email address need their codes printed
shared-emails: >-
  Several voters share an address ({names, list}{more, plural, =0 {} other {, and # more}}), and each gets a code there
garbled-letters: Some letters look garbled, so export the list again as UTF-8
unknown-languages: >-
  The election has no texts in {names, list, quoted or}{more, plural, =0 {} other { (or # more)}}, so these voters get {fallback}
rare-weights: >-
  A weight that only one or two voters have ({names, list}{more, plural, =0 {} other {, and # more}}) can show in the sums, and
  give a vote away
