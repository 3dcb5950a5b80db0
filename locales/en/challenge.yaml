# The booth's screen for checking a ballot on another device.

heading: Check this ballot on another device
discarded: This ballot is now only a test, and will never be cast.
scan: Scan the code with another device
reveals: The code and its link reveal the choices on this ballot. Show them to nobody else.
qrCode: QR code of the link that checks this ballot
noCamera: Show the link instead
command: "Open it on the other device, or give it to this command:"
copy: Copy the link
copied: Copied.
selected: The link is selected. Copy it from there.
compare: Compare
compareDetail: "The other device must show your choices, and all of this tracker, which must be the one that you noted:"
ifDifferent: If anything differs, do not vote on this device. Use another, and tell the organiser.
vote: Cast your vote
fresh: You get a fresh ballot with the same choices and a new tracker. You can cast it, or check it too.
back: Go back to cast my vote
