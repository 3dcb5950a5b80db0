# Why the monitor or the mirror cannot do its work.
own-file-unreadable: >-
  This machine's own pages in {folder} are damaged: {name} cannot be read. Install or build Ostrakon afresh.
own-list-malformed: >-
  This machine's own pages in {folder} are damaged: SHA256SUMS is not a list of hashes. Install or build Ostrakon afresh.
own-file-changed: >-
  This machine's own pages in {folder} are damaged: {name} does not have its hash in SHA256SUMS. Install or build
  Ostrakon afresh.
own-page-missing: This machine's own pages lack {name}. Install or build Ostrakon afresh.
folder-of-other-election: "{folder} holds something other than this election's board. Name another folder."

# How a file that the box serves differs from this machine's. These follow the file's path.
other-bytes: It differs from byte {offset} on. Its SHA-256 is {found}, and this build's is {expected}.
missing: "It is missing: something else came, with status {status}."
redirected: It is redirected to {location}, with status {status}.
too-large: It is larger than {mebibytes} MiB.
unknown-encoding: "It has an encoding that a ballot box never sends: {encoding}."
unknown-transfer-encoding: "It has a transfer encoding that a ballot box never sends: {encoding}."
bytes-after-stream: It goes on after the end of its {encoding} stream.
invalid-encoding: It is not valid {encoding}.
no-policy: It has no content security policy.
policy-with-more: Its content security policy has {added}.
policy-with-less: Its content security policy lacks {lacking}.
other-policy: Its content security policy has {added} and lacks {lacking}.
other-content-type: Its content type is {found}, and not "{expected}".
forbidden-header: "It has the header {header}: {value}, which can bring in other code."

# How the board differs from the link, or from this machine's pages.
other-election: The ballot box serves another election or key than the link names.
no-list: The board records no list of the pages.
unsigned-list: Entry {position} is not a list of pages that the office and the box have signed.
other-digest-shown: The public page is shown another digest than the board has.
other-list: >-
  The board records the digest {found}, and this build's is {expected}. They differ in
  {count, plural, one {# file} other {# files}}: {examples}
# The technical detail of a manifest or a list that cannot be read.
malformed-answer: "{detail}"
