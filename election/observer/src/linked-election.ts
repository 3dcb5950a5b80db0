import { bytesToHex } from "@noble/hashes/utils.js";
import { fingerprintIn, parseManifest, setUp, type PageLink, type Setup, type Status } from "@ostrakon/protocol";

/** The election in a box's status, or undefined if that is not the one that the link names. */
export function linkedSetupOf(status: Status, { electionId, fingerprint, manifestHash }: PageLink): Setup | undefined {
  const setup = setUp(parseManifest(status.manifest));
  const isLinked =
    setup.manifest.id === electionId &&
    (fingerprint === undefined || fingerprint === fingerprintIn(setup, status)) &&
    (manifestHash === undefined || manifestHash === bytesToHex(setup.HB));
  return isLinked ? setup : undefined;
}
