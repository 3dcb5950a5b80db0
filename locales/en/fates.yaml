# What became of a ballot that somebody looks up by its tracker or its receipt.
counts:
  headline: The ballot counts.
  detail: It is on the board, and no later ballot has replaced it.
replaced:
  headline: The ballot was replaced by a later one.
  detail: Only a voter's last ballot counts. If you did not vote again, tell the election's office at once.
unconfirmed:
  headline: The ballot is not confirmed, so it does not count.
  detail: It was sent, but the confirmation code from the voter's sheet was never entered.
annulled:
  headline: The ballot was annulled, so it does not count.
  detail: >-
    The election's office removed the voter from the roll, corrected their weight or group, voided the voting code, or published
    that the certificate is revoked.
    If you did not expect that, ask the office at once.
cancelled:
  headline: The election was cancelled, so no ballot counts.
  detail: The ballot is on the board, and is never decrypted.
unknown:
  headline: No ballot has this tracker.
  detail: "Compare it with your receipt. If it is the same, keep the receipt and check that instead: it can prove a loss."
forged:
  headline: The receipt is not genuine.
  detail: "This election's ballot box did not sign it as it stands: it was changed or made up."
other-election:
  headline: The receipt is of another election.
  detail: Check it against that election's record.
too-recent:
  headline: The record ends before this receipt's entry.
  detail: Download the record again. If the receipt is still not in it, check it on the election's public page.
missing:
  headline: The vote is MISSING, though the ballot box signed a receipt for it.
  detail: >-
    This proves that the box cheated or lost votes. Keep the receipt, and show it to the election's office and
    guardians.
rewritten:
  headline: The board was REWRITTEN after this receipt was signed.
  detail: >-
    The ballot is there, but not as the entry that the box signed. This proves that the box changed its board, so other
    votes may be missing. Keep the receipt, and show it to the election's office and guardians.
