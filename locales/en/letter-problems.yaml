# Why the office cannot write letters or sheets. These are for the officer.

no-codes-yet: There are no voting {hasCodes, select, true {codes} other {links}} until the election is open.
codes-of-no-use: The election is closed, so its {hasCodes, select, true {codes} other {links}} are of no more use.
template-too-large: The template cannot be used. It may have at most {kibibytes, number} KiB.
template-without-subject: >-
  The template cannot be used. It must be plain text: a first line such as "Subject: '{title}'", and then the letter.
template-unknown-field: The template cannot be used. {field} is not a field. The fields are {fields, list}.
template-secret-in-subject: >-
  The template cannot be used. Mail servers log subjects, so the subject must have neither '{link}' nor '{code}'.
template-without-secret: The template cannot be used. It has neither '{link}' nor '{code}', so nobody could vote with it.
