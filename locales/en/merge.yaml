# Merging the names that voters have written in. `text` and `name` are voters' own, and `contest` is an id.

# Notes beside a spelling
same-name: It differs only in capitals, accents, punctuation, spaces or the order of words.
name-of-option: It is the name of a listed option.
name-of-several-options: Several listed options are called "{name}". To count it for one, give that option's id.
could-vote-twice: >-
  "{name}" is listed, and a voter has several choices. Whoever wrote this may have marked the option too, so it cannot be added.
similar-name: It is close to {isListed, select, true {the listed option } other {}}"{name}", but may be somebody else.

# Warnings
counted-apart: >-
  In "{contest}", "{name}" is counted apart from {isListed, select, true {the listed option } other {}}"{other}", although they look like one person.

# The step
nothing-to-merge: >-
  There is nothing to merge. Names that voters have written in are opened after the close, and only if they could change who wins.
merged-otherwise: The spellings of "{contest}" have been merged already, in another way. A signed merge cannot be changed.
merge-awaited: Nothing was erased. The result waits for this office to merge the names that voters have written in.

# Rulings
unknown-spelling: Nothing was merged. "{text}" is not among the spellings of "{contest}".
spelling-ruled-twice: Nothing was merged. "{text}" is given twice for "{contest}".
bad-candidate-name: >-
  Nothing was merged. In "{contest}", "{text}" is to count under a name that no voter could write. A name is one line of at most {limit} bytes.
option-takes-no-names: >-
  Nothing was merged. In "{contest}", "{text}" cannot count for a listed option: a voter has several choices there, and could have both marked
  and written it. Void the spelling, or let it stand by itself.
rulings-in-circle: >-
  Nothing was merged. In "{contest}", "{text}" leads to spellings that are to count as each other. Let one of them stand as it is written.

# The table
not-a-merge-table: Nothing was merged. The file has no rows under the headings "contest", "written" and "count as".
row-of-other-contest: Nothing was merged. Line {line} is for "{text}", but the contests with spellings are {ids, list}.
row-not-listed: >-
  Nothing was merged. Line {line} has "{text}", which is not among the spellings of "{contest}". Change only the column "count as". If a
  spreadsheet has changed the letters, begin with a new table, and save it as CSV UTF-8 or as .xlsx.
row-repeated: Nothing was merged. Line {line} has "{text}" a second time.
rows-missing: >-
  Nothing was merged. The table has no row for {names, list, quoted}{more, plural, =0 {} other { (and # more)}} in "{contest}". Keep every row.
  To rule a spelling out, write void under "count as".
ambiguous-option: "Nothing was merged. Several options have the name in line {line}. Write one of their ids: {ids, list, or}."
