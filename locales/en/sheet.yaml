# A voter's printed sheet, with the voting code and any return codes.

sheetFor: For {name}
scan: Scan the QR code with your phone's camera, or open this address and type your voting code.
certificateScan: Open this address, or scan the QR code, on a device that has your certificate file (.p12 or .pfx). Sign in with that file and its password.
votingLink: Voting link
votingCode: Voting code
fingerprint: The election's fingerprint

# Only with return codes.
sheetSecret: This is your code sheet. Show it to nobody, and destroy it after the election. Never type a return code or the finalisation code into any device.
signIn: Sign in and choose
compare: Compare the return codes
compareDetail: After you send your ballot, the screen must show the code of every option that you chose, and no other option's. If one is missing or differs from this sheet, stop and tell the organiser.
newSheet: "Only the browser that sent the ballot can show its codes. If a code is wrong, or you cannot use that browser again, do not confirm: ask the organiser for a new sheet, and vote with that."
codeCount: "{count, plural, =1 {You must see 1 code.} other {You must see # codes.}}"
codesAndUnused: "You must see {count, number} codes: one for each choice, then Unused 1, Unused 2 and so on for those that you did not use."

# This must not resemble the name of the blank option. A device could otherwise add the blank to a vote
# without the voter noticing, and so make the vote invalid.
unused: Unused {nth, number}
unusedHeading: Unused choices
noParty: No party
confirm: Confirm, only if every code matches
confirmDetail: Never type this code before you have seen all your return codes match, whatever a screen says.
confirmationCode: Confirmation code
finalise: Check that your vote is cast
finaliseDetail: The last screen must show this code. If it does not, tell the organiser.
finalisationCode: Finalisation code
