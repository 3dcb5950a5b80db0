# The voting booth. In every language, call codes and papers what letter.yaml and sheet.yaml call them.

name: Voting
languageMenu: Language
trial: Trial election
loading: Loading the election…
notLoaded: The election cannot be shown
tryAgain: Try again
questions: "Questions:"

# Signing in
signIn: Sign in to vote
closesAt: Voting closes on {time}.
notOpen: Voting has not opened yet
opensByItself: You can leave this page open. It goes on by itself when voting opens.
opensAt: Voting opens on {time}, once the organiser has opened it.
opensOnCue: Voting begins when the organiser starts it.
closed: Voting has closed
closedLookUp: No more votes can be cast. If you voted, you can sign in to see whether your vote counts.
cancelled: The election has been cancelled
cancelledDetail: If the election is held again, you will need a new invitation.
cancelledReason: "The organiser's reason:"
news: From the organiser
hasWithdrawn: "{option} has been withdrawn, and cannot win."
publicPage: See the turnout and the result on the public page
codeLabel: Voting code
codeHint: "It is in your invitation: 25 letters and digits."
start: Continue
signingIn: Signing in…

# Choosing
step: Step {step, number} of {steps, number}
mayReplace: If you cast a new vote, it replaces the earlier one.
chooseOne: Choose one.
chooseOneOrNone: Choose one, or leave this blank.
chooseApproved: Choose all that you approve of.
chooseExactly: Choose {count, number}.
chooseUpTo: Choose up to {max, number}.
chooseBetween: Choose between {min, number} and {max, number}.
orBlank: Or choose none of them. This clears your other choices.
chosen: "{count, number} chosen"
chosenOf: "{count, number} of {max, number} chosen"
chosenBlank: Blank
tooMany: You can choose at most {max, number}. Untick one to choose another.
tooFew: Choose at least {min, number} to continue.
tooFewOrBlank: Choose at least {min, number}, or “{blank}”, to continue.
search: Search the list
listed: "{count, plural, one {# entry} other {# entries}}"
matches: "{count, plural, =0 {Nothing matches your search.} one {# match} other {# matches}}"
showChosen: Show my choices
showAll: Show the whole list
noParty: No party
withdrawn: "Withdrawn: cannot win"
clear: Clear my choice
next: Continue
back: Back

# Asking whether exp-servers may help
consent: This device is slow, so the election's helper servers can do part of the work; they could learn your vote only if all of them worked together.
consentYes: Use the helper servers
consentNo: Keep everything on this device
consentAwaited: Your ballot is waiting for your answer
consentFirst: First choose one of these two.

# The review
review: Check your choices
challengeHint: "Optional: a second device can test whether this one encrypts what you chose. Write down or photograph the tracker first."
challenge: Check on another device
castBelow: To cast it, press “Cast my vote” below.
change: Change
blank: Left blank
choseWithdrawn: You chose {option}, but that option has been withdrawn and cannot win.
weightsMayShow: Votes have different weights in this election, so the published totals may show how you voted.
preparing: Getting your ballot ready…
ready: Your ballot is ready to be sent.
tracker: Ballot tracker
trackerHint: It will be on your receipt too. It does not show how you vote.
cast: Cast my vote
casting: Sending…

# Return codes
send: Send and show my return codes
onlyOnce: You can send your ballot only once. You will then compare its codes with your code sheet, and confirm.
sameBrowser: Only this browser can show them.
compare: Compare these codes with your code sheet
compareDetail: Your vote counts only once you confirm it. Each code must stand next to your choice on the sheet.
compareAgain: You sent your ballot earlier, and it counts only once you confirm it. Every option that you chose must have its code here. Any other code must be one that the sheet gives for a choice that you did not use.
fetchingCodes: Getting your return codes…
ballotSent: Your ballot has been sent
nthCode: Code {nth, number}
nthFiller: Unused {nth, number}
ifWrong: If a code is missing or different, do not confirm. Tell the organiser.
newSheet: The organiser can give you a new code sheet. Then vote again, on another device if you can.
confirmationLabel: Confirmation code
confirmationHint: "It is in step 3 of your code sheet: 25 letters and digits."
confirm: Confirm and cast my vote
confirmed: You have voted already
confirmedDetail: Your vote counts. Enter your confirmation code to see your finalisation code.
showFinalisation: Show my finalisation code
finalisation: Finalisation code
finalisationDetail: It must match step 4 of your code sheet. If it does not, tell the organiser.
finalisationAgain: To see your finalisation code, sign in again and enter your confirmation code.
finalisationLost: Voting has ended, so your finalisation code can no longer be shown. Instead, find your ballot on the public page, on another device. If it does not count there, tell the organiser.

