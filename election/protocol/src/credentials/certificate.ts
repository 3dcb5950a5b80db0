import { credentialOfIdentity, normalIdentity } from "../certificates/identity.js";
import { certificatePolicyOf, loadCertificateRules } from "../certificates/policy.js";
import type { CertificatePolicy } from "../certificates/shapes.js";
import type { Manifest } from "../manifest/manifest.js";
import { demand, UNSIGNED } from "../refusal.js";
import type { CredentialKind } from "./credential-kind.js";

function policyOf(manifest: Manifest): CertificatePolicy {
  const policy = certificatePolicyOf(manifest);
  if (!policy) throw new Error("This election takes no certificates.");
  return policy;
}

/** Voters sign with the key of an X.509 certificate from the election's authority. The roll has a digest of their identity. */
export const byCertificate: CredentialKind = {
  async verifySettings(manifest) {
    (await loadCertificateRules()).readAuthorities(policyOf(manifest));
  },

  async authenticate(manifest, { credential, certificates, hash, signature }) {
    demand(certificates, "wrong-credential-kind", "This election takes certificates, and no voting codes.");
    const policy = policyOf(manifest);
    const rules = await loadCertificateRules();
    const [own, ...intermediates] = certificates.map(rules.readCertificate);
    const claimed = rules.readClaimedCredential(manifest.id, policy, own);
    demand(claimed === credential, "wrong-identity", "The certificate names another voter than the ballot does.");
    demand(rules.isSignedWith(own, hash, signature), "bad-signature", UNSIGNED);
    let checked: string | undefined;
    return (time) => {
      // Certificates count in whole seconds, and the box examines each ballot twice.
      const second = time.slice(0, time.indexOf("."));
      if (second !== checked) rules.demandValidChain(policy, own, intermediates, time);
      checked = second;
    };
  },

  credentialFrom(manifest, typed) {
    const kind = policyOf(manifest).identity;
    const identity = normalIdentity(kind, typed.trim());
    return identity && credentialOfIdentity(manifest.id, kind, identity);
  },
};
