import { demand, isSigned, verifyBallot } from "@ostrakon/protocol";
import { ballotFrameOf, codeRequestHash, demandOwnAnnex, verifyAnnex } from "@ostrakon/protocol/return-codes";
import { confirmedAlready, sheetVoid, votingEnded } from "./refusals.js";
import type { ServedFormat } from "./served-format.js";

export const format2: ServedFormat = {
  slotSeedOf: ({ store }, election) => store.slotSeeds.get(election),
  demandEntitled(election, { ballot, annex, oneTimeSignature = "" }) {
    // Whoever has the sheets has every voter's credential too, and could otherwise read any vote from its codes.
    const isSender = isSigned(ballot.salt, codeRequestHash(election, ballot.tracker), oneTimeSignature);
    demand(isSender, "bad-signature", "Only the device that made the ballot may ask.");
    demand(annex, "malformed", "The request lacks the ballot's annex.");
    demandOwnAnnex(ballot.content, annex);
  },
  async verifyCodes(engine, election, voter, { ballot, annex }) {
    await verifyBallot(engine, election, voter, ballot);
    const frame = ballotFrameOf(election, voter.group, ballot.credential, ballot.salt);
    return verifyAnnex(engine, frame, ballot.content, annex, voter.sheet);
  },
  async confirm(store, election, credential, tracker) {
    const outcome = await store.confirm(election, credential, tracker);
    if ("half" in outcome) return outcome.half;
    throw outcome.refused === "ended" ? votingEnded() : sheetVoid();
  },
  async refuseErased(store, election, credential) {
    if (await store.hasEnded(election)) throw votingEnded();
    throw (await store.releasedHalf(election, credential)) ? confirmedAlready() : sheetVoid();
  },
};
