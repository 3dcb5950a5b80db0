/** The manifest, and the drafts that take its place before the roll begins. */
import { OFFICE_SHAPES } from "../../board/office-messages.js";
import { checkSettings } from "../../board/rules/manifest.js";
import { officeRule } from "../../board/rules/office.js";
import { demandPhase, type Rule } from "../../board/rules/rule.js";
import type { Step } from "../../board/step.js";
import { setUp, type Setup } from "../../election.js";
import { canonicalJson } from "../../encoding/canonical.js";
import { refusalOf } from "../../encoding/flaws.js";
import type { Manifest, Manifest2 } from "../../manifest/manifest.js";
import { findSizeFlaws } from "../../parts/sizes.js";
import { demand } from "../../refusal.js";
import { keysNeededBy } from "../../schemes/rows.js";
import { parseManifest } from "../manifests.js";
import { demandOwnKeys } from "./roles.js";
import { hasConsent, teamHashOf } from "./team.js";

function checkManifest(setup: Setup, guardians: readonly string[]): Step["verify"] {
  const manifest = setup.manifest as Manifest2;
  demandOwnKeys(manifest, guardians);
  for (const flaw of findSizeFlaws(manifest)) throw refusalOf("The manifest", flaw);
  demand(manifest.team.keys >= keysNeededBy(manifest), "mismatch", "The team has too few keys for this ballot.");
  demand(hasConsent(setup), "mismatch", "The team's office has not signed for this election.");
  return ({ engine }) => checkSettings(engine, setup);
}

export const manifest: Rule = ({ setup }) => ({ verify: checkManifest(setup, []), apply: () => undefined });

const identityOf = ({ format, id, trial, keys }: Manifest): string => canonicalJson([format, id, trial, keys]);

/** A draft for which this does not hold forgets the revocation lists. */
export const haveSameCredentials = (a: Manifest, b: Manifest): boolean =>
  canonicalJson(a.credentials) === canonicalJson(b.credentials);

export const draft = officeRule(OFFICE_SHAPES.draft, (state, body) => {
  demandPhase(state, "setup");
  // Credentials, groups and code tables are made for one manifest.
  demand(state.lastNumber === 0, "out-of-turn", "The roll has begun, so the manifest can no longer change.");
  const setup = setUp(parseManifest(body.manifest));
  const isSame = identityOf(setup.manifest) === identityOf(state.setup.manifest);
  demand(isSame, "mismatch", "A draft cannot change the election's format, id or keys, or whether it is a trial.");
  const [team, before] = [teamHashOf(setup), teamHashOf(state.setup)];
  // That team's ceremony is on the board already, and no message can stand there twice.
  demand(!state.formerTeams.has(team), "duplicate", "A draft cannot go back to a team that the election has left.");
  return {
    verify: checkManifest(setup, team === before ? state.guardians : []),
    apply() {
      if (team !== before) {
        state.formerTeams.add(before);
        state.appoint([], []);
      }
      // Their signers may no longer be trusted.
      if (!haveSameCredentials(setup.manifest, state.setup.manifest)) state.revocations = undefined;
      state.redraft(setup);
    },
  };
});
