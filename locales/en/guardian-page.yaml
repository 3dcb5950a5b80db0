# What only the guardian's page says. The rest of what a guardian reads is in guardian.yaml.

# The page's HTML file can use only messages that are not nested.
pageTitle: Guardian
needsJavaScript: This page needs JavaScript, because your key is made and used on your own device.

loading: Loading…
contact: "Questions about this election: {contact}"
copied: Copied

# Who could change the page, by where it was loaded from.
trust:
  disk: >-
    This page runs from your saved file, which the ballot box cannot change.
    Never load your key file into a page that a link has opened, even if you are told that it is an update.
  host: This page comes from a website. Whoever runs that site could change it, and steal your key.
  box: "This page trusts the ballot box: it comes from there, and a dishonest box could send one that steals your key."
command: The command {command} works with the same key file.

# The ballot box's copy of the page.
save:
  heading: First, save this page
  introduction: >-
    You are invited to be a guardian, who holds a part of the key that opens the votes.
    You do that in a saved copy of this page, so that nobody can change it between your visits.
  savedBefore: If you have saved {file} before, open that file, and do not save it again.
  keep: Save the page, in a folder where it can stay.
  download: Save the page
  copyLink: Copy the officer's link.
  copy: Copy the link
  open: Open {file} from that folder, and paste the link there.
  check: Check that the officer has the same file. That shows that the ballot box has not changed it.
  howToCheck: How to check
  compare: >-
    Before you open the file, work out its SHA-256 hash with this command, in the file's folder.
    The officer and the other guardians must have the same.
  returnHeading: Open the page that you saved
  returnIntroduction: Close this tab, open the file {file} that you saved on joining, and load your key file there.
  returnReason: >-
    The ballot box sends this page anew each time, and a dishonest box could send one that steals your key.
    It cannot change your saved file.
  lost: I do not have that file
  lostAdvice: Ask another guardian for theirs, since it is the same for all. Or save it again, and check it.
  cannot: My device cannot open a saved page
  cannotAdvice: >-
    Most phones and tablets cannot, so use a computer if you have one.
    If you go on here, you trust the ballot box with your key at every visit.
  begunHere: I have been taking part on this website
  begunHereAdvice: >-
    This election began with an earlier version of Ostrakon, whose page could not be saved.
    If you used that page in this browser, your notes are here, so finish the election here.
    You then go on trusting the ballot box with your key.
  goOnHere: Go on here, and trust the ballot box
link:
  heading: Paste the officer's link
  introduction: You need the link only to become a guardian. Later, this page and your key file are enough.
  link: The officer's link
  submit: Continue
  submitting: Asking the ballot box…
join:
  heading: Become a guardian
  introduction: >-
    Each guardian holds a part of the key that opens the votes.
    You are needed now, to make that key, and after each election closes, to decrypt.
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
  toLink: I have a new link from the officer
  toJoinAgain: Make a new key file
  lost: I have lost my key file or password
  search: >-
    Search your downloads, your other devices and your backups for a file whose name begins with {prefix}.
    Your browser or password manager may have kept the password.
attend:
  working: Taking your turn
  stopped: Stopped
  keepOpen: Keep this page open. It takes your turns by itself.
  mayStay: If you keep this page open, it takes your next turn by itself.
  steps: Your steps
  comeBack: To come back, open this saved page again.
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
  othersAppointed: >-
    The officer has appointed other cards, and can still appoint this one.
    If it replaces an earlier card of yours, say so. If you still have that card's key file, you can use that instead.
elections:
  heading: Your team's elections
  introduction: Your key file serves them all. While this page is open, it turns to any that needs you.
  trouble: "Another election of your team, {title}, needs attention."
phases:
  setup: Being prepared
  open: Open
  closed: To be counted
  counted: Counted
  cancelled: Cancelled
moved:
  heading: Has the ballot box moved?
  introduction: This page asks for the box at {box}. Your key works with your team's elections at any address.
  address: New address
  hint: Ask the officer. A link to the election will do.
  noAddress: Give the whole address, which begins with "https://" or "http://".
  submit: Use this address
guardians:
  heading: Guardians
  own: "{name} (you)"
  awaited: awaited
  fingerprint: Ceremony fingerprint
review:
  heading: May these votes be decrypted?
  introduction: >-
    Voting has closed in {title}, and this page has checked every entry of the board.
    Agree only if the officer and the other guardians see the same hash, and the figures are what you expect.
  board: Closed board
  deeds: What else the office did
  agree: Yes, sign this board
  decline: Not now
copy:
  heading: Your copy of the board
  urgentHeading: Save your copy of the board now
  introduction: >-
    The board is the public list of everything in this election, with every encrypted ballot.
    If the ballot box loses it, the box's operator can put it back from your copy, so that the votes can still be counted.
    The copy holds no secret.
  keep: Keep the file with your key file. A browser may clear its own copy at any time.
  unstored: This browser could not store the whole copy. Save it before you close this page.
  several: This browser has kept more than one copy. If the operator asks for the board, send them all.
  save: Save the board
  saveAnother: Save another copy
  others: Copies of your team's other boards
  stored: Copies of boards in this browser
  unlisted: The ballot box does not list this election for your team. If you do not know why, ask the officer.
  contents: "{file} has {entries, plural, one {# entry} other {# entries}}, up to {time, zoned}."
