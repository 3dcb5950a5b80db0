/** Steps 9 and 10, for one option of the tally or of a spoiled ballot. */
import { product } from "@ostrakon/crypto-lib";
import type { Attendance } from "./attendance.js";
import type { Election, Guardian } from "./election.js";
import type { Equations } from "./equations.js";
import { demand, oneEach, type Place } from "./fault.js";
import { g, group } from "./group.js";
import { FILES } from "./layout.js";
import { idsOf } from "./manifest.js";
import { decryptionProof, demandProof } from "./proofs.js";
import type { DecryptionJson, ShareJson } from "./shapes.js";

/** The context in which one file's decryptions are checked. */
export interface Decrypting {
  readonly election: Election;
  readonly attendance: Attendance;
  readonly batch: Equations;
}

function examineShare(
  { election, attendance, batch }: Decrypting,
  { object_id: option, message }: DecryptionJson,
  guardian: Guardian,
  { object_id, share, proof, recovered_parts: recovered }: ShareJson,
  place: Place,
): void {
  demand(object_id === option, place, "wrong-shares", "The share names another option.");
  const recoveryKeys = attendance.recoveryKeys.get(guardian);
  if (!recoveryKeys) {
    const cause = `${FILES.coefficients} has this guardian present, so it needs a proof and no recovered_parts.`;
    demand(proof && !recovered, place, "wrong-shares", cause);
    batch.member(share, place, "share");
    demandProof(batch, place, decryptionProof(election, message, guardian.commitments[0], share, proof));
    return;
  }

  const cause = `${FILES.coefficients} has this guardian absent, so it needs recovered_parts and no proof.`;
  demand(recovered && !proof, place, "wrong-shares", cause);
  const { present, weights } = attendance;
  const parts = oneEach(idsOf(present), recovered, place, "wrong-recovered-parts", "part from guardian");
  parts.forEach((part, l) => {
    const here = place.within("the part from guardian", present[l].id);
    const named =
      part.object_id === option && part.guardian_id === present[l].id && part.missing_guardian_id === guardian.id;
    demand(named, here, "wrong-recovered-parts", "It names another option or guardian.");
    const keyHolds = part.recovery_key === recoveryKeys[l];
    demand(keyHolds, here, "wrong-recovery-key", "The recovery_key does not follow from the commitments.");
    batch.member(part.share, here, "share");
    demandProof(batch, here, decryptionProof(election, message, recoveryKeys[l], part.share, part.proof));
  });
  const rebuilt = { powers: parts.map((part, l) => ({ base: part.share, exponent: weights[l] })), equals: share };
  batch.demand([rebuilt], place, "wrong-rebuilt-share", "The share is not what its parts give.");
}

/** The caller compares `message` with the ballots, which also shows that it is a member of the group. */
export function examineDecryption(decrypting: Decrypting, json: DecryptionJson, place: Place): void {
  const { election, batch } = decrypting;
  const { tally: t, value, message } = json;
  const named = json.shares.map((share) => [share.guardian_id, share] as const);
  const shares = oneEach(idsOf(election.guardians), named, place, "wrong-shares", "share of guardian");
  election.guardians.forEach((guardian, i) => {
    examineShare(decrypting, json, guardian, shares[i], place.within("the share of guardian", guardian.id));
  });

  const power = { powers: [{ base: g, exponent: BigInt(t) }], equals: value };
  batch.demand([power], place, "wrong-value", `The value is not that of a tally of ${t}.`);
  const B = product(group, [value, ...shares.map(({ share }) => share)]);
  demand(message.data === B, place, "wrong-decryption", "The shares do not decrypt the message to the value.");
}
