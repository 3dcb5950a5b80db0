const PKCS = "1.2.840.113549.1";

/** The object identifiers of RFC 7292 and RFC 8018 that both reading and writing need. */
export const ID = {
  data: `${PKCS}.7.1`,
  encryptedData: `${PKCS}.7.6`,
  keyBag: `${PKCS}.12.10.1.1`,
  shroudedKeyBag: `${PKCS}.12.10.1.2`,
  certificateBag: `${PKCS}.12.10.1.3`,
  nestedBag: `${PKCS}.12.10.1.6`,
  x509Certificate: `${PKCS}.9.22.1`,
  friendlyName: `${PKCS}.9.20`,
  localKeyId: `${PKCS}.9.21`,
  pbkdf2: `${PKCS}.5.12`,
  pbes2: `${PKCS}.5.13`,
  aes256Cbc: "2.16.840.1.101.3.4.1.42",
};
