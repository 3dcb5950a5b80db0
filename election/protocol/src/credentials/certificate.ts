import { credentialOfIdentity, normalIdentity } from "../certificates/identity.js";
import { certificatePolicyOf, loadCertificateRules } from "../certificates/policy.js";
import type { CertificatePolicy } from "../certificates/shapes.js";
import type { Manifest } from "../manifest/manifest.js";
import { demand, UNSIGNED } from "../refusal.js";
import type { CredentialKind, ValidityCheck } from "./credential-kind.js";

function policyOf(manifest: Manifest): CertificatePolicy {
  const policy = certificatePolicyOf(manifest);
  if (!policy) throw new Error("This election takes no certificates.");
  return policy;
}

const secondOf = (time: string): string => time.slice(0, time.indexOf("."));

/** Certificates count in whole seconds, and the box examines each ballot twice. */
function onceForEachSecond(check: ValidityCheck, validAt?: string): ValidityCheck {
  return (time) => {
    if (validAt === undefined || secondOf(time) !== secondOf(validAt)) check(time);
    validAt = time;
  };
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
    return onceForEachSecond((time) => {
      rules.demandValidChain(policy, own, intermediates, time);
    });
  },

  async resumeValidityCheck(manifest, certificates, validAt) {
    const rules = await loadCertificateRules();
    return onceForEachSecond((time) => {
      const [own, ...intermediates] = certificates.map(rules.readCertificate);
      rules.demandValidChain(policyOf(manifest), own, intermediates, time);
    }, validAt);
  },

  credentialFrom(manifest, typed) {
    const kind = policyOf(manifest).identity;
    const identity = normalIdentity(kind, typed.trim());
    return identity && credentialOfIdentity(manifest.id, kind, identity);
  },
};
