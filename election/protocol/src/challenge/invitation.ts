/** A challenge's link comes from the booth, which may cheat. So it is compared with the voter's invitation or identity. */
import { credentialKindNameOf } from "../credentials/credential-kind.js";
import { credentialKindOf } from "../credentials/credential-kinds.js";
import { readHash } from "../encoding/hash-text.js";
import { findLink } from "../links.js";
import type { CheckedBallot } from "./check.js";

export type VoterComparison = "same-voter" | "other-voter" | "unreadable";
export type Comparison = VoterComparison | "same-election" | "other-election" | "other-box";

/**
 * Takes a voting code, or in an election with certificates the voter's address or id. Without this comparison,
 * a booth could show two voters with the same choices one ballot, and cast what it likes for the second.
 */
export function compareVoter({ manifest, credential }: CheckedBallot, typed: string): VoterComparison {
  const own = credentialKindOf(manifest).credentialFrom(manifest, typed);
  if (!own) return "unreadable";
  return own === credential ? "same-voter" : "other-voter";
}

/** Takes a fingerprint, or a link that has one. A voting link also says whose ballot it must be. */
export function compareInvitation(checked: CheckedBallot, pasted: string): Comparison {
  // A fingerprint with colons would pass for a URL.
  const link = readHash(pasted) ? undefined : findLink(pasted.trim());
  const fingerprint = readHash(link?.fingerprint ?? pasted);
  if (!fingerprint) return "unreadable";
  if (fingerprint !== checked.fingerprint) return "other-election";
  if (link && link.boxUrl !== checked.boxUrl) return "other-box";
  return link?.code && credentialKindNameOf(checked.manifest) === "code"
    ? compareVoter(checked, link.code)
    : "same-election";
}
