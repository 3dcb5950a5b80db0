# The page on which a second device checks a ballot.

name: Ballot check
languageMenu: Language
working: Encrypting the ballot again on this device…
heading: Compare these three things
notCast: Your vote is not cast yet.
onlyATest: This ballot is only a test of the device that you vote on.
choices: Are these your choices?
blank: Left blank
answer:
  equal: shared rank
  restUnranked: The other options are not ranked.
  noGrade: No grade (counts as the lowest)
  writtenIn: written in
tracker: Is this the same tracker?
trackerDetail: This device worked it out for itself. All of it must match the tracker that the other device showed before you chose to check.
election: Is this your election?
title: Election
address: Address
fingerprint: The election's fingerprint
compareHeading: Compare with your invitation
invitation: Your voting link, or the fingerprint
invitationHint: Paste the link only if your browser shows the same site as your invitation does, since it holds your voting code. It stays on this device.
compare: Compare
ifSame: If everything matches
goBack: The other device encrypted this ballot as you chose. Go back to it, and cast the fresh ballot there.
ifDifferent: If anything differs
advice: Do not vote on the device that showed the code. Use another, and tell the organiser.
contact: "Questions:"
history: The link reveals these choices, and your browser's history may keep it. On a shared device, delete it there.
notChecked: The ballot could not be checked
tryAgain: Try again

# The result of comparing the ballot with the voter's invitation.
comparisons:
  same-election: This is the election in your invitation.
  same-voter: This is the election in your invitation, and the ballot was made for your voting code.
  other-election: This is not the election in your invitation.
  other-box: This page is at another address than the one in your invitation.
  other-voter: This ballot was made for another voting code than the one in your link.
  unreadable: "Paste the whole link from your invitation, or the fingerprint: 64 digits and letters from a to f."

# Only where voters sign in with certificates.
holder:
  heading: Compare these four things
  question: Was this ballot made for you?
  labels:
    email: Your email address, as in your certificate
    serial-number: Your id, as in your certificate
    uid: Your id, as in your certificate
    common-name: Your name, as in your certificate
  hint: This shows that the other device did not open somebody else's ballot. What you type stays on this device.
  compare: Compare with the ballot
  comparisons:
    same-voter: This ballot was made for you.
    other-voter: This ballot was made for somebody else, unless you mistyped.
    unreadable: Type it in full, exactly as your certificate has it.

# Why the ballot could not be checked.
problems:
  no-link: There is no ballot here. On the device that you vote on, choose “Check on another device”, and scan its code with this one.
  damaged-link: The link is damaged or cut off. Scan the code again, or copy the whole link. If that does not help, the check has failed.
  unknown-election: There is no election at this address.
  wrong-election: The ballot box serves another election or key than the one that this ballot was made for.
  invalid-ballot: The link holds a ballot that this election does not allow.
  unreachable: The ballot box cannot be reached. Check your connection and try again.
  device-failed: Something went wrong on this device. That says nothing about your ballot.
