import type { Engine } from "@ostrakon/crypto-lib";
import { demand } from "../../../refusal.js";
import { readProof, UntrustedElements } from "../../../values.js";
import { readCiphertext, voteKey } from "../../../schemes/mixed/content.js";
import type { BallotFrame } from "../../../schemes/scheme.js";
import { returnKeyDigest, type SheetKeys } from "../../../schemes/return-codes/sheet.js";
import { parseContent, statementOf, trackerOfParts, witnessBitsOf } from "./return-codes-content.js";
import { ballotChallenge } from "./transcript.js";

/** The proof ties only the product of each plaintext's slots to the vote. The code service checks each slot. */
export async function verifyWithCodes(
  engine: Engine,
  frame: BallotFrame,
  json: unknown,
  sheet?: SheetKeys,
): Promise<string> {
  const { group } = voteKey(frame.election);
  const content = parseContent(frame, json);
  demand(returnKeyDigest(content.returnKey) === sheet?.returnKey, "mismatch", "The return key is not this voter's.");
  const intake = new UntrustedElements(group, "The ballot");
  const [vote, codes, raised] = [content.vote, content.codes, content.raised].map((texts) =>
    readCiphertext(texts, intake.element),
  );
  const statement = statementOf(frame, { vote, codes, raised, returnKey: intake.element(content.returnKey) });
  const tracker = trackerOfParts(frame, content);
  const claim = {
    group,
    statements: [statement],
    witnessBits: witnessBitsOf(frame.election, group),
    challenge: (commitments: readonly bigint[]) => ballotChallenge(group, tracker, commitments),
  };
  const what = "that its partial return codes are those of its vote";
  await intake.verify(engine, [{ claim, proof: readProof(group, content.proof), what }]);
  return tracker;
}
