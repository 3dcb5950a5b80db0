# Invitations and reminders, in plain text. A printed sheet repeats some of these sentences.

invitationSubject: "Your invitation to vote: {title}"
reminderSubject: "Reminder to vote: {title}"
hello: Hello,
helloName: Hello {name},
invitation: "You can vote in this election: {title}"
reminder: "We have no vote from you yet in this election: {title}"
period: Voting opens on {opens} and closes on {closes}.
periodOnCue: Voting begins when the organiser starts it, and closes on {closes}.
# Stands for {opens} in an officer's template, where the standard letter has a date.
onCue: the organiser's signal
newCode: This code replaces your earlier one, which no longer works.
link: "To vote, open your personal link:"
typed: "If the link does not work, open {address} and enter your voting code:"
secret: "Keep this to yourself: anyone who has your code can vote in your name."
certificateLink: "To vote, open this link, and sign in with your certificate file (.p12 or .pfx) and its password:"
namesPublic: The public record of this election shows who voted, but not how.
revote: You can vote again until the close. Only your last vote counts.
sheetByPost: You also need your code sheet, which you receive separately.
sheetAttached: Your code sheet is attached. Print it, or open it on another device than the one you vote on.
results: "Turnout, the result and the means to verify it:"
questions: "Questions: {contact}"
