/** Keystores, certificates and RSA. This is the only way to node-forge, so the library's own index must not import it. */
export { parseCertificate, parseCertificates, type Certificate } from "./certificates/certificate.js";
export { validateChain } from "./certificates/chain.js";
export type { KeyUsage } from "./certificates/extensions.js";
export type { DistinguishedName } from "./certificates/names.js";
export type { ChainOptions, ChainOutcome, ChainRefusalReason } from "./certificates/path-rules.js";
export { KeystoreError, type KeystoreErrorCode } from "./errors.js";
export { parsePrivateKey, parsePublicKey, type KeyType, type PrivateKey, type PublicKey } from "./keys/keys.js";
export { decryptRsa, encryptRsa, type RsaEncryptionOptions } from "./keys/rsa-encryption.js";
export { generateRsaKeyPair, type KeyPair, type RsaKeyOptions } from "./keys/rsa-generation.js";
export { signRsa, verifyRsa, type RsaSignatureOptions } from "./keys/rsa-signatures.js";
export { openKeystore, type Keystore, type KeystoreKey, type OpenKeystoreOptions } from "./pkcs12/open.js";
export { writeKeystore, type KeystoreContents, type WriteKeystoreOptions } from "./pkcs12/write.js";
export type { RandomOptions } from "./randomness.js";
export { readDistributionPoints } from "./revocation/distribution-points.js";
export { findSignerFault, parseRevocationList, type RevocationList, type SignerFault } from "./revocation/list.js";
export { decryptAes, deriveKey, encryptAes, type AesOptions, type DeriveKeyOptions } from "./symmetric.js";
