import {
  fingerprintIn,
  hasConsent,
  parseManifest,
  setUp,
  teamHashOf,
  type PageLink,
  type Setup,
  type Status,
} from "@ostrakon/protocol";

/** The election in a box's status, or undefined if that is not the one that the link names. */
export function linkedSetupOf(status: Status, { electionId, fingerprint, teamHash }: PageLink): Setup | undefined {
  const setup = setUp(parseManifest(status.manifest));
  const isLinked =
    setup.manifest.id === electionId &&
    (fingerprint === undefined || fingerprint === fingerprintIn(setup, status)) &&
    (teamHash === undefined || (teamHash === teamHashOf(setup) && hasConsent(setup)));
  return isLinked ? setup : undefined;
}
