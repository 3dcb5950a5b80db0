/** Password-based encryption: PBES2 (RFC 8018) and the legacy schemes of RFC 7292, appendix C. */
import * as asn1 from "../encoding/asn1.js";
import { malformed, unsupported } from "../errors.js";
import { HASHES } from "../hashes.js";
import { aes, rc2, tripleDes, type Cipher } from "./ciphers.js";
import { readCost, type Charge, type Derivation, type Derive } from "./derivation.js";
import { ID } from "./identifiers.js";

interface Scheme {
  readonly cipher: Cipher;
  readonly key: Derivation;
  readonly iv: Derivation | Uint8Array;
}

export interface Encrypted extends Scheme {
  readonly ciphertext: Uint8Array;
}

const LEGACY_CIPHERS: Partial<Record<string, Cipher>> = {
  "1.2.840.113549.1.12.1.3": tripleDes(24),
  "1.2.840.113549.1.12.1.4": tripleDes(16),
  "1.2.840.113549.1.12.1.5": rc2(16),
  "1.2.840.113549.1.12.1.6": rc2(5),
};

const PBES2_CIPHERS: Partial<Record<string, Cipher>> = {
  "2.16.840.1.101.3.4.1.2": aes(16),
  "2.16.840.1.101.3.4.1.22": aes(24),
  [ID.aes256Cbc]: aes(32),
  "1.2.840.113549.3.7": tripleDes(24),
};

function readPbes2(parameters: asn1.Field): Scheme {
  const [kdf, encryption] = asn1.fields(parameters, 2).map(asn1.algorithm);
  if (kdf.id !== ID.pbkdf2) throw unsupported(`The key derivation ${kdf.id}`);
  const cipher = PBES2_CIPHERS[encryption.id];
  if (!cipher) throw unsupported(`The cipher ${encryption.id}`);
  const [salt, count, ...rest] = asn1.fields(kdf.parameters, 2, 4);
  const [length, prf] = [asn1.takeOptional(rest, asn1.TAG.integer), asn1.takeOptional(rest, asn1.TAG.sequence)];
  asn1.noneLeft(rest);
  const prfId = prf ? asn1.algorithm(prf).id : HASHES.sha1.hmacOid;
  const hash = Object.values(HASHES).find(({ hmacOid }) => hmacOid === prfId);
  if (!hash) throw unsupported(`PBKDF2 with ${prfId}`);
  const iv = asn1.octets(encryption.parameters);
  if (iv.length !== cipher.blockBytes || (length && asn1.natural(length) !== BigInt(cipher.keyBytes))) {
    throw malformed("The length of a key or an IV does not fit its cipher.");
  }
  return { cipher, key: { kind: "pbkdf2", hash, length: cipher.keyBytes, ...readCost(salt, count) }, iv };
}

function readLegacy({ id, parameters }: asn1.Algorithm): Scheme {
  const cipher = LEGACY_CIPHERS[id];
  if (!cipher) throw unsupported(`The encryption scheme ${id}`);
  const [salt, count] = asn1.fields(parameters, 2);
  const shared = { hash: HASHES.sha1, ...readCost(salt, count) };
  return {
    cipher,
    key: { kind: "key", length: cipher.keyBytes, ...shared },
    iv: { kind: "iv", length: cipher.blockBytes, ...shared },
  };
}

export function readEncrypted(identifier: asn1.Field, ciphertext: Uint8Array, charge: Charge): Encrypted {
  const algorithm = asn1.algorithm(identifier);
  const scheme = algorithm.id === ID.pbes2 ? readPbes2(algorithm.parameters) : readLegacy(algorithm);
  if (ciphertext.length === 0 || ciphertext.length % scheme.cipher.blockBytes !== 0) {
    throw malformed("An encrypted part of the keystore is not a whole number of blocks.");
  }
  charge(scheme.iv instanceof Uint8Array ? [scheme.key] : [scheme.key, scheme.iv]);
  return { ...scheme, ciphertext };
}

/** Nothing if the padding is wrong. */
export async function decrypt(encrypted: Encrypted, derive: Derive): Promise<Uint8Array | undefined> {
  const { cipher, key, iv, ciphertext } = encrypted;
  return cipher.decrypt(await derive(key), iv instanceof Uint8Array ? iv : await derive(iv), ciphertext);
}
