/** In format 1 the whole ballot is on the board, and the box has the whole finalisation code. */
import { demand, verifyBallot } from "@ostrakon/protocol";
import { confirmedAlready } from "../refusals.js";
import type { ServedFormat } from "../served-format.js";

export const format1: ServedFormat = {
  slotSeedOf: ({ seed }) => seed,
  demandEntitled(_election, { annex, oneTimeSignature }) {
    demand(!annex && !oneTimeSignature, "malformed", "A ballot in format 1 has no annex and no one-time key.");
  },
  async verifyCodes(engine, election, voter, { ballot }) {
    await verifyBallot(engine, election, voter, ballot);
    const [alpha, ...betas] = (ballot.content as { codes: string[] }).codes.map((hex) => BigInt(`0x${hex}`));
    return { alpha, betas };
  },
  async confirm(store, election, credential) {
    await store.eraseCodeTable(election, credential);
    return undefined;
  },
  refuseErased: () => Promise.reject(confirmedAlready()),
};
