# The page of `ostrakon demo`.
tabTitle: Ostrakon demo
needsJavaScript: This page needs JavaScript, because your vote is encrypted on your own device.
badge: Demo
title: Try a verifiable election
introduction: >-
  Vote with a few of the sample codes, then close the election and check the result. In the booth you can choose where
  your ballot is encrypted, and on which kernel.
unreachable: The demo does not answer. If it has stopped, start it again and open the address that it prints.
countFailed: Counting failed. The terminal says why.
benchmarks: The {link} measure this device{hasServers, select, true {, and the demo's exp-servers} other {}}.
benchmarksLink: benchmark pages

open: Open
closed: Closed
turnout: "{turnout} of {voters} have voted."
count: Close the election and count
counting: The guardians are decrypting…

voters:
  code: Sample voting code
  typeCode: Type one in
  voted: Voted
  sheet: Code sheet
  vote: Vote
  # Only screen readers add these to the two links.
  sheetOf: of voter {voter}
  voteAs: as voter {voter}

result:
  summed: Guardians {quorum, list} of {count} checked the board and decrypted the sums. No single ballot was opened.
  shuffled: >-
    Guardians {quorum, list} of {count} checked the board, shuffled each contest's votes in turn and decrypted them.
    Invalid votes: {invalid}.
  both: >-
    Guardians {quorum, list} of {count} checked the board. They decrypted only sums where a contest allows that, and
    shuffled the other votes and the written names first. Invalid votes: {invalid}.
  check: Check it yourself
  runCommand: "While the demo runs, in a second terminal on the same machine:"
  download: Or {link} and give the command that file.
  downloadLink: download the record
