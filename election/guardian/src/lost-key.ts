import type { Invitation } from "./identity.js";

const TELL = "Nobody can restore a lost key file or password. If no copy of the file opens, tell the officer at once.";

/** What to do without a key file or its password. Without the `invitation`, it is what holds in any election. */
export function lostKeyAdvice(invitation?: Invitation): string {
  if (!invitation) return TELL;
  const { count, quorum } = invitation.manifest.guardians;
  if (!invitation.appointed)
    return "The guardians are not appointed yet, so make a new key file. Send the officer its card, and say that it replaces your earlier one.";
  const consequence =
    quorum < count
      ? `Once the election's key is made, any ${quorum} of the ${count} guardians can count the votes without you.`
      : "Every guardian is needed, so these votes cannot be counted without your key. The officer would have to hold the election anew.";
  return `${TELL} ${consequence}`;
}
