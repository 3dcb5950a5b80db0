/** From a voter's PKCS#12 file to the key that signs ballots. It runs in the protocol worker, and the key stays there. */
import { bytesToHex } from "@noble/hashes/utils.js";
import { KeystoreError, openKeystore, signRsa } from "@ostrakon/crypto-lib/keystore";
import type { Keystore, KeystoreErrorCode } from "@ostrakon/crypto-lib/keystore";
import { certificatePolicyOf, loadCertificateRules, Refusal } from "@ostrakon/protocol";
import type { CertifiedKey, Manifest } from "@ostrakon/protocol";
import type { KeystoreFailure, KeystoreFile, KeystoreProblem } from "./api.js";

const MAX_FILE_BYTES = 2 ** 20;
/** The most that the search for a chain accepts. */
const MAX_INTERMEDIATES = 32;

const FILE_PROBLEMS: Partial<Record<KeystoreErrorCode, KeystoreProblem>> = {
  "wrong-password": "wrong-password",
  unsupported: "unsupported-keystore",
  "limit-exceeded": "unsupported-keystore",
};
/** If no key in a file fits, the voter is told of the one that came nearest. That is the earliest problem here. */
const KEY_PROBLEMS: readonly KeystoreProblem[] = [
  "early-certificate",
  "expired-certificate",
  "unclear-identity",
  "unfit-key",
  "unfit-certificate",
  "untrusted-certificate",
];

const failureOf = (keystoreProblem: KeystoreProblem): KeystoreFailure => ({
  problem: "unknown-credential",
  keystoreProblem,
});

async function openFile({ file, password }: KeystoreFile): Promise<Keystore | KeystoreFailure> {
  if (file.size > MAX_FILE_BYTES) return failureOf("too-large");
  const bytes = await file.arrayBuffer().catch(() => undefined);
  if (!bytes) return failureOf("unreadable");
  return openKeystore(new Uint8Array(bytes), password).catch((error: unknown) => {
    if (error instanceof KeystoreError) return failureOf(FILE_PROBLEMS[error.code] ?? "not-a-keystore");
    throw error;
  });
}

/** Checks the file's certificates by the same rules as the board. `now` is the box's time. */
export async function loadCertifiedKey(
  given: KeystoreFile,
  manifest: Manifest,
  now: string,
): Promise<CertifiedKey | KeystoreFailure> {
  const policy = certificatePolicyOf(manifest);
  if (!policy) return failureOf("not-on-roll");
  const [keystore, rules] = await Promise.all([openFile(given), loadCertificateRules()]);
  if ("keystoreProblem" in keystore) return keystore;
  const intermediates = keystore.certificates.filter(({ isAuthority }) => isAuthority).slice(0, MAX_INTERMEDIATES);
  const reasons = new Set<string>();
  const keys = keystore.keys.flatMap(({ privateKey, certificate }): CertifiedKey | never[] => {
    if (!certificate) return [];
    const sign = (hash: Uint8Array): string =>
      bytesToHex(signRsa(privateKey, rules.withBallotLabel(hash), { padding: "pkcs1" }));
    try {
      rules.demandFitKey(certificate);
      const chain = rules.demandValidChain(policy, certificate, intermediates, now);
      const credential = rules.readClaimedCredential(manifest.id, policy, certificate);
      // A damaged key would otherwise show only after the voter has made every choice.
      sign(new Uint8Array());
      return { public: credential, certificates: rules.encodeChain(chain), sign };
    } catch (error) {
      if (!(error instanceof Refusal || error instanceof KeystoreError)) throw error;
      reasons.add(error instanceof Refusal ? error.reason : "unfit-key");
      return [];
    }
  });
  if (new Set(keys.map((key) => key.public)).size > 1) return failureOf("several-voters");
  return (
    keys.at(0) ?? failureOf(KEY_PROBLEMS.find((keystoreProblem) => reasons.has(keystoreProblem)) ?? "no-certificate")
  );
}