# The receipt
done: Your vote has been cast
doneDetail: The ballot box has stored it and signed a receipt. You can close this page.
doneWithCode: "One last check: compare the code below with your code sheet."
replaced: It replaces your earlier vote.
receipt: Your receipt
receiptDetail: The tracker identifies your ballot in the public record. It does not show how you voted.
storedAt: Stored
entry: Entry in the record
save: Save the receipt
print: Print
findBallot: Find your ballot on the public page (opens a new tab)
findBallotAt: "Find your ballot on the public page, at this address:"
signInAgain: Sign in again

# Whether a vote counts. No other sentence of the booth says that.
statements:
  not-cast: Your vote is not cast yet.
  unconfirmed: Your ballot has been sent, but it counts only once you confirm it. Sign in to do that.
  counts: You have voted, and your vote counts.
  earlier-counts: You have voted before, and that vote counts.
  replaced: A later vote in your name has replaced the one that you cast here, and counts in its place. If you did not vote again, tell the organiser.
  choices-not-cast: Your new choices are not cast yet.
  none-counts: No vote of yours was cast.
  annulled: Your earlier vote has been annulled, and does not count. The organiser can tell you why.
  may-vote-again: You can vote again.
  cancelled: No vote counts, and none can be cast.
  disputed: The ballot box has signed for your vote, but it may not count.
  never-confirmed: Your ballot was not confirmed in time, so it does not count.
  too-late: Voting has closed, and your vote is not cast.
  choices-too-late: Your new choices are not cast, and it is too late to cast them.
  sending: Your vote is on its way. Keep this page open.
  maybe-cast: Your vote may have been cast. This page is finding out, so keep it open and check your connection.
  ballot-absent: "The ballot box has not received the vote that you sent, so far. Send it again: only one vote of yours can count."
  confirmation-absent: The ballot box has not received your confirmation so far. Confirm again.
  asking: Finding out whether a vote of yours counts…

# Why a step failed. A statement follows it, so only those after which the voter is forgotten say whether a vote counts.
problems:
  wrong-length: A voting code has 25 letters and digits. Check that you have entered all of it.
  wrong-character: A voting code has only letters, digits and dashes. Check what you have entered.
  mistyped: That code has a typing mistake. Compare it with your invitation.
  unknown-election: There is no election at this address. Open the link in your invitation again.
  wrong-election: This is not the election that your link was made for. Do not vote here. Tell the organiser.
  incomplete-link: Part of your voting link is missing. Copy the whole link from your invitation.
  not-open: Voting has not opened yet.
  closed: Voting has closed. No more votes can be cast.
  unknown-credential: "This code is not valid for this election. If you were sent a newer one, use that. Otherwise ask the organiser: if you were taken off the list of voters, no vote of yours counts."
  voided: The organiser has annulled your ballot, so it does not count, and you cannot sign in as before. If you were sent a new code, vote with that. Otherwise ask the organiser.
  revoked-certificate: Your certificate has been revoked. Sign in with the file of a valid one, or ask the organiser.
  too-many-votes: You have voted as often as one voter may.
  too-soon: Many votes have been cast in your name. Wait five minutes, then cast this one again. If they were not yours, tell the organiser.
  news: There is something new from the organiser. Read it below before you go on.
  superseded: Another vote was cast in your name since you signed in. Cast again to replace it. If it was not yours, tell the organiser.
  already-sent: Another ballot was sent in your name first, so the choices on this page were not taken.
  codes-unreachable: The return codes cannot be fetched just now. Try again, or sign in again later.
  no-codes: There are no return codes for the ballot that this device sent, so it will not count. Do not enter your confirmation code. Tell the organiser.
  no-ticket: A ballot has been sent in your name, and only the browser that sent it can show its return codes. Go back to that browser, or ask the organiser for a new code sheet and vote again. If you sent none, tell the organiser.
  service-failed: A fault of the election's servers keeps your return codes from being shown. Do not enter your confirmation code. Tell the organiser.
  no-finalisation: Your finalisation code cannot be fetched just now. Try again. If it never comes, save your receipt and tell the organiser.
  finalisation-refused: Your finalisation code was refused. Save your receipt and tell the organiser.
  bad-confirmation-code: That is not your confirmation code. Compare it with step 3 of your code sheet.
  kernel-unavailable: That kernel cannot run in this browser. Choose another.
  no-randomness: This browser needs more randomness. Move the pointer or scroll for a while, then try again.
  unreachable: The ballot box cannot be reached. Check your connection and try again.
  box-down: The ballot box is not working just now. Try again in a few minutes.
  no-receipt: No receipt came back.
  refused: The ballot box refused what this device sent. Reload the page, or tell the organiser.
  reloaded: The page was reloaded, which signs you out.
  stopped: "This device stopped working on your ballot. Continue to sign in again: your choices are kept."
  device-failed: Something went wrong on this device. Try again, or reload the page.
