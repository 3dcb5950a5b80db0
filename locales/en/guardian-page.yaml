# What only the guardian's page says. The rest of what a guardian reads is in guardian.yaml.

# The page's HTML file can use only messages that are not nested.
pageTitle: Guardian
needsJavaScript: This page needs JavaScript, because your key is made and used on your own device.

loading: Loading…
contact: "Questions about this election: {contact}"
trust: >-
  This page trusts the ballot box: its scripts come from there, and a dishonest box could send ones that steal your key.
  The command {command} does not trust the box, and works with the same key file.
join:
  heading: Become a guardian
  introduction: >-
    Each guardian holds a part of the key that opens the votes.
    You are needed twice: now, to make that key, and after voting closes, to decrypt.
  name: Your name
  nameHint: Everybody will see it.
  password: A password for your key file
  passwordHint: "{min} characters or more. Nobody can reset it."
  repeated: The password again
  submit: Make my key file
  submitting: Making it…
  toLoad: I have a key file already
load:
  heading: Load your key file
  introduction: Any copy of it will do, however old. It is opened on this device, and is not sent anywhere.
  newHeading: Now load the file that you saved
  newIntroduction: >-
    Your browser has downloaded {file}. Keep a copy elsewhere too.
    Loading it shows that it opens, and gives you your card for the officer.
  file: Key file
  password: Password
  submit: Open my key file
  submitting: Opening it…
  downloadAgain: Download the file again
  toJoin: I have no key file yet
  toJoinAgain: Make a new key file
  lost: I have lost my key file or password
  search: >-
    Search your downloads, your other devices and your backups for a file whose name begins with {prefix}.
    Your browser or password manager may have kept the password.
attend:
  working: Taking your turn
  stopped: Stopped
  keepOpen: Keep this page open. It takes your turns by itself.
  outdated: What you see here may be out of date.
  again: Attend again
  retry: Try again
  result: Result
  keyInUse: "You are using the key file of {guardian}:"
  useAnotherKey: Use another key file
card:
  heading: Your card
  advice: Send this line by mail or in a message. It holds no secret.
  copy: Copy the card
  copied: Copied
guardians:
  heading: Guardians
  own: "{name} (you)"
  awaited: awaited
  fingerprint: Ceremony fingerprint
review:
  heading: May these votes be decrypted?
  introduction: >-
    Voting has closed, and this page has checked every entry of the board.
    Agree only if the officer and the other guardians see the same hash, and the figures are what you expect.
  board: Closed board
  agree: Yes, sign this board
  decline: Not now
copy:
  heading: Your copy of the board
  urgentHeading: Save your copy of the board now
  introduction: >-
    The board is the public list of everything in this election, with every encrypted ballot.
    If the ballot box loses it, the box's operator can put it back from your copy, so that the votes can still be counted.
    The copy holds no secret.
  keep: Keep the file with your key file. Without the ballot box, this page cannot be opened.
  unstored: This browser could not store the whole copy. Save it before you close this page.
  several: This browser has kept more than one copy. If the operator asks for the board, send them all.
  save: Save the board
  saveAnother: Save another copy
  contents: "{file} has {entries, plural, one {# entry} other {# entries}}, up to {time, zoned}."
