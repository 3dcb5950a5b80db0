/** A client that puts whatever it likes into a ballot of format 1, and proves it as well as it can with the general prover. */
import { encrypt, knowsLog, prove } from "@ostrakon/crypto-lib";
import { credentialOf, signMessage } from "@ostrakon/protocol";
import { returnSecretOf } from "@ostrakon/protocol/return-codes";
import { ballotFrameOf } from "../../election/protocol/dist/ballot.js";
import * as withCodes from "../../election/protocol/dist/formats/1/schemes/return-codes-content.js";
import { ballotChallenge, trackerOf } from "../../election/protocol/dist/formats/1/schemes/transcript.js";
import { voteKey, writeCiphertext } from "../../election/protocol/dist/schemes/mixed/content.js";
import { slotKeysOf } from "../../election/protocol/dist/schemes/return-codes/content.js";
import { writeProof } from "../../election/protocol/dist/values.js";

/** `slots` are what it raises to k for the code service. Without them, the ballot is a `mixed` one. */
export async function alteredBallot1(context, election, voter, plaintexts, slots) {
  const key = credentialOf(election.manifest.id, voter.code);
  const salt = Buffer.from(context.random.bytes(32)).toString("hex");
  const frame = ballotFrameOf(election, voter.group, key.public, salt);
  const { group } = election;
  const { ciphertext: vote, nonce: r } = await encrypt(context, voteKey(election), plaintexts, { short: true });

  async function signed(parts, tracker, statement, witnessBits, witnesses) {
    const challenge = (commitments) => ballotChallenge(group, tracker, commitments);
    const proof = await prove(context, { group, statements: [statement], witnessBits, challenge }, witnesses);
    const content = { ...parts, proof: writeProof(group, proof) };
    return signMessage(election, key, "ballot", { credential: key.public, salt, replaces: null, tracker, content });
  }
  const written = writeCiphertext(group, vote);
  if (!slots) return signed({ vote: written }, trackerOf(frame, [written]), knowsLog(group.g, vote.alpha), [256], [r]);

  const k = returnSecretOf(key);
  const toK = (bases) =>
    context.engine.exp(
      group,
      bases.map((base) => ({ base, exponent: k })),
      { bits: 256 },
    );
  const slotKey = { group, parts: slotKeysOf(frame) };
  const { ciphertext: codes, nonce: s } = await encrypt(context, slotKey, await toK(slots), { short: true });
  const [returnKey, alpha, ...betas] = await toK([group.g, vote.alpha, ...vote.betas]);
  const raised = { alpha, betas };
  const parts = {
    vote: written,
    codes: writeCiphertext(group, codes),
    raised: writeCiphertext(group, raised),
    returnKey: group.encode(returnKey),
  };
  const statement = withCodes.statementOf(frame, { vote, codes, raised, returnKey });
  return signed(parts, withCodes.trackerOfParts(frame, parts), statement, withCodes.witnessBitsOf(election, group), [
    r,
    k,
    r * k,
    s,
  ]);
}
